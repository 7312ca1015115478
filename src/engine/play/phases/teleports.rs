//! Each TELE thing that is not doomed sends what it touches to another of its noun.

use crate::engine::model::Known;
use crate::engine::play::position::Id;
use crate::engine::play::turn::{Ids, Turn};

#[inline]
pub fn run(turn: &mut Turn) {
    if !turn.mentions(Known::Tele) {
        return;
    }
    let pads: Ids = turn.things(Known::Tele).collect();
    let mut sent = Ids::new();
    for &pad in &pads {
        let noun = turn.position[pad].noun;
        let travels = |&id: &Id| {
            turn.position.spend(sent.len())
                && turn.position[id].noun != noun
                && !sent.contains(&id)
                && !turn.is(id, Known::Still)
        };
        let travellers: Ids = turn.touching(pad).filter(travels).collect();
        if travellers.is_empty() || is_doomed(turn, pad) || !turn.position.spend(pads.len()) {
            continue;
        }
        let others: Ids =
            pads.iter().copied().filter(|&other| other != pad && turn.position[other].noun == noun).collect();
        for id in travellers.into_iter().take_while(|_| !others.is_empty()) {
            let other = others[if others.len() == 1 { 0 } else { turn.roll(others.len()) }];
            turn.carry(id, turn.position[other].spot);
            sent.push(id);
        }
    }
}

/// Whether the effects at the end of this turn would destroy it where it stands.
pub fn is_doomed(turn: &Turn, id: Id) -> bool {
    const PAIRS: [[Known; 2]; 4] = [
        [Known::You, Known::Defeat],
        [Known::Melt, Known::Hot],
        [Known::Open, Known::Shut],
        [Known::Shut, Known::Open],
    ];
    let is_eaten = || {
        turn.position
            .at(turn.position[id].spot)
            .any(|other| other != id && turn.eats(other.into(), id.into()))
    };
    !turn.is(id, Known::Safe)
        && (turn.touching(id).any(|other| turn.is(other, Known::Sink) || turn.is(id, Known::Weak))
            || PAIRS.iter().any(|&[own, fatal]| turn.is(id, own) && turn.meets(id, fatal).is_some())
            || is_eaten())
}
