//! What all the threads of one search go by.

use super::request::Expectation;
use crate::engine::play::{Id, Simulation, Thing};

pub struct Plan {
    /// Whether the number of moves counts. If not, it makes no difference where in its region a walker stands.
    pub counts_moves: bool,
    /// A state that meets this is of no use.
    pub shunned: Option<Expectation>,
    /// With none of these words left, no win is possible.
    pub vital_words: Option<Vec<Id>>,
}

impl Plan {
    pub fn shuns(&self, simulation: &dyn Simulation) -> bool {
        match &self.shunned {
            Some(Expectation::Forms(rule)) => simulation.is_in_force(rule),
            Some(Expectation::Breaks(rule)) => !simulation.is_in_force(rule),
            Some(Expectation::Moves(_)) | None => false,
        }
    }

    pub fn is_lost(&self, simulation: &dyn Simulation) -> bool {
        self.vital_words
            .as_ref()
            .is_some_and(|words| words.iter().all(|&id| simulation.position()[id].has(Thing::GONE)))
    }
}
