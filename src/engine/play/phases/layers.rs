//! FLOAT and BROKEN are stored on each thing, and hold until they are next set.

use crate::engine::model::Known;
use crate::engine::play::position::ThingState;
use crate::engine::play::turn::{Ids, Turn};

#[inline]
pub fn set(turn: &mut Turn) {
    set_broken(turn);
    if turn.rules.floaters.is_none() || turn.position.floaters != turn.rules.floaters {
        store(turn, Known::Float, ThingState::FLOATS);
        turn.position.floaters = turn.rules.floaters;
    }
}

#[inline]
pub fn set_broken(turn: &mut Turn) {
    store(turn, Known::Broken, ThingState::BROKEN);
}

/// Sets a flag on the things that have a property, and clears it on the rest.
#[inline]
pub fn store(turn: &mut Turn, property: Known, flag: u8) {
    if turn.mentions(property) || turn.position.flags_in_use & flag != 0 {
        let is_wrong = |&id: &_| turn.position[id].has(flag) != turn.is(id, property);
        for id in turn.position.all().filter(is_wrong).collect::<Ids>() {
            turn.position.set_flag(id, flag, !turn.position[id].has(flag));
        }
        if !turn.mentions(property) {
            turn.position.flags_in_use &= !flag;
        }
    }
}
