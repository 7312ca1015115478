use foldhash::HashSet;

use super::prelude::*;
use crate::engine::Piece;
use crate::lint::facts::FragmentClass;
use crate::text::escape;

pub const LINT: Lint = Lint {
    code: "near-miss",
    summary: "A loose word that would form a new rule one tile away",
    details: "\
The word may be one push from a rule by design, or one of its coordinates may be off by one. It is
not reported where an `open-sentence` already names that tile.

Fix: move it.",
    bad: "\
BABA IS YOU
.    .  .
FLAG .  WIN
baba IS flag",
    good: "\
BABA IS YOU
.    .  .
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::INFO
};

fn check(facts: &Facts, report: Sink) {
    if !facts.is_certain() {
        return;
    }
    let LevelView { book, board, .. } = facts.level;
    let gaps = facts.fragments.iter().filter_map(|(_, class)| match class {
        FragmentClass::Open(gap, _) => Some(gap.cell),
        _ => None,
    });
    let named: HashSet<_> = gaps.chain(facts.swaps.iter().map(|swap| swap.target)).collect();
    let swapped: HashSet<_> = facts.swaps.iter().map(|swap| swap.object).collect();
    let mut trials = book.trials();
    for Piece { word, object } in book.loose_words().filter(|piece| !swapped.contains(&piece.object)) {
        let from = board.cell(object);
        let is_free =
            |cell: &_| board.contains(*cell) && book.tiles.at(*cell).is_empty() && !named.contains(cell);
        let mut free = from.neighbours().into_iter().filter(is_free);
        if let Some((to, outcome)) = free.find_map(|to| Some((to, trials.new_rule(word, to, Some(object))?)))
        {
            let (name, rule) = (facts.name(object), escape::plain(&outcome.rule));
            let (start, end) = (facts.tile(from), facts.tile(to));
            let is_meant = facts.play.makes_use_of(&[object], Some(to))
                || facts.play.makes_use_of(&outcome.partners, None);
            let message = format!(
                "{name} at {start} is one tile from spelling {rule}; move it to {end} if that is meant"
            );
            let finding =
                Finding::on(object, message).with_gap(to).see(outcome.partners, "would be in the rule");
            report(
                finding
                    .explained_if(is_meant)
                    .offer(format!("Move {name} to {end}"), [Change::Move(object, to)]),
            );
        }
    }
}
