//! Something YOU is destroyed if it is DEFEAT, or touches something that is DEFEAT and does not break first.

use crate::engine::model::Known;
use crate::engine::play::actions::Victim;
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let victims = turn.things(Known::You).filter_map(|you| {
        let defeats = |&other: &_| {
            turn.is(other, Known::Defeat)
                && (other == you || !turn.is(other, Known::Weak) || turn.is(other, Known::Safe))
        };
        Some(Victim::new(you, Some(turn.with_touching(you).find(defeats)?)))
    });
    turn.destroy_all(victims.collect(), Known::Defeat);
}
