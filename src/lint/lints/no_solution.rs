use super::prelude::*;
use crate::lint::facts::SolutionResult;

pub const LINT: Lint = Lint {
    code: "no-solution",
    summary: "A level that stores no solution",
    details: "\
Only a stored solution lets `check` see that a puzzle still works. Turn this on to ask one of every
level. World maps, and levels whose `physics` is `none`, are spared.

Fix: `babalint solve --write` searches for one, and `babalint play` stores yours.",
    bad: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    good: "\
solution: rr
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::OFF
};

fn check(facts: &Facts, report: Sink) {
    match facts.play.solution {
        // `unread-key` speaks for a solution that cannot be read.
        SolutionResult::Missing if facts.notes.has_unread_solution() => report(Finding::undecided()),
        SolutionResult::Missing if !facts.has_error && !facts.notes.is_world_map => {
            let message = "this level stores no solution; `babalint solve --write` searches for one";
            report(Finding::new(Place::Level, message.into()));
        }
        SolutionResult::Undecided if facts.puzzle.solutions.is_empty() => report(Finding::undecided()),
        _ => {}
    }
}
