use super::half_sentence::describe;
use super::prelude::*;
use crate::lint::facts::{Finishers, FragmentClass};

pub const LINT: Lint = Lint {
    code: "open-sentence",
    summary: "A half-sentence that a loose word could finish",
    details: "\
This is the puzzle itself in nearly half of all published levels, so it is only a note. It is also
how a word that is one tile off looks, so check that the gap is meant.

Fix: move one of the loose words there.",
    bad: "\
BABA IS YOU .
.    .  .   .
FLAG IS .   .
baba .  .   WIN",
    good: "\
BABA IS YOU .
.    .  .   .
FLAG IS WIN .
baba .  .   .",
    check,
    ..Lint::INFO
};

const MAX_NAMED: usize = 5;

fn check(facts: &Facts, report: Sink) {
    for (fragment, class) in &facts.fragments {
        let FragmentClass::Open(gap, finishers) = class else { continue };
        let (words, who) = match finishers {
            Finishers::Other(who) => (&[][..], (*who).to_owned()),
            Finishers::Words(words) => (
                &words[..words.len().min(MAX_NAMED)],
                facts.either_of(words, MAX_NAMED, "another loose word"),
            ),
        };
        let (cell, tile) = (gap.cell, facts.tile(gap.cell));
        let message = format!("{}; {who} would finish it at {tile}", describe(facts, fragment, *gap));
        let mut finding = Finding::on(fragment.pivot, message)
            .among(&fragment.objects)
            .explained_if(facts.is_meant(fragment))
            .with_gap(cell);
        for &word in words {
            finding =
                finding.offer(format!("Move {} to {tile}", facts.name(word)), [Change::Move(word, cell)]);
        }
        report(finding.see(words.iter().copied(), "would finish it"));
    }
}
