//! A BOOM thing destroys itself and its layer around it, one tile further for each further rule.

use crate::engine::model::Known;
use crate::engine::play::actions::{Victim, Victims};
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let mut victims = Victims::new();
    for bomb in turn.things(Known::Boom) {
        let (centre, reach) = (turn.position[bomb].spot, turn.count(bomb, Known::Boom) as i16 - 1);
        let spots = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| centre.plus(x, y)));
        let hit = spots.take_while(|_| turn.position.spend(4)).flat_map(|spot| turn.occupants(spot));
        victims.extend(
            hit.filter(|&other| turn.share_layer(bomb, other)).map(|other| Victim::new(other, Some(bomb))),
        );
    }
    turn.destroy_all(victims, Known::Boom);
}
