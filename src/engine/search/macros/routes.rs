//! Plans a walk, or the pushes that carry one thing to a tile, on a terrain in which nothing else moves.

use smallvec::SmallVec;

use super::terrain::{Cargo, Terrain, TerrainLayer};
use crate::engine::model::Direction;
use crate::engine::play::Spot;
use crate::engine::search::tiles::Tiles;

/// A way to go, and how many tiles.
pub type Leg = (Direction, usize);

/// A tile that the cargo can get to.
#[derive(Clone, Copy)]
struct Arrival {
    spot: Spot,
    way: Direction,
    /// The arrival at which this leg began.
    from: u16,
}

/// Keeps its lists from one plan to the next.
#[derive(Default)]
pub struct Router {
    /// The rows of the tiles within 0, 1, 2… steps of a walk's end.
    rings: Vec<u64>,
    arrivals: Vec<Arrival>,
}

impl Router {
    /// A shortest walk over `floor` that drags nothing along. The two ends need not be on the floor.
    pub fn walk(
        &mut self,
        terrain: &Terrain,
        floor: &Tiles,
        from: Spot,
        to: Spot,
        steps: &mut Vec<Direction>,
    ) -> bool {
        steps.clear();
        if !terrain.board.has(to) {
            return false;
        }
        let (floor, pulled) = (floor.rows(), terrain[TerrainLayer::Pullable].rows());
        let (height, rings) = (floor.len(), &mut self.rings);
        // Each ring has an empty row above and below it.
        let stride = height + 2;
        rings.clear();
        rings.resize(stride, 0);
        rings[to.y as usize + 1] = 1 << to.x;
        let has = |ring: &[u64], spot: Spot| {
            terrain.board.has(spot) && ring[spot.y as usize + 1] >> spot.x & 1 == 1
        };
        let step_into = |ring: &[u64], spot: Spot, first: Direction| {
            let is_step = |&way: &Direction| {
                has(ring, spot.next(way)) && !terrain[TerrainLayer::Pullable].has(spot.next(way.opposite()))
            };
            (0..4).map(|quarters| first.turned(quarters)).find(is_step)
        };
        let has_pulled = pulled.iter().any(|&row| row != 0);
        while from != to && step_into(&rings[rings.len() - stride..], from, Direction::Right).is_none() {
            let start = rings.len();
            rings.resize(start + stride, 0);
            let (last, next) = rings[start - stride..].split_at_mut(stride);
            let mut growth = 0;
            for (y, ((rows, next), floor)) in last.windows(3).zip(&mut next[1..]).zip(floor).enumerate() {
                let pulled = |y: usize| if has_pulled { pulled.get(y).copied().unwrap_or(0) } else { 0 };
                let across = rows[1] >> 1 & !(pulled(y) << 1) | rows[1] << 1 & !(pulled(y) >> 1);
                let upright = rows[2] & !pulled(y.wrapping_sub(1)) | rows[0] & !pulled(y + 1);
                *next = rows[1] | (across | upright) & floor;
                growth |= *next ^ rows[1];
            }
            if growth == 0 {
                return false;
            }
        }
        let mut spot = from;
        for ring in rings.chunks(stride).rev().take_while(|_| from != to) {
            let Some(way) = step_into(ring, spot, steps.last().copied().unwrap_or_default()) else {
                return false;
            };
            steps.push(way);
            spot = spot.next(way);
        }
        true
    }

    /// The legs, as few as possible, that take some cargo to a tile, the last in a way that `may_end`.
    /// `region` is where the player can walk at first.
    pub fn carry(
        &mut self,
        terrain: &Terrain,
        region: &Tiles,
        cargo: Cargo,
        to: Spot,
        may_end: impl Fn(Direction) -> bool,
    ) -> Option<SmallVec<[Leg; 8]>> {
        let mut floor = terrain.floor;
        floor.add(cargo.spot);
        let mut stands = *region;
        stands.add(cargo.spot);
        stands.flood(&floor);
        if !Direction::ALL.into_iter().any(|way| may_end(way) && stands.has(to.next(way.opposite()))) {
            return None;
        }
        let handle = |spot, way| cargo.handle(spot, way);
        let arrivals = &mut self.arrivals;
        arrivals.clear();
        arrivals.push(Arrival { spot: cargo.spot, way: Direction::Right, from: 0 });
        // By direction, the tiles that the cargo has entered that way.
        let mut entered = [Tiles::default(); 4];
        // A turn for which the player cannot step round the corner is tried last, as it may be impossible.
        let (mut next, mut doubtful) = (0, SmallVec::<[(usize, Direction); 32]>::new());
        loop {
            let mut turns = SmallVec::<[(usize, Direction); 4]>::new();
            if let Some(&Arrival { spot, way: last, .. }) = arrivals.get(next) {
                let rests = next == 0 || floor.has(spot) && !terrain[TerrainLayer::Pit].has(spot);
                for way in Direction::ALL
                    .into_iter()
                    .filter(|&way| rests && !entered[way as usize].has(spot.next(way)))
                {
                    let corner = handle(handle(spot, last), way);
                    if next == 0 {
                        turns.extend(region.has(handle(spot, way)).then_some((next, way)));
                    } else if way != last && stands.has(handle(spot, way)) {
                        if way != last.opposite() && floor.has(corner) {
                            turns.push((next, way))
                        } else {
                            doubtful.push((next, way))
                        }
                    }
                }
                next += 1;
            } else {
                turns.push(doubtful.pop()?);
            }
            for (from, way) in turns {
                let mut spot = arrivals[from].spot.next(way);
                while terrain.board.has(spot)
                    && !entered[way as usize].has(spot)
                    && (!cargo.is_pulled || floor.has(spot.next(way)))
                {
                    entered[way as usize].add(spot);
                    arrivals.push(Arrival { spot, way, from: from as u16 });
                    if spot == to && may_end(way) {
                        return Some(legs(arrivals));
                    }
                    if !floor.has(spot) || terrain[TerrainLayer::Pit].has(spot) {
                        break;
                    }
                    spot = spot.next(way);
                }
            }
        }
    }
}

/// The legs that lead to the last arrival.
fn legs(arrivals: &[Arrival]) -> SmallVec<[Leg; 8]> {
    let (mut legs, mut index) = (SmallVec::<[Leg; 8]>::new(), arrivals.len() - 1);
    while index > 0 {
        let Arrival { spot, way, from } = arrivals[index];
        index = from.into();
        legs.push((way, spot.distance(arrivals[index].spot) as usize));
    }
    legs.reverse();
    legs
}
