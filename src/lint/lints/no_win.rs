use super::prelude::*;
use crate::engine::{Effect, Known, Physics};

pub const LINT: Lint = Lint {
    code: "no-win",
    summary: "No WIN, END or DONE on the board, nor letters to spell one",
    details: "\
The level cannot be won. The word need not be in a rule at the start.

World maps, boards with no word yet, and word lists without WIN are spared. So is a level with the word
LEVEL, since turning LEVEL into something else ends it. In the game's own files, BONUS and a door to
another level count as ways out too.",
    bad: "\
BABA IS YOU
FLAG IS PUSH
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    let LevelView { lexicon, notes, .. } = facts.level;
    let is_goal = |word| lexicon.effect(word) == Effect::Ends && !facts.is_alias(word);
    let in_rules = facts.book.rules.iter().map(|rule| rule.argument.term.word);
    if !facts.is_puzzle_with(Known::Win) || facts.words().chain(in_rules).any(is_goal) {
        return;
    }
    let is_way_out = |word| match lexicon.known(word) {
        Some(Known::Level) => facts.puzzle.physics != Physics::Keke,
        Some(Known::Bonus) => notes.traits.is_drawn,
        _ => lexicon.effect(word) == Effect::Ends,
    };
    // An explained finding keeps a stored mark from going stale.
    let is_explained = facts.can_spell_any(is_way_out) || !notes.links.is_empty() || facts.play.is_won();
    let message = "the board has no WIN, so the level cannot be won; add a rule such as FLAG IS WIN";
    report(Finding::new(Place::Level, message.into()).explained_if(is_explained));
}
