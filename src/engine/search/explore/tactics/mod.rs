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
const CARRY: usize = 40;
const RAM: usize = 12;
const LINE_UP: usize = 12;
const SHOVE: usize = 110;
const VISIT: usize = 6;
const CAMP: usize = 10;
const WAIT: usize = 12;
const WANDER: usize = 24;

/// None if the tactic has nothing to work with, or has picked badly.
type Tactic = fn(&mut Situation) -> Option<Orders>;

/// Also returns the work that the choice has taken.
pub fn propose(mut situation: Situation) -> (Orders, usize) {
    let situation = &mut situation;
    let terrain = situation.terrain;
    // Plans for one player on a still board often go wrong here, and plain moves do better.
    let is_unruly = terrain.players.len() != 1
        || terrain.present_topics.meets(WordSet::PRESSING.and(&[Known::Pull, Known::Swap]));
    let tactics: [(Tactic, usize); 9] = [
        (spelling::spell, SPELL),
        (simple::carry, CARRY),
        (lanes::ram, RAM),
        (lanes::line_up, LINE_UP),
        (simple::shove, SHOVE),
        (simple::visit, VISIT),
        (simple::camp, if terrain.is_lively() { CAMP } else { 0 }),
        (simple::wait, if terrain.is_lively() { WAIT } else { 0 }),
        (simple::wander, if is_unruly { WANDER } else { 1 + usize::from(terrain.is_lively()) * WANDER / 4 }),
    ];
    let mut orders = simple::go_for_goal(situation);
    // `wander` never fails.
    while orders.is_none() {
        situation.work += 1;
        orders = situation.rng.weighted(tactics).and_then(|tactic| tactic(situation));
    }
    (orders.unwrap_or_default(), situation.work)
}
