//! Random changes to a script.

use std::ops::Range;

use super::script::Stroke;
use crate::engine::model::Direction;
use crate::engine::play::Id;
use crate::engine::search::random::Rng;

/// The changed strokes, and the first place where they may differ. There must be some strokes.
pub fn mutate(strokes: &[Stroke], rng: &mut Rng) -> (usize, Vec<Stroke>) {
    let (mut strokes, mut first) = (strokes.to_vec(), rng.below(strokes.len()));
    let most = rng.pick([1, 1, 2, 3, 6, 12, strokes.len()]);
    let range = first..strokes.len().min(first + 1 + rng.below(most));
    let Stroke { cargo, times, .. } = strokes[first];
    match (rng.below(14), cargo) {
        (0..=1, Some((id, _))) => drop_detour(&mut strokes, first, id, rng),
        (2..=3, _) if times > 1 => strokes[first].times = 1 + rng.below(times - 1),
        (4..=5, _) => first = reorder(&mut strokes, range, rng),
        (6, _) => shift(&mut strokes[range], rng.pick(Direction::ALL)),
        (7, _) => shift(&mut strokes[first..], rng.pick(Direction::ALL)),
        (kind, _) => {
            strokes.drain(range);
            // A step there often has its step back a little later.
            if kind > 11 && first < strokes.len() {
                strokes.remove((first + rng.below(8)).min(strokes.len() - 1));
            }
        }
    }
    (first, strokes)
}

/// Drops the next few strokes that move one thing. A later one then carries it straight to its place.
fn drop_detour(strokes: &mut Vec<Stroke>, first: usize, id: Id, rng: &mut Rng) {
    let own: Vec<usize> = (first..strokes.len())
        .filter(|&index| strokes[index].cargo.is_some_and(|cargo| cargo.0 == id))
        .collect();
    for &index in own.iter().take(1 + rng.below(own.len() + 1)).rev() {
        strokes.remove(index);
    }
}

/// Returns the first place that has changed.
fn reorder(strokes: &mut Vec<Stroke>, range: Range<usize>, rng: &mut Rng) -> usize {
    let moved: Vec<Stroke> = strokes.drain(range.clone()).collect();
    let to = rng.below(strokes.len() + 1);
    strokes.splice(to..to, moved);
    range.start.min(to)
}

/// Does the same one tile further on, which spells a sentence in another place.
fn shift(strokes: &mut [Stroke], way: Direction) {
    for stroke in strokes {
        stroke.walk.iter_mut().chain(&mut stroke.cargo).for_each(|(_, spot)| *spot = spot.next(way));
    }
}
