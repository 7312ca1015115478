//! Where a lone player can walk with nothing else happening. The search steps over all that, and
//! plays only the moves that do something.

use crate::engine::model::{Direction, Move};
use crate::engine::play::{BoardSize, Ground, Id, Simulation, Spot, ThingState};
use crate::engine::search::tiles::{MAX_SIDE, Tiles, flood, has};

const UNREACHED: u16 = u16::MAX;

#[derive(Clone, Default)]
pub struct Walks {
    grounds: Vec<Ground>,
    uneven: Vec<Spot>,
    /// Row by row: the tiles that can be walked over, and those where a step is worth playing.
    open: Vec<u64>,
    eventful: Vec<u64>,
    /// The open tiles that the walker can get to, once `flood` has run.
    pub region: Vec<u64>,
    /// By tile, once `measure` has run.
    distances: Vec<u16>,
    queue: Vec<Spot>,
}

impl Walks {
    /// The walker, if there is one and it stands on an open tile. A board that is too large has none.
    pub fn find_walker(&mut self, simulation: &dyn Simulation) -> Option<Id> {
        let position = simulation.position();
        if !Tiles::fit(position.size) {
            return None;
        }
        let walker = simulation.walker(&mut self.grounds, &mut self.uneven)?;
        let spot = position[walker].spot;
        let is_harmless =
            |id: Id| id == walker || self.grounds[position[id].noun.index()] == Ground::Harmless;
        (position.at(spot).all(is_harmless) && !self.uneven.contains(&spot)).then_some(walker)
    }

    /// Finds the walker, and sorts the tiles.
    pub fn survey(&mut self, simulation: &dyn Simulation) -> Option<Id> {
        let (walker, position) = (self.find_walker(simulation)?, simulation.position());
        let BoardSize { width, height } = position.size;
        // By ground, the tiles that hold such a thing.
        let mut rows = [[0_u64; 4]; MAX_SIDE];
        let (before, after) = position.things().split_at(walker.into());
        for things in [before, &after[1..]] {
            for thing in things.iter().filter(|thing| !thing.has(ThingState::GONE)) {
                rows[thing.spot.y as usize % 64][self.grounds[thing.noun.index()] as usize] |=
                    1 << (thing.spot.x % 64);
            }
        }
        for spot in self.uneven.iter().filter(|&&spot| position.size.contains(spot)) {
            rows[spot.y as usize][Ground::Eventful as usize] |= 1 << spot.x;
        }
        let (all, rows) = (u64::MAX >> (64 - width), &rows[..height as usize]);
        self.open.clear();
        self.open.extend(rows.iter().map(|[_, futile, eventful, _]| all & !(futile | eventful)));
        self.eventful.clear();
        // In Keke's physics, a harmless thing can hide a wall.
        self.eventful.extend(rows.iter().map(|[harmless, futile, eventful, _]| eventful | harmless & futile));
        Some(walker)
    }

    /// Finds the region around a tile, and returns its first tile, which stands for all of it.
    pub fn flood(&mut self, from: Spot) -> Spot {
        self.region.clear();
        self.region.resize(self.open.len(), 0);
        self.region[from.y as usize] = 1 << from.x;
        flood(&mut self.region, &self.open);
        let y = self.region.iter().position(|&row| row != 0).unwrap_or(0);
        Spot { x: self.region[y].trailing_zeros() as i16, y: y as i16 }
    }

    /// How many tiles that are not open lie between the region and the nearest target, up to `most`.
    pub fn obstacles_to(&self, targets: &[u64], most: usize) -> usize {
        let mut rows = [0; MAX_SIDE];
        let rows = &mut rows[..self.region.len()];
        rows.copy_from_slice(&self.region);
        for obstacles in 0..most {
            let mut above = 0;
            for y in 0..rows.len() {
                let row = rows[y];
                rows[y] |=
                    row << 1 | row >> 1 | std::mem::replace(&mut above, row) | rows.get(y + 1).unwrap_or(&0);
            }
            if rows.iter().zip(targets).any(|(row, targets)| row & targets != 0) {
                return obstacles;
            }
            flood(rows, &self.open);
        }
        most
    }

    /// Lists each step from the region onto an eventful tile, with the length of the walk before it.
    pub fn measure(&mut self, size: BoardSize, from: Spot, exits: &mut Vec<(Spot, Direction, u16)>) {
        exits.clear();
        self.distances.clear();
        self.distances.resize(size.tiles(), UNREACHED);
        self.queue.clear();
        self.queue.push(from);
        self.distances[size.index(from).unwrap_or(0)] = 0;
        let mut next = 0;
        while let Some(&spot) = self.queue.get(next) {
            next += 1;
            let distance = self.distances[size.index(spot).unwrap_or(0)];
            for way in Direction::ALL {
                let (to, Some(tile)) = (spot.next(way), size.index(spot.next(way))) else { continue };
                if has(&self.eventful, to) {
                    exits.push((spot, way, distance));
                } else if self.distances[tile] == UNREACHED && has(&self.open, to) {
                    self.distances[tile] = distance + 1;
                    self.queue.push(to);
                }
            }
        }
    }

    /// The moves from a tile to the one that was measured from, with few turns.
    pub fn way_from(&self, size: BoardSize, mut spot: Spot) -> Vec<Move> {
        let distance = |spot| size.index(spot).map_or(UNREACHED, |tile| self.distances[tile]);
        let (mut moves, mut last) = (Vec::new(), Direction::default());
        while let Some(way) = (0..4)
            .map(|quarters| last.turned(quarters))
            .find(|&way| distance(spot.next(way)) < distance(spot))
        {
            moves.push(Move::Go(way));
            (spot, last) = (spot.next(way), way);
        }
        moves
    }
}
