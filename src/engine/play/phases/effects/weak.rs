//! A WEAK thing that touches anything is destroyed, and drops once for each WEAK rule.

use crate::engine::model::Known;
use crate::engine::play::actions::Victim;
use crate::engine::play::position::ThingState;
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let victims = turn.things(Known::Weak).filter(|&id| !turn.position.is_alone(id)).filter_map(|id| {
        let other = turn.touching(id).next()?;
        let is_spared = turn.is_fresh(id) && !turn.position[id].has(ThingState::CHANGED);
        (!is_spared).then(|| Victim { reasons: turn.count(id, Known::Weak), ..Victim::new(id, Some(other)) })
    });
    turn.destroy_all(victims.collect(), Known::Weak);
}
