//! The tactics that move one thing, or only the player.

use smallvec::smallvec;

use super::situation::{FAR, Orders, Situation};
use crate::engine::meaning::Noun;
use crate::engine::model::{Known, Move};
use crate::engine::play::Spot;
use crate::engine::search::macros::{Order, TerrainLayer};

/// Walks onto something WIN. It does not always try, since the goal may be a trap.
pub fn go_for_goal(now: &mut Situation) -> Option<Orders> {
    let goal = now.any_tile(&now.terrain.zone.grown().and(&now.terrain[TerrainLayer::Goal]))?;
    now.rng.percent(if now.terrain.region.has(goal) { 50 } else { 10 }).then(|| smallvec![Order::Visit(goal)])
}

/// A door, a belt, water or the like, in or beside the zone.
fn any_reactive_tile(now: &mut Situation) -> Option<Spot> {
    now.any_tile(&now.terrain.zone.grown().and(&now.terrain[TerrainLayer::Reactive]))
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
    Some(smallvec![now.fetch(to, |_| ways)?])
}

/// Pushes or pulls a thing in a straight line, with all that is in its way.
pub fn shove(now: &mut Situation) -> Option<Orders> {
    let (terrain, cargo, first) = (now.terrain, now.any_cargo()?, now.any_way());
    let way = (0..4).map(|quarters| first.turned(quarters)).find(|&way| {
        terrain.region.has(cargo.handle(cargo.spot, way))
            && (cargo.is_pulled || terrain.gives_way(cargo.spot, way))
    })?;
    let steps = if now.rng.percent(65) { 1 } else { now.rng.pick([2, 2, 3, 4, 6, FAR, FAR]) };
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

/// Stands on a thing and lets time pass, since movers may spell a rule that holds for only one turn.
pub fn camp(now: &mut Situation) -> Option<Orders> {
    let terrain = now.terrain;
    let is_site =
        |noun: Noun| now.catalog.may_be_subject(noun) && !terrain.topics[noun.index()].has(Known::You);
    let sites = (terrain.census.iter().zip((0..).map(Noun)))
        .map(|((_, tiles), noun)| (tiles, usize::from(tiles.meets(&terrain.region) && is_site(noun))));
    let tiles = now.rng.weighted(sites)?.and(&terrain.region);
    Some(smallvec![Order::Visit(now.any_tile(&tiles)?), Order::Repeat { input: Move::Wait, times: 32 }])
}

/// Presses three keys at random, each a few times.
pub fn wander(now: &mut Situation) -> Option<Orders> {
    let burst =
        |_| Order::Repeat { input: Move::Go(now.any_way()), times: now.rng.pick([1, 1, 1, 2, 2, 3, 5, 9]) };
    Some((0..3).map(burst).collect())
}
