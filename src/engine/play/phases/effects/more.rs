//! A MORE thing copies itself into each next tile that has room. Copies count at once.

use crate::engine::model::{Direction, Known};
use crate::engine::play::turn::{Ids, Turn};

pub fn run(turn: &mut Turn) {
    for id in turn.things(Known::More).collect::<Ids>() {
        let thing = turn.position[id];
        for way in [Direction::Right, Direction::Up, Direction::Left, Direction::Down] {
            let spot = thing.spot.next(way);
            if turn.position.size.contains(spot)
                && turn.position.at(spot).all(|other| turn.position[other].kind != thing.kind)
                && !turn.occupants(spot).any(|other| turn.is_solid(other))
            {
                turn.create(thing.kind, spot, thing.facing);
            }
        }
    }
}
