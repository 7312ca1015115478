//! Which states an exhaustive search may drop: those that break a constraint, and those that have lost
//! every WIN word.

use crate::engine::meaning::Noun;
use crate::engine::model::{Role, WordSet};
use crate::engine::play::{Id, Simulation, ThingState};
use crate::engine::search::constraints::Monitor;

pub struct CutContext<'a> {
    /// Whether the number of moves counts. If not, it makes no difference where in its region a walker stands.
    pub counts_moves: bool,
    pub monitor: &'a Monitor,
    /// With none of these words left, no win is possible.
    pub vital_words: Option<Vec<Id>>,
}

impl<'a> CutContext<'a> {
    pub fn new(start: &dyn Simulation, monitor: &'a Monitor, counts_moves: bool) -> Self {
        Self { counts_moves, monitor, vital_words: vital_words(start) }
    }

    pub fn is_lost(&self, simulation: &dyn Simulation) -> bool {
        self.vital_words
            .as_ref()
            .is_some_and(|words| words.iter().all(|&id| simulation.position()[id].has(ThingState::GONE)))
    }
}

/// The word tiles without which no win is possible. None where a win, or a way out that play cannot
/// follow, could come about without them.
pub fn vital_words(simulation: &dyn Simulation) -> Option<Vec<Id>> {
    let (catalog, things) = (&simulation.start().catalog, simulation.position().things());
    let lexicon = &catalog.lexicon;
    let tiles = || {
        things
            .iter()
            .zip(0..)
            .filter(|(thing, _)| thing.noun == Noun::TEXT)
            .filter_map(|(thing, id)| Some((catalog.facts(thing.kind).word?, id)))
    };
    let is_plain = !catalog.words.meets(WordSet::OUTLASTS_GOALS)
        && tiles().all(|(word, _)| simulation.plays(word) && lexicon.role(word) != Role::Letter);
    is_plain.then(|| {
        tiles()
            .filter(|&(word, _)| lexicon.known(word).is_some_and(|known| WordSet::GOALS.has(known)))
            .map(|(_, id)| id)
            .collect()
    })
}
