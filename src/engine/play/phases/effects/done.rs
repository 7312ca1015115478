//! DONE things are removed, SAFE or not.

use crate::engine::model::Known;
use crate::engine::play::turn::{Ids, Turn};

pub fn run(turn: &mut Turn) {
    for id in turn.things(Known::Done).collect::<Ids>() {
        turn.remove(id, Known::Done);
    }
}
