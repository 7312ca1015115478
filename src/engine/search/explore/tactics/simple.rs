//! The tactics that move one thing, or only the player.

use smallvec::smallvec;

use super::situation::{FAR, Orders, Situation};
use crate::engine::model::Move;
use crate::engine::play::Spot;
use crate::engine::search::macros::{Layer, Order};

/// Walks onto something WIN. It does not always try, since the goal may be a trap.
pub fn go_for_goal(now: &mut Situation) -> Option<Orders> {
    let goal = now.any_tile(&now.terrain.zone.grown().and(&now.terrain[Layer::Goal]))?;
    now.rng.percent(if now.terrain.region.has(goal) { 50 } else { 10 }).then(|| smallvec![Order::Visit(goal)])
}

/// A door, a belt, water or the like, in or beside the zone.
fn any_reactive_tile(now: &mut Situation) -> Option<Spot> {
    now.any_tile(&now.terrain.zone.grown().and(&now.terrain[Layer::Reactive]))
}

/// Takes a thing to a tile that may matter: onto or near another thing, or into one that reacts.
pub fn carry(now: &mut Situation) -> Option<Orders> {
    let to = match now.rng.below(4) {
        0 => now.any_tile(&now.terrain.zone)?,
        1 => any_reactive_tile(now)?,
        _ => {
            let (thing, way, distance) =
                (now.any_thing()?, now.any_way(), now.rng.pick([0, 1, 1, 1, 1, 2, 2, 3]));
            Some(thing.after(way, distance)).filter(|&to| now.terrain.admits(to))?
        }
    };
    // The last push sets the way that it faces.
    let ways = if now.rng.percent(30) { Order::only(now.any_way()) } else { Order::ANY_WAY };
    let cargo = now.take_cargo()?;
    (to != cargo.spot).then(|| smallvec![Order::Carry { id: cargo.id, to, ways }])
}

/// Pushes or pulls a thing in a straight line, with all that is in its way.
pub fn shove(now: &mut Situation) -> Option<Orders> {
    let (cargo, first) = (now.take_cargo()?, now.any_way());
    let mut ways = (0..4).map(|quarters| first.turned(quarters));
    let way = ways.find(|&way| now.terrain.region.has(cargo.handle(cargo.spot, way)))?;
    let steps = now.rng.pick([1, 1, 1, 1, 2, 2, 3, 4, 6, FAR, FAR]);
    Some(smallvec![Order::Shove { from: cargo.handle(cargo.spot, way), way, steps }])
}

pub fn visit(now: &mut Situation) -> Option<Orders> {
    let to = match now.rng.below(4) {
        0 => now.any_tile(&now.terrain.zone)?,
        1 => now.any_thing()?,
        _ => any_reactive_tile(now)?,
    };
    Some(smallvec![Order::Visit(to)])
}

pub fn wait(now: &mut Situation) -> Option<Orders> {
    Some(smallvec![Order::Repeat { input: Move::Wait, times: now.rng.pick([1, 1, 2, 3, 5, 8, 13, 24]) }])
}

/// Presses three keys at random, each a few times.
pub fn wander(now: &mut Situation) -> Option<Orders> {
    let burst =
        |_| Order::Repeat { input: Move::Go(now.any_way()), times: now.rng.pick([1, 1, 1, 2, 2, 3, 5, 9]) };
    Some((0..3).map(burst).collect())
}
