use super::prelude::*;
use crate::engine::Axis;
use crate::lint::facts::FragmentClass;

pub const LINT: Lint = Lint {
    code: "backwards-sentence",
    summary: "A sentence that would be a rule if read the other way",
    details: "\
Rows read left to right and columns top to bottom, never backwards. Remember that y grows downward.
Nothing is reported if both ends belong to other rules, since they then line up by accident. In the
game's own files, one such word is enough.

Fix: swap the ends.",
    bad: "\
BABA IS YOU
.    .  .
WIN  IS FLAG
baba .  flag",
    good: "\
BABA IS YOU
.    .  .
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    for (fragment, _) in facts.fragments.iter().filter(|(_, class)| matches!(class, FragmentClass::Backwards))
    {
        let mut turned = (*fragment).clone();
        turned.words.reverse();
        let turned = facts.fragment_text(&turned);
        let direction = if fragment.axis == Axis::Across {
            "rows read left to right"
        } else if facts.notes.traits.is_mapped && !facts.notes.is_y_up {
            "columns read top to bottom (if y grows upward in this format, set `y-up`)"
        } else {
            "columns read top to bottom"
        };
        let message = format!(
            "{} is backwards, as {direction}; swap its ends to spell {turned}",
            facts.fragment_text(fragment)
        );
        let mut finding = facts.finding_on(fragment, message);
        // Letters would have to keep their order within each word.
        if fragment.words.len() == fragment.objects.len() {
            let places = fragment.objects.iter().rev().map(|&object| facts.board.cell(object));
            let moves = fragment.objects.iter().zip(places).map(|(&object, cell)| Change::Move(object, cell));
            finding = finding.offer(format!("Swap the ends to spell {turned}"), moves);
        }
        report(finding);
    }
}
