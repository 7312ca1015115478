use super::prelude::*;
use crate::lint::facts::Solution;

pub const LINT: Lint = Lint {
    code: "no-solution",
    default: None,
    must_be_named: true,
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
    faults: None,
    check,
};

fn check(facts: &Facts, report: Sink) {
    match facts.play.solution {
        Solution::Missing if !facts.has_error && !facts.notes.is_world_map => {
            let message = match facts.notes.could_not_use("solution") {
                Some(key) => format!("this level stores no solution: {key}"),
                None => "this level stores no solution; `babalint solve --write` searches for one".into(),
            };
            report(Finding::new(Place::Level, message));
        }
        Solution::Undecided if facts.puzzle.solution.is_none() => report(Finding::undecided()),
        _ => {}
    }
}
