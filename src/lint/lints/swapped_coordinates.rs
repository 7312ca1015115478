use super::prelude::*;
use crate::lint::facts::Swap;
use crate::text::escape;

pub const LINT: Lint = Lint {
    code: "swapped-coordinates",
    summary: "A loose word that would form a new rule with its x and y swapped",
    details: "\
x is the column and y is the row. Only formats with coordinates to type are checked.

Fix: swap them.",
    bad: "\
ROCK IS .   .
.    .  .   .
PUSH .  .   baba
.    .  .   flag
BABA IS YOU .
FLAG IS WIN .",
    good: "\
ROCK IS PUSH .
.    .  .    .
.    .  .    baba
.    .  .    flag
BABA IS YOU  .
FLAG IS WIN  .",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    for Swap { object, target, outcome } in &facts.swaps {
        let (name, from, rule) = (facts.name(*object), facts.tile_of(*object), escape::plain(&outcome.rule));
        let to = from.swapped();
        let message = format!("{name} at {from} would spell {rule} at {to}; are x and y swapped?");
        let finding = Finding::on(*object, message)
            .with_gap(*target)
            .see(outcome.partners.iter().copied(), "would be in the rule");
        report(finding.offer("Swap x and y".into(), [Change::Move(*object, *target)]));
    }
}
