//! One rollout: from a kept position, try a few tactics in a row, and describe where each order leads.

use std::ops::Range;

use super::archive::{EliteId, Reached};
use super::features::{Describer, Feature};
use super::tactics::{self, Situation};
use crate::engine::model::Move;
use crate::engine::search::macros::{Pilot, PilotStatus};
use crate::engine::search::random::Rng;
use crate::engine::search::task::SearchTask;

const TACTICS_PER_ROLLOUT: usize = 3;

/// A position on the way. The ranges are in the lists of `Rollouts`.
struct Waypoint {
    parent: EliteId,
    state: Range<usize>,
    moves: Range<usize>,
    features: Range<usize>,
    promise: i16,
}

/// One thread's rollouts, and what they have reached since the last `clear`.
pub struct Rollouts<'a> {
    pub pilot: Pilot<'a>,
    describer: Describer,
    samples: Vec<Waypoint>,
    states: Vec<u8>,
    moves: Vec<Move>,
    features: Vec<Feature>,
    pub wins: Vec<(EliteId, Vec<Move>)>,
    /// The work of each rollout.
    pub costs: Vec<usize>,
}

impl<'a> Rollouts<'a> {
    pub fn new(task: &'a SearchTask<'a>) -> Self {
        let mut pilot = Pilot::new(task);
        pilot.survey();
        Self {
            describer: Describer::new(task.start, &pilot.terrain),
            pilot,
            samples: Vec::new(),
            states: Vec::new(),
            moves: Vec::new(),
            features: Vec::new(),
            wins: Vec::new(),
            costs: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        self.states.clear();
        self.moves.clear();
        self.features.clear();
        self.wins.clear();
        self.costs.clear();
    }

    pub fn memory(&self) -> usize {
        self.pilot.simulation.memory() + self.states.len() + self.moves.len() + size_of_val(&*self.features)
    }

    pub fn candidates(&self) -> impl Iterator<Item = Reached<'_>> {
        self.samples.iter().map(|sample| Reached {
            parent: sample.parent,
            state: &self.states[sample.state.clone()],
            moves: &self.moves[sample.moves.clone()],
            features: &self.features[sample.features.clone()],
            promise: sample.promise,
        })
    }

    /// Plays some moves from the start, and samples up to `most` positions along them, the last included.
    pub fn retrace(&mut self, moves: &[Move], most: usize) {
        self.pilot.restart(moves.len());
        for part in moves.chunks(1 + moves.len() / most).chain(moves.is_empty().then_some(moves)) {
            if part.iter().fold(true, |_, &input| self.pilot.play(input)) {
                self.sample(0);
            }
        }
    }

    pub fn run(&mut self, parent: EliteId, state: &[u8], most_moves: usize, mut rng: Rng) {
        let work = self.pilot.work;
        self.pilot.load(state, most_moves);
        self.pilot.survey();
        _ = (0..TACTICS_PER_ROLLOUT).all(|_| self.try_tactic(parent, &mut rng));
        if self.pilot.standing == PilotStatus::Won {
            self.wins.push((parent, self.pilot.moves.clone()));
        }
        self.costs.push(self.pilot.work - work);
    }

    /// Returns whether play goes on.
    fn try_tactic(&mut self, parent: EliteId, rng: &mut Rng) -> bool {
        let Pilot { simulation, terrain, .. } = &self.pilot;
        let player = terrain.players.get(rng.below(terrain.players.len())).copied().unwrap_or_default();
        let (orders, work) = tactics::propose(Situation::new(&**simulation, terrain, rng));
        self.pilot.work += work;
        for order in orders {
            let before = self.pilot.moves.len();
            let is_done = self.pilot.obey(player, order);
            if self.pilot.standing != PilotStatus::Playing {
                return false;
            }
            if self.pilot.moves.len() > before {
                self.sample(parent);
            }
            if !is_done {
                break;
            }
        }
        true
    }

    fn sample(&mut self, parent: EliteId) {
        let (pilot, starts) = (&mut self.pilot, [self.states.len(), self.moves.len(), self.features.len()]);
        pilot.survey();
        pilot.save(&mut self.states);
        self.moves.extend_from_slice(&pilot.moves);
        let promise =
            self.describer.describe(&*pilot.simulation, &pilot.terrain, pilot.pending, &mut self.features);
        self.samples.push(Waypoint {
            parent,
            state: starts[0]..self.states.len(),
            moves: starts[1]..self.moves.len(),
            features: starts[2]..self.features.len(),
            promise,
        });
    }
}
