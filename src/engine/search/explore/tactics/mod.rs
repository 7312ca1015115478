//! What a player might try next. A tactic picks its things and tiles at random, and gives a few orders.
//!
//! `situation` holds what they pick from. A new tactic is a function, and a line in `propose`.

mod lanes;
mod simple;
mod situation;
mod spelling;

use crate::engine::model::{Known, WordSet};
pub use situation::{Orders, Situation};

// How often each tactic is tried, against the others.
const SPELL: usize = 40;
const CARRY: usize = 20;
const RAM: usize = 12;
const LINE_UP: usize = 15;
const SHOVE: usize = 20;
const VISIT: usize = 6;
const WAIT: usize = 12;
const WANDER: usize = 24;

/// None if the tactic has nothing to work with, or has picked badly.
type Tactic = fn(&mut Situation) -> Option<Orders>;

pub fn propose(situation: &mut Situation) -> Orders {
    let terrain = situation.terrain;
    // Plans for one player on a still board often go wrong here, and plain moves do better.
    let is_unruly = terrain.players.len() != 1
        || terrain.present_topics.meets(WordSet::PRESSING.and(&[Known::Pull, Known::Swap]));
    let tactics: [(Tactic, usize); 8] = [
        (spelling::spell, SPELL),
        (simple::carry, CARRY),
        (lanes::ram, RAM),
        (lanes::line_up, LINE_UP),
        (simple::shove, SHOVE),
        (simple::visit, VISIT),
        (simple::wait, if terrain.is_lively() { WAIT } else { 0 }),
        (simple::wander, if is_unruly { WANDER } else { 1 + usize::from(terrain.is_lively()) * WANDER / 4 }),
    ];
    let mut orders = simple::go_for_goal(situation);
    // `wander` never fails.
    while orders.is_none() {
        orders = situation.rng.weighted(tactics).and_then(|tactic| tactic(situation));
    }
    orders.unwrap_or_default()
}
