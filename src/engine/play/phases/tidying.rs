//! The end of a turn: tiles go back to the order of age, and none keeps more than six of a kind.

use crate::engine::play::position::{Id, PILE, ThingState};
use crate::engine::play::turn::Turn;

#[inline]
pub fn run(turn: &mut Turn) {
    let position = &mut *turn.position;
    while let Some(spot) = position.untidy.pop() {
        let mut ids = position.sort_tile(spot);
        if ids.len() > PILE {
            ids.sort_by_key(|&id| position[id].kind);
            let piles = ids.chunk_by(|&a, &b| position[a].kind == position[b].kind);
            let surplus: Vec<Id> = piles.flat_map(|pile| pile.iter().skip(PILE).copied()).collect();
            surplus.into_iter().for_each(|id| position.remove(id));
        }
    }
    for id in turn.record.first_fresh..position.next_id() {
        position.set_flag(id, ThingState::CHANGED, false);
    }
}
