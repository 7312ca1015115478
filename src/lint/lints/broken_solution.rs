use super::prelude::*;
use crate::lint::facts::Solution;

pub const LINT: Lint = Lint {
    code: "broken-solution",
    default: Some(Severity::Error),
    summary: "The stored solution does not win",
    details: "\
The level's `solution`, or its `[[solution]]` in the config, is played from the start. The message
names the move where it goes wrong and the cause, and `check` draws the board after that move. A
solution is not broken if it meets a word that is not played or a limit of play, or loses by chance.

Fix: undo the edit that broke the puzzle, or store new moves with `babalint solve --write`.",
    bad: "\
solution: rr
BABA  IS    YOU
FLAG  IS    WIN
WATER IS    SINK
baba  water flag
.     .     .",
    good: "\
solution: drru
BABA  IS    YOU
FLAG  IS    WIN
WATER IS    SINK
baba  water flag
.     .     .",
    faults: None,
    check,
};

fn check(facts: &Facts, report: Sink) {
    match &facts.play.solution {
        Solution::Fails(failure) => {
            let (whose, place) = facts.solution_place();
            let joint = if failure.blames_move { " goes wrong at" } else { " does not win;" };
            report(
                Finding::new(place, format!("{whose}{joint} {}", failure.message))
                    .showing(failure.moment.clone()),
            );
        }
        Solution::Undecided => report(Finding::undecided()),
        Solution::Wins(_) if facts.play.doubt.is_some() => report(Finding::undecided()),
        Solution::Missing | Solution::Wins(_) => {}
    }
}
