use super::prelude::*;
use crate::engine::{Expect, Outcome};
use crate::text::escape;

pub const LINT: Lint = Lint {
    code: "idle-expect",
    default: None,
    must_be_named: true,
    summary: "An `expect` that is met before the first move",
    details: "\
A rule under `breaks` that is not in force at the start, or one under `forms` that already is, holds of
nearly any win, so `solve` finds no shortcut. Either the rule is misspelt, or an edit has done the
player's work. `babalint init` makes this a warning.",
    bad: "\
expect: {\"forms\": [\"FLAG IS WIN\"]}
BABA IS YOU
FLAG IS WIN
baba .  flag",
    good: "\
expect: {\"breaks\": [\"WALL IS STOP\"]}
BABA IS YOU  .
FLAG IS WIN  .
WALL IS STOP .
baba .  wall flag",
    faults: None,
    check,
};

fn check(facts: &Facts, report: Sink) {
    let Some(Expect { forms, breaks, .. }) = &facts.puzzle.expect else { return };
    let game = facts.game().filter(|game| !facts.has_error && !matches!(game.outcome(), Outcome::Limit(_)));
    let Some(game) = game else { return report(Finding::undecided()) };
    let in_force: foldhash::HashSet<String> =
        game.rules_in_force().iter().map(|rule| Expect::normal_form(rule)).collect();
    for (rules, is_formed, fault) in [
        (forms, true, "to be formed, but it is in force from the start"),
        (breaks, false, "to be broken, but it is not in force at the start"),
    ] {
        for rule in rules.iter().map(|rule| Expect::normal_form(rule)) {
            if in_force.contains(&rule) == is_formed {
                report(Finding::new(
                    Place::Expect,
                    format!("the level expects {} {fault}", escape::rule(&rule)),
                ));
            }
        }
    }
}
