use super::prelude::*;
use crate::lint::facts::NearMiss;
use crate::text::escape;

pub const LINT: Lint = Lint {
    code: "near-miss",
    summary: "A loose word that would form a new rule one tile away",
    details: "\
The word may be one push from a rule by design, or one of its coordinates may be off by one. It is
not reported where an `open-sentence` already names that tile, nor where the word can never be pushed
there.

Fix: move it.",
    bad: "\
BABA IS YOU
.    .  .
FLAG .  WIN
.    IS .
baba .  flag",
    good: "\
BABA IS YOU
.    .  .
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::INFO
};

fn check(facts: &Facts, report: Sink) {
    for miss in &facts.near_misses {
        // An explained finding keeps a stored mark from going stale.
        report(finding(facts, miss, "").explained_if(miss.is_blocked));
    }
}

/// For this lint and for `half-sentence`, which has a `remark` to add.
pub fn finding(facts: &Facts, &NearMiss { word, to, ref rule, .. }: &NearMiss, remark: &str) -> Finding {
    let (name, text) = (facts.name(word), escape::plain(&rule.rule));
    let (start, end) = (facts.tile_of(word), facts.tile(to));
    let is_meant =
        facts.play.makes_use_of(&[word], Some(to)) || facts.play.makes_use_of(&rule.partners, None);
    let message = format!(
        "{name} at {start} is one tile from spelling {text}{remark}; move it to {end} if that is meant"
    );
    Finding::on(word, message)
        .with_gap(to)
        .see(rule.partners.iter().copied(), "would be in the rule")
        .explained_if(is_meant)
        .offer(format!("Move {name} to {end}"), [Change::Move(word, to)])
}
