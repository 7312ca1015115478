//! About how many moves it takes to push a thing to each tile, and so to line up a sentence.

use foldhash::HashMap;

use super::plan::Phrase;
use crate::engine::model::Direction;
use crate::engine::play::{BoardSize, Position, Spot, ThingState};
use crate::engine::search::buckets::Buckets;
use crate::engine::search::macros::{Terrain, TerrainLayer};
use crate::engine::search::tiles::Tiles;

/// Too far to tell.
const FAR: u8 = u8::MAX;

/// Getting behind a thing, at first and at each turn.
const TURN: usize = 2;
/// A push counts twice, since the player must then walk back for the next thing.
const PUSH: usize = 2;
/// An obstacle may be cleared later, so it only costs more.
const OBSTACLE: usize = 16;

/// For one arrangement of obstacles.
pub struct Distances {
    size: BoardSize,
    /// Where a thing can be, and where the player can.
    rests: Tiles,
    stands: Tiles,
    /// For each tile that has been asked about, the distance to every tile.
    from: HashMap<Spot, Box<[u8]>>,
    sums: Vec<u8>,
}

impl Distances {
    pub fn new(terrain: &Terrain, size: BoardSize) -> Self {
        let rests = terrain.unwalled.without(&terrain[TerrainLayer::Pit]);
        Self { size, rests, stands: terrain.zone, from: HashMap::default(), sums: Vec::new() }
    }

    pub fn has_same_obstacles(&self, other: &Self) -> bool {
        self.rests == other.rests && self.stands == other.stands
    }

    /// How many distances it has worked out, each a byte.
    pub fn count(&self) -> usize {
        self.from.len() * self.size.tiles()
    }

    pub fn between(&mut self, from: Spot, to: Spot) -> u8 {
        self.measure(from);
        self.size.index(to).map_or(FAR, |tile| self.from[&from][tile])
    }

    /// The sum of the words' distances to the nearest place for a phrase. It is 0 only if they are in line.
    pub fn for_phrase(&mut self, phrase: &Phrase, position: &Position) -> u8 {
        if phrase.iter().any(|&(id, _)| position[id].has(ThingState::GONE)) {
            return FAR;
        }
        phrase.iter().for_each(|&(id, _)| self.measure(position[id].spot));
        let (width, last) = (self.size.width as usize, phrase.last().map_or(0, |word| usize::from(word.1)));
        let mut nearest = FAR;
        for stride in [1, width] {
            // By the tile of the first word.
            self.sums.clear();
            self.sums.resize(self.size.tiles().saturating_sub(last * stride), 0);
            for &(id, place) in phrase {
                let distances = &self.from[&position[id].spot];
                let distances = distances.get(usize::from(place) * stride..).unwrap_or_default();
                self.sums.iter_mut().zip(distances).for_each(|(sum, own)| *sum = sum.saturating_add(*own));
            }
            if stride == 1 {
                let overhang =
                    self.sums.chunks_mut(width).filter_map(|row| row.get_mut(width.saturating_sub(last)..));
                overhang.for_each(|sums| sums.fill(FAR));
            }
            nearest = self.sums.iter().fold(nearest, |nearest, &sum| nearest.min(sum));
        }
        nearest
    }

    /// Dijkstra's algorithm over a thing's tile and the way that it was last pushed.
    fn measure(&mut self, from: Spot) {
        let Self { size, rests, stands, .. } = self;
        self.from.entry(from).or_insert_with(|| {
            let (mut costs, mut queue) = (vec![FAR; 4 * size.tiles()], Buckets::default());
            let first = 4 * size.index(from).unwrap_or(0);
            costs[first..first + 4].fill(TURN as u8);
            (first..first + 4).for_each(|node| _ = queue.push(TURN, node as u32));
            while let Some(node) = queue.pop(|cost, node| usize::from(costs[node as usize]) == cost) {
                let (spot, so_far) = (size.spot(node as usize / 4), usize::from(costs[node as usize]));
                for way in Direction::ALL {
                    let (to, behind) = (spot.next(way), spot.next(way.opposite()));
                    let Some(tile) = size.index(to).filter(|_| size.contains(behind)) else { continue };
                    let obstacles = usize::from(!rests.has(to)) + usize::from(!stands.has(behind));
                    let turns = usize::from(way as u32 != node % 4);
                    let (next, cost) =
                        (4 * tile + way as usize, so_far + PUSH + TURN * turns + OBSTACLE * obstacles);
                    if cost < costs[next].into() {
                        costs[next] = cost as u8;
                        queue.push(cost, next as u32);
                    }
                }
            }
            costs[first] = 0;
            costs.chunks(4).map(|ways| ways.iter().fold(FAR, |least, &cost| least.min(cost))).collect()
        });
    }
}
