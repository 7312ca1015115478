use super::prelude::*;
use crate::format::Origin;

pub const LINT: Lint = Lint {
    code: "no-win",
    default: Some(Severity::Warning),
    summary: "No WIN, END or DONE on the board, nor the letters of WIN",
    details: "\
The level cannot be won. The word need not be in a rule at the start. World maps, boards with no word
yet and lexicons without WIN are spared. So is one of the game's own files that has another way out:
the word LEVEL or BONUS, or a level to enter.",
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

const GOALS: [&str; 3] = ["WIN", "END", "DONE"];

fn check(context: &Context, findings: &mut Vec<Finding>) {
    if !context.is_puzzle_with("WIN") {
        return;
    }
    let has = |name: &&str| context.has_word(name);
    let is_spelled = || {
        context.book.rules.iter().any(|rule| GOALS.contains(&context.lexicon.name(rule.argument.term.word)))
    };
    let leads_elsewhere = || {
        context.notes.origin == Origin::Game
            && (["LEVEL", "BONUS"].iter().any(has) || !context.notes.links.is_empty())
    };
    if !(GOALS.iter().any(has) || ["W", "I", "N"].iter().all(has) || is_spelled() || leads_elsewhere()) {
        let message = "the board has no WIN, so the level cannot be won; add a rule such as FLAG IS WIN";
        findings.push(Finding::new(Place::Level, message.into()));
    }
}
