//! The heuristic of the replanner: how far a position has come along a plan, and how far the next step is.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::distances::Distances;
use super::plan::{Plan, Siting, Step};
use crate::engine::model::{Known, WordSet};
use crate::engine::play::{Simulation, Spot, ThingState};
use crate::engine::search::macros::Terrain;
use crate::engine::search::random::mix;
use crate::engine::search::space::having;

/// One thing that is out of place adds no more than this.
const MOST_FOR_ONE: u8 = 80;
/// The walk that is assumed where there is no player, or nothing to walk to.
const BLIND_WALK: u32 = 30;

#[derive(Clone, Copy, Default)]
pub struct Rating {
    /// The first step of the plan that is still to be done.
    pub step: u8,
    /// About how many moves that will take.
    pub estimate: u8,
    /// The same for positions that have come as far: in their rules, their step, and their pushes to go.
    pub progress: u64,
    /// The same for those of them that also have the player on the same tile.
    pub likeness: u64,
}

pub struct Guide<'a> {
    plan: &'a Plan,
    simulation: Box<dyn Simulation>,
    terrain: Terrain,
    topics: Vec<WordSet>,
    maps: Vec<Distances>,
    /// By the rules and the number of things. The obstacles seldom change unless those do.
    map_of: HashMap<u64, usize>,
    /// How many distances all the maps hold.
    pub distances: usize,
}

impl<'a> Guide<'a> {
    pub fn new(plan: &'a Plan, simulation: Box<dyn Simulation>) -> Self {
        let (terrain, topics, maps, map_of) = Default::default();
        Self { plan, simulation, terrain, topics, maps, map_of, distances: 0 }
    }

    pub fn memory(&self) -> usize {
        self.simulation.memory() + size_of_val(&*self.maps) + 32 * self.map_of.len() + self.distances
    }

    /// Rates a saved position. `step` is that of the position before it.
    pub fn rate(&mut self, state: &[u8], mut step: u8) -> Rating {
        self.simulation.load(state);
        self.simulation.topics(&mut self.topics);
        let world = mix(self.simulation.fingerprint(), self.simulation.position().alive as u64);
        let map = self.map_for(world);
        let (position, map) = (self.simulation.position(), &mut self.maps[map]);
        let known = map.count();
        let (Step { phrase, places }, mut pushes) = loop {
            let next = &self.plan.steps[usize::from(step)];
            match (!next.phrase.is_empty()).then(|| map.for_phrase(&next.phrase, position)) {
                Some(0) => step += 1,
                pushes => break (next, pushes.filter(|_| self.plan.siting == Siting::Free).unwrap_or(0)),
            }
        };
        let words = phrase.iter().filter(|_| self.plan.siting == Siting::Free);
        let mut targets: SmallVec<[Spot; 32]> = words.map(|&(id, _)| position[id].spot).collect();
        for (thing, to) in places.iter().map(|&(id, to)| (&position[id], to)) {
            if thing.spot != to && !thing.has(ThingState::GONE) {
                pushes = pushes.saturating_add(map.between(thing.spot, to).min(MOST_FOR_ONE));
                targets.push(thing.spot);
            }
        }
        self.distances += map.count() - known;
        if targets.is_empty() {
            targets.extend(having(position, &self.topics, WordSet::GOALS).take(32));
        }
        let players = || having(position, &self.topics, WordSet::of(&[Known::You])).take(2);
        let walks = players().flat_map(|player| targets.iter().map(move |target| target.distance(player)));
        let progress = mix(world, u64::from(step) << 8 | u64::from(pushes));
        Rating {
            step,
            estimate: pushes.saturating_add(walks.min().unwrap_or(BLIND_WALK) as u8),
            progress,
            likeness: players().fold(progress, |all, spot| mix(all, spot.key())),
        }
    }

    fn map_for(&mut self, world: u64) -> usize {
        *self.map_of.entry(world).or_insert_with(|| {
            self.terrain.survey(&mut *self.simulation);
            let map = Distances::new(&self.terrain, self.simulation.position().size);
            self.maps.iter().position(|known| known.has_same_obstacles(&map)).unwrap_or_else(|| {
                self.maps.push(map);
                self.maps.len() - 1
            })
        })
    }
}
