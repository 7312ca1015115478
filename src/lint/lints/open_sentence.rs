use super::half_sentence::describe;
use super::prelude::*;
use crate::lint::facts::{Finishers, FragmentClass};

pub const LINT: Lint = Lint {
    code: "open-sentence",
    summary: "A half-sentence that the player could finish",
    details: "\
This is the puzzle itself in nearly half of all published levels, so it is only a note. It is also
how a word that is one tile off looks, so check that the gap is meant.

The message names only words that may be pushed to the gap. If there are none, but the words of the
sentence can be used in another rule, it says that instead.

Fix: move one of the loose words there.",
    bad: "\
BABA IS YOU .    .
.    .  .   .    .
FLAG IS .   WIN  .
baba .  .   flag .",
    good: "\
BABA IS YOU .    .
.    .  .   .    .
FLAG IS WIN .    .
baba .  .   flag .",
    check,
    ..Lint::INFO
};

const MAX_NAMED: usize = 5;

fn check(facts: &Facts, report: Sink) {
    for (fragment, class) in &facts.fragments {
        let FragmentClass::Open(gap, finishers) = class else { continue };
        let (cell, tile) = (gap.cell, facts.tile(gap.cell));
        let (words, rest) = match finishers {
            Finishers::Other(who) => (&[][..], format!("{who} would finish it at {tile}")),
            Finishers::OutOfReach => (&[][..], format!("no loose word can be pushed to {tile}")),
            Finishers::Words(words) => (
                &words[..words.len().min(MAX_NAMED)],
                format!(
                    "{} would finish it at {tile}",
                    facts.either_of(words, MAX_NAMED, "another loose word")
                ),
            ),
            Finishers::InRules(words) => {
                let who = facts.either_of(words, MAX_NAMED, "another word");
                (&[][..], format!("{who} would finish it at {tile}, if taken out of its rule"))
            }
        };
        let message = format!("{}; {rest}", describe(facts, fragment, *gap));
        let mut finding = facts.finding_on(fragment, message).with_gap(cell);
        if matches!(finishers, Finishers::InRules(_)) {
            finding = finding.also_marked_as("half-sentence");
        }
        for &word in words {
            finding =
                finding.offer(format!("Move {} to {tile}", facts.name(word)), [Change::Move(word, cell)]);
        }
        report(finding.see(words.iter().copied(), "would finish it"));
    }
}
