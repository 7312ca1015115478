//! A SINK thing that touches anything goes down, with all that it touches.

use crate::engine::model::Known;
use crate::engine::play::actions::{Victim, Victims};
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let mut victims = Victims::new();
    for sink in turn.things(Known::Sink).filter(|&sink| !turn.position.is_alone(sink)) {
        if let Some(first) = turn.touching(sink).next() {
            victims.extend(turn.touching(sink).map(|other| Victim::new(other, Some(sink))));
            victims.push(Victim::new(sink, Some(first)));
        }
    }
    turn.destroy_all(victims, Known::Sink);
}
