use super::prelude::*;
use crate::lint::facts::SolutionResult;

pub const LINT: Lint = Lint {
    code: "broken-solution",
    summary: "The stored solution does not win",
    details: "\
`check` plays each stored solution from the start. If it no longer wins, the message names the move where
it goes wrong and why, and `check` draws the board after that move. The solution may be in the level, or
in a `[[solution]]` of the config. One that cannot be judged is an `unchecked-solution` instead.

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
    check,
    ..Lint::ERROR
};

fn check(facts: &Facts, report: Sink) {
    match &facts.play.solution {
        SolutionResult::Fails(failure) => {
            let (whose, place) = facts.solution_place();
            let joint = if failure.blames_move { " goes wrong at" } else { " does not win;" };
            report(
                Finding::new(place, format!("{whose}{joint} {}", failure.message))
                    .showing(failure.moment.clone()),
            );
        }
        SolutionResult::Undecided => report(Finding::undecided()),
        SolutionResult::Wins(_) if facts.play.doubt.is_some() => report(Finding::undecided()),
        SolutionResult::Missing | SolutionResult::Wins(_) => {}
    }
}
