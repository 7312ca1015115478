//! Growth, destruction and winning. A property's effect is one file here, and one line below.
//!
//! The rules are not read between these steps. Each picks its victims and then destroys them, and
//! later steps see the result.

mod boom;
mod defeat;
mod done;
mod eat;
mod make;
mod melt;
mod more;
mod phantom;
mod shut;
mod sink;
mod weak;
mod win;

use crate::engine::model::Known;
use crate::engine::play::turn::Turn;

type EffectFn = fn(&mut Turn);

/// The steps in order. Each is skipped unless some rule in force has its word.
const STEPS: [(Known, EffectFn); 11] = [
    (Known::Done, done::run),
    (Known::More, more::run),
    (Known::Sink, sink::run),
    (Known::Boom, boom::run),
    (Known::Weak, weak::run),
    (Known::Melt, melt::run),
    (Known::Defeat, defeat::run),
    (Known::Shut, shut::run),
    (Known::Eat, eat::run),
    (Known::Make, make::run),
    (Known::You, win::run),
];

#[inline]
pub fn run(turn: &mut Turn) {
    for (word, step) in STEPS {
        if turn.mentions(word) {
            step(turn);
        }
    }
    phantom::run(turn);
}
