use super::prelude::*;
use crate::engine::{Effect, Known, NoWin, Physics};
use crate::lint::facts::Opening;

pub const LINT: Lint = Lint {
    code: "no-win",
    summary: "The level can never be won",
    details: "\
Either the board has no WIN, END or DONE, nor letters to spell one, or nothing that can be YOU can ever
touch something that can be WIN. The message says why. WIN need not be in a rule at the start.

This needs no search and no stored solution. It is never wrong, but it misses levels that are lost only
by the order of the moves; `babalint solve` finds more.

World maps, boards with no word yet, and word lists without WIN are spared. So is a level that may end in
another way: by DONE, by turning LEVEL into something else or, in the game's own files, by BONUS or a door
to another level.",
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
    if !facts.is_puzzle_with(Known::Win) {
        return;
    }
    let in_rules = facts.book.rules.iter().map(|rule| rule.argument.term.word);
    let (has_goal, reached) = (facts.words().chain(in_rules).any(is_goal), out_of_reach(facts));
    if has_goal || reached.is_some() {
        return reached.into_iter().for_each(report);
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

fn out_of_reach(facts: &Facts) -> Option<Finding> {
    let reason = (!facts.play.is_won()).then(|| facts.reach.no_win()).flatten()?;
    let message = format!("the level cannot be won: {}", facts.explain_no_win(&reason));
    let object = match reason {
        // The caller speaks for the first of these, and `no-you` for the second.
        NoWin::NoGoalWord | NoWin::NoPlayer => return None,
        NoWin::Unspellable { word, .. } => Some(word),
        NoWin::OutOfReach { goal, .. } => goal.filter(|goal| goal.index() < facts.board.object_count()),
        NoWin::NoGoalThing { .. } => None,
    };
    let finding = Finding::new(object.map_or(Place::Level, Place::Object), message);
    Some(finding.explained_if(facts.has_other_ending() || matches!(facts.play.opening, Opening::Lost(_))))
}
