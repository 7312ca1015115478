//! For each OPEN rule, a SHUT thing goes with the first key of its cell and layer, which may be itself.

use crate::engine::model::Known;
use crate::engine::play::actions::{Victim, Victims};
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    if !turn.mentions(Known::Open) {
        return;
    }
    let mut victims = Victims::new();
    for door in turn.things(Known::Shut) {
        for clause in turn.rules.about(Known::Open) {
            let is_key = |&id: &_| turn.position[id].noun == clause.subject && turn.holds(clause, id.into());
            if let Some(key) = turn.with_touching(door).find(is_key) {
                victims.extend([Victim::new(door, Some(key)), Victim::new(key, Some(door))]);
            }
        }
    }
    turn.destroy_all(victims, Known::Shut);
}
