use super::prelude::*;
use crate::engine::Physics;

pub const LINT: Lint = Lint {
    code: "cancelled-rule",
    summary: "A spelled rule that another overrules",
    details: "\
`BABA IS NOT YOU` cancels `BABA IS YOU`, and `ROCK IS ROCK` cancels `ROCK IS FLAG`. The game crosses
such a rule out, though a small engine of your own may not. A rule can also be cancelled indirectly:
`ALL IS NOT YOU` cancels `BABA IS YOU`. A rule that Keke's physics keeps in force is not reported there.",
    bad: "\
BABA IS YOU .
FLAG IS WIN .
ROCK IS HOT .
ROCK IS NOT HOT
baba .  .   flag",
    good: "\
BABA IS YOU .
FLAG IS WIN .
ROCK IS HOT .
KEKE IS NOT HOT
baba .  .   flag",
    check,
    ..Lint::INFO
};

fn check(facts: &Facts, report: Sink) {
    let book = facts.book;
    // Keke's engine cancels nothing, so there a spelled rule may well be in force.
    let is_keke =
        facts.puzzle.physics == Physics::Keke && book.rules.iter().any(|rule| rule.cancelled_by.is_some());
    let in_force =
        is_keke.then(|| facts.start()).flatten().map(|game| game.rules_in_force()).unwrap_or_default();
    for rule in &book.rules {
        let Some(by) = rule.cancelled_by.map(|index| &book.rules[index]) else { continue };
        let (sentence, other) = (&book.sentences[rule.sentence], &book.sentences[by.sentence]);
        let (text, cause) = (facts.rule_text(rule), facts.rule_text(by));
        let message =
            format!("{text} does nothing while {cause} stands at {}", facts.tile_of(other.objects[0]));
        report(
            Finding::on(sentence.verb, message)
                .among(&sentence.objects)
                .explained_if(in_force.binary_search(&book.text(rule)).is_ok())
                .see([other.verb], "is in the rule that cancels it"),
        );
    }
}
