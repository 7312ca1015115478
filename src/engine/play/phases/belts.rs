//! Each SHIFT thing that is not doomed turns all that it touches to its own facing.

use super::teleports::is_doomed;
use crate::engine::model::Known;
use crate::engine::play::turn::{Ids, Turn};

#[inline]
pub fn run(turn: &mut Turn) {
    if !turn.mentions(Known::Shift) {
        return;
    }
    let belts = turn.per_rule(Known::Shift).map(|(belt, _)| belt);
    for belt in
        belts.filter(|&belt| turn.touching(belt).next().is_some() && !is_doomed(turn, belt)).collect::<Ids>()
    {
        for id in turn.touching(belt).collect::<Ids>() {
            turn.position.face(id, turn.position[belt].facing);
        }
    }
}
