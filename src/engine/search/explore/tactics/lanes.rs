//! The tactics that put things in a row. A row reaches where the player cannot: across water, through
//! a fence, or wherever a mover takes it.

use super::situation::{FAR, Orders, Situation};
use crate::engine::meaning::Noun;
use crate::engine::model::Direction;
use crate::engine::play::Spot;
use crate::engine::search::macros::{Order, TerrainLayer};
use crate::engine::search::tiles::Tiles;

/// Feeds up to three things, one after another, into a hazard or against another thing.
pub fn ram(now: &mut Situation) -> Option<Orders> {
    let (terrain, way) = (now.terrain, now.any_way());
    let beyond = match now.rng.below(3) {
        0 => terrain[TerrainLayer::Hazard],
        1 => terrain[TerrainLayer::Pushable],
        _ => terrain[TerrainLayer::Pushable].without(&terrain.zone),
    };
    let mouths = beyond.shifted(way.opposite()).and(&terrain.region).and(&terrain.region.shifted(way));
    let (mouth, mut orders) = (now.any_tile(&mouths)?, Orders::new());
    for _ in 0..1 + now.rng.below(3) {
        let Some(carry) = now.fetch(mouth, |_| Order::ANY_WAY) else { break };
        let steps = if now.rng.percent(70) { FAR } else { 1 };
        orders.push(carry);
        orders.push(Order::Shove { from: mouth.next(way.opposite()), way, steps });
    }
    Some(orders).filter(|orders| !orders.is_empty())
}

/// Lines up to three things that point at something out of reach, or stand in the path of a thing that
/// may come to move. Half the time it then pushes the row.
pub fn line_up(now: &mut Situation) -> Option<Orders> {
    let (terrain, way) = (now.terrain, now.any_way());
    if now.rng.percent(50) {
        let lanes = lanes_out_of_reach(now, way);
        return row_in(now, &lanes, way);
    }
    let spot = now.any_thing()?;
    let thing = &now.position[now.position.at(spot).last()?];
    let way = if thing.noun != Noun::TEXT && now.catalog.heeds_facing() { thing.facing } else { way };
    now.cargo.retain(|(cargo, _)| cargo.spot != spot);
    if now.rng.percent(50) {
        let ahead = (1..2 + now.rng.below(2)).map(|steps| spot.after(way, steps));
        return row(now, ahead, spot.next(way.opposite()), way);
    }
    let mut lane = Tiles::none(now.position.size);
    lane.add(spot);
    row_in(now, &lane.cast(way, &terrain.zone), way)
}

/// The tiles from which a thing that is sent one way would hit, or pass beside, a word, a pushable thing
/// or a goal outside the zone.
fn lanes_out_of_reach(now: &mut Situation, way: Direction) -> Tiles {
    let terrain = now.terrain;
    let targets = terrain[TerrainLayer::Pushable]
        .or(&terrain[TerrainLayer::Goal])
        .or(terrain.words())
        .without(&terrain.zone);
    let targets = if now.rng.percent(40) { targets.grown().and(&terrain.unwalled) } else { targets };
    targets.cast(way.opposite(), &terrain.unwalled)
}

/// A row whose head is on one of these tiles.
fn row_in(now: &mut Situation, lanes: &Tiles, way: Direction) -> Option<Orders> {
    let head = now.any_tile(&lanes.and(&now.terrain.floor).and(&now.terrain.zone))?;
    let length = 1 + now.rng.below(3);
    row(
        now,
        (0..length).map(|steps| head.after(way.opposite(), steps)),
        head.after(way.opposite(), length),
        way,
    )
}

/// Objects are left facing along the row. `from` is where to stand to push it.
fn row(now: &mut Situation, tiles: impl Iterator<Item = Spot>, from: Spot, way: Direction) -> Option<Orders> {
    let heeds_facing = now.catalog.heeds_facing();
    let ways = |noun| if noun != Noun::TEXT && heeds_facing { Order::only(way) } else { Order::ANY_WAY };
    let mut orders: Orders = tiles.map_while(|to| now.fetch(to, ways)).collect();
    orders.first()?;
    orders.extend(now.rng.percent(50).then_some(Order::Shove { from, way, steps: FAR }));
    Some(orders)
}
