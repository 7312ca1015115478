//! What PHANTOM has let off the board is removed.

use crate::engine::model::Known;
use crate::engine::play::turn::{Ids, Turn};

#[inline]
pub fn run(turn: &mut Turn) {
    if turn.catalog.words.has(Known::Phantom) {
        let is_outside = |&id: &_| !turn.position.size.contains(turn.position[id].spot);
        for id in turn.position.all().filter(is_outside).collect::<Ids>() {
            turn.remove(id, Known::Phantom);
        }
    }
}
