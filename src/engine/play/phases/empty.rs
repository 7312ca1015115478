//! What empty tiles do to themselves. In the other phases they take part as things do.

use crate::engine::meaning::Noun;
use crate::engine::model::{Known, WordSet};
use crate::engine::play::actions::Victim;
use crate::engine::play::turn::{Turn, Who};

const FATAL: [[Known; 2]; 3] =
    [[Known::Open, Known::Shut], [Known::Hot, Known::Melt], [Known::You, Known::Defeat]];

#[inline]
pub fn run(turn: &mut Turn) {
    if !turn.rules.of(Noun::EMPTY).meets(WordSet::of(&[Known::Open, Known::Hot, Known::You])) {
        return;
    }
    for spot in turn.position.size.spots() {
        let empty = Who::Empty(spot);
        if !turn.position.spend(4) || !turn.position.is_empty(spot) {
            continue;
        }
        let fatal = FATAL.into_iter().find(|pair| pair.iter().all(|&property| turn.is(empty, property)));
        match fatal.filter(|_| !turn.is(empty, Known::Safe)) {
            Some([_, cause]) => turn.destroy(Victim::alone(empty), cause),
            None => turn.record.is_won |= turn.is(empty, Known::You) && turn.wins(empty),
        }
    }
}
