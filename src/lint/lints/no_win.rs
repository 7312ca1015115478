use super::prelude::*;
use crate::engine::{Effect, Known};

pub const LINT: Lint = Lint {
    code: "no-win",
    default: Some(Severity::Warning),
    summary: "No WIN, END or DONE on the board, nor the letters of WIN",
    details: "\
The level cannot be won. The word need not be in a rule at the start. World maps, boards with no word
yet and lexicons without WIN are spared. So is one of the game's own files that has another way out:
the word LEVEL or BONUS, or a door to another level.",
    bad: "\
BABA IS YOU
FLAG IS PUSH
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    faults: None,
    check,
};

fn check(facts: &Facts, report: Sink) {
    if !facts.is_puzzle_with(Known::Win) {
        return;
    }
    let is_goal = |word| facts.lexicon.effect(word) == Effect::Ends;
    let has_letter = |letter: &str| facts.words().any(|word| facts.lexicon.name(word) == letter);
    let is_spelled = || {
        facts
            .book
            .rules
            .iter()
            .any(|rule| is_goal(rule.argument.term.word) && !facts.is_alias(rule.argument.term.word))
    };
    let has_other_goal =
        || facts.notes.traits.is_drawn && (facts.has_word(Known::Level) || facts.has_word(Known::Bonus));
    if !(facts.words().any(|word| is_goal(word) && !facts.is_alias(word))
        || ["W", "I", "N"].into_iter().all(has_letter)
        || is_spelled()
        || has_other_goal())
    {
        let message = "the board has no WIN, so the level cannot be won; add a rule such as FLAG IS WIN";
        let has_alias =
            facts.words().chain(facts.book.rules.iter().map(|rule| rule.argument.term.word)).any(is_goal);
        let is_explained = has_alias || !facts.notes.links.is_empty() || facts.play.is_won();
        report(Finding::new(Place::Level, message.into()).explained_if(is_explained));
    }
}
