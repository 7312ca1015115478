//! What the heuristics say of a state. It only orders the search, and cuts nothing.

use std::ops::Range;

use super::walks::Walks;
use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, Role, WordSet};
use crate::engine::play::{Id, KindFacts, Position, Simulation, Spot, ThingState};
use crate::engine::search::random::mix;

/// A state that has changed in more ways than this is told by its first ones.
const MAX_FACTS: usize = 48;
pub const MAX_ESTIMATE: usize = 63;

#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    /// Stands for the rules.
    pub rules: u64,
    /// Stands for the half-sentences, and for how many things are left.
    pub progress: u64,
    /// In `Evaluator::facts`: each kind on a tile where it did not start.
    pub facts: Range<usize>,
    /// In `Evaluator::regions`: the tiles that a lone player can walk to.
    pub region: Range<usize>,
    /// How far it is to something WIN.
    pub way_to_win: usize,
}

#[derive(Clone)]
pub struct Evaluator {
    pub facts: Vec<u32>,
    pub regions: Vec<u64>,
    /// The word tiles of the start, and by kind what each is.
    words: Vec<Id>,
    roles: Vec<Option<Role>>,
    players: Vec<Spot>,
    targets: Vec<u64>,
}

impl Evaluator {
    pub fn new(simulation: &dyn Simulation) -> Self {
        let catalog = &simulation.start().catalog;
        let role = |facts: &KindFacts| {
            facts.word.filter(|_| facts.noun == Noun::TEXT).map(|word| catalog.lexicon.role(word))
        };
        // A word that was made in play may get another id.
        let position = simulation.position();
        let words = position.named(Noun::TEXT).take_while(|&id| id < position.starters()).take(256).collect();
        Self {
            words,
            roles: catalog.kinds().iter().map(role).collect(),
            facts: Vec::new(),
            regions: Vec::new(),
            players: Vec::new(),
            targets: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.facts.clear();
        self.regions.clear();
    }

    pub fn memory(&self) -> usize {
        4 * self.facts.capacity() + 8 * self.regions.capacity()
    }

    /// The rules and the facts alone, which is all that is needed of a parent.
    pub fn rules_and_facts(&mut self, simulation: &dyn Simulation, walker: Option<Id>) -> Evaluation {
        let (position, first_fact) = (simulation.position(), self.facts.len());
        let start = &simulation.start().things;
        let is_news = |&id: &Id| {
            Some(id) != walker
                && (position[id].has(ThingState::GONE)
                    || start.get(usize::from(id)).is_none_or(|first| first.1 != position[id].spot))
        };
        let fact = |id: Id| {
            let thing = &position[id];
            let (spot, kind) = if thing.has(ThingState::GONE) {
                (start[usize::from(id)].1, 0x3ff)
            } else {
                (thing.spot, thing.kind.0)
            };
            u32::from(kind) << 22 ^ (spot.y as u32) << 11 ^ spot.x as u32
        };
        let is_word = |&id: &Id| position[id].noun == Noun::TEXT || !position[id].has(ThingState::GONE);
        let changed = position
            .touched()
            .filter(is_word)
            .chain(position.starters()..position.next_id())
            .chain(position.touched().filter(|id| !is_word(id)));
        self.facts.extend(changed.filter(is_news).take(MAX_FACTS).map(fact));
        Evaluation {
            rules: simulation.fingerprint(),
            facts: first_fact..self.facts.len(),
            ..Evaluation::default()
        }
    }

    /// `walks` has been flooded for the walker, if there is one.
    pub fn evaluate(
        &mut self,
        simulation: &dyn Simulation,
        topics: &[WordSet],
        walker: Option<(Id, &Walks)>,
    ) -> Evaluation {
        let (position, first_row) = (simulation.position(), self.regions.len());
        self.regions.extend(walker.iter().flat_map(|(_, walks)| &walks.region));
        self.players.clear();
        self.players.extend(having(position, topics, WordSet::of(&[Known::You])).take(4));
        let goals = having(position, topics, WordSet::GOALS).take(32);
        let walks = walker.map(|(_, walks)| walks);
        Evaluation {
            progress: self.half_sentences(position).wrapping_add(position.alive as u64),
            region: first_row..self.regions.len(),
            way_to_win: self.way_to(goals, walks).min(MAX_ESTIMATE),
            ..self.rules_and_facts(simulation, walker.map(|(id, _)| id))
        }
    }

    fn role(&self, thing: &ThingState) -> Option<Role> {
        self.roles[usize::from(thing.kind.0)]
    }

    fn live_words<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a ThingState> {
        self.words.iter().map(|&id| &position[id]).filter(|thing| !thing.has(ThingState::GONE))
    }

    /// A number for the words that stand before or after a verb, and could be in a sentence with it.
    fn half_sentences(&self, position: &Position) -> u64 {
        let mut sum = 0_u64;
        for verb in self.live_words(position).filter(|thing| self.role(thing) == Some(Role::Verb)) {
            for way in Direction::ALL {
                let is_after = matches!(way, Direction::Right | Direction::Down);
                for thing in position.at(verb.spot.next(way)).map(|id| &position[id]) {
                    if matches!(
                        (self.role(thing), is_after),
                        (Some(Role::Noun), _) | (Some(Role::Property), true)
                    ) {
                        sum = sum.wrapping_add(mix(thing.kind.0.into(), way as u64));
                    }
                }
            }
        }
        sum
    }

    fn way_to(&mut self, goals: impl Iterator<Item = Spot>, walks: Option<&Walks>) -> usize {
        let Some(walks) = walks else {
            let distances =
                goals.flat_map(|goal| self.players.iter().map(move |&player| goal.distance(player) as usize));
            return distances.min().unwrap_or(MAX_ESTIMATE);
        };
        self.targets.clear();
        self.targets.resize(walks.region.len(), 0);
        goals.for_each(|goal| self.targets[goal.y as usize] |= 1 << goal.x);
        if self.targets.iter().all(|&row| row == 0) {
            MAX_ESTIMATE
        } else {
            3 * walks.obstacles_to(&self.targets, 8)
        }
    }
}

/// Where the things stand that may have one of these properties.
pub fn having<'a>(
    position: &'a Position,
    topics: &'a [WordSet],
    wanted: WordSet,
) -> impl Iterator<Item = Spot> + 'a {
    let nouns = (0..).map(Noun).zip(topics).filter(move |(_, own)| own.meets(wanted));
    nouns.flat_map(|(noun, _)| position.named(noun)).map(|id| position[id].spot)
}
