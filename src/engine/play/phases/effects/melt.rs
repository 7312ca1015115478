//! A MELT thing that is or touches HOT is destroyed, and drops once for each pair of such rules.

use crate::engine::model::Known;
use crate::engine::play::actions::Victim;
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let victims = turn.things(Known::Melt).filter_map(|id| {
        let heat = turn.meets(id, Known::Hot)?;
        let heats_it = |clause| {
            turn.with_touching(id)
                .any(|other| turn.rules_for(other, Known::Hot).any(|own| std::ptr::eq(own, clause)))
        };
        let heats = turn.rules.about(Known::Hot).iter().filter(|&clause| heats_it(clause)).count();
        Some(Victim { reasons: heats * turn.count(id, Known::Melt), ..Victim::new(id, Some(heat)) })
    });
    turn.destroy_all(victims.collect(), Known::Melt);
}
