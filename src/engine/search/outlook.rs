//! What the search knows of a state besides its bytes. It only orders the search, and cuts nothing.

use std::ops::Range;

use smallvec::SmallVec;

use super::hopeless::GOALS;
use super::walks::{self, Walks};
use crate::engine::meaning::{Noun, Topics};
use crate::engine::model::{Direction, Known, Role};
use crate::engine::play::{Id, KindFacts, Position, Simulation, Spot, Thing};

/// A state that has changed in more ways than this is told by its first ones.
const MAX_FACTS: usize = 48;
/// How many words of each sort an estimate looks at.
const MAX_WORDS: usize = 12;
pub const MAX_ESTIMATE: usize = 63;

#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// Stands for the rules.
    pub rules: u64,
    /// Stands for the half-sentences, and for how many things are left.
    pub progress: u64,
    /// In `Scout::facts`: each kind on a tile where it did not start.
    pub facts: Range<usize>,
    /// In `Scout::regions`: the tiles that a lone player can walk to.
    pub region: Range<usize>,
    /// How far it is to something WIN, and how many pushes would make something WIN.
    pub estimates: [usize; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Noun(Option<Noun>),
    Verb { is_is: bool },
    Property { wins: bool },
    Other,
}

#[derive(Clone, Default)]
pub struct Scout {
    pub facts: Vec<u32>,
    pub regions: Vec<u64>,
    /// The word tiles of the start, and by kind what each is.
    words: Vec<Id>,
    sorts: Vec<Sort>,
    players: Vec<Spot>,
    targets: Vec<u64>,
}

pub fn mix(one: u64, other: u64) -> u64 {
    let product = (one.rotate_left(29) ^ other).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Scout {
    pub fn new(simulation: &dyn Simulation) -> Self {
        let cast = &simulation.start().cast;
        let sort = |facts: &KindFacts| match facts.word.filter(|_| facts.noun == Noun::TEXT) {
            Some(word) => match cast.lexicon.role(word) {
                Role::Noun => Sort::Noun(facts.brings),
                Role::Verb => Sort::Verb { is_is: cast.lexicon.means(word, Known::Is) },
                Role::Property => {
                    Sort::Property { wins: cast.lexicon.known(word).is_some_and(|known| GOALS.has(known)) }
                }
                _ => Sort::Other,
            },
            None => Sort::Other,
        };
        let words = simulation.position().named(Noun::TEXT).take(256).collect();
        Self { words, sorts: cast.kinds().iter().map(sort).collect(), ..Self::default() }
    }

    /// The rules and the facts alone.
    pub fn glance(&mut self, simulation: &dyn Simulation, walker: Option<Id>) -> Outlook {
        let (position, first_fact) = (simulation.position(), self.facts.len());
        let start = &simulation.start().things;
        let is_news = |&id: &Id| {
            Some(id) != walker
                && (position[id].has(Thing::GONE)
                    || start.get(usize::from(id)).is_none_or(|first| first.1 != position[id].spot))
        };
        let fact = |id: Id| {
            let thing = &position[id];
            let (spot, kind) = if thing.has(Thing::GONE) {
                (start[usize::from(id)].1, 0x3ff)
            } else {
                (thing.spot, thing.kind.0)
            };
            u32::from(kind) << 22 ^ (spot.y as u32) << 11 ^ spot.x as u32
        };
        let is_word = |&id: &Id| position[id].noun == Noun::TEXT || !position[id].has(Thing::GONE);
        let changed = position
            .touched()
            .filter(is_word)
            .chain(position.starters()..position.next_id())
            .chain(position.touched().filter(|id| !is_word(id)));
        self.facts.extend(changed.filter(is_news).take(MAX_FACTS).map(fact));
        Outlook { rules: simulation.fingerprint(), facts: first_fact..self.facts.len(), ..Outlook::default() }
    }

    /// `walks` has been flooded for the walker, if there is one.
    pub fn look(
        &mut self,
        simulation: &dyn Simulation,
        topics: &[Topics],
        walker: Option<(Id, &Walks)>,
    ) -> Outlook {
        let (position, first_row) = (simulation.position(), self.regions.len());
        self.regions.extend(walker.iter().flat_map(|(_, walks)| &walks.region));
        let having = |wanted: Topics| {
            (0..)
                .map(Noun)
                .zip(topics)
                .filter(move |(_, own)| own.meets(wanted))
                .flat_map(|(noun, _)| position.named(noun))
        };
        self.players.clear();
        self.players.extend(having(Topics::of(&[Known::You])).take(8).map(|id| position[id].spot));
        let goals = having(GOALS).take(32).map(|id| position[id].spot);
        let walks = walker.map(|(_, walks)| walks);
        Outlook {
            progress: self.half_sentences(position).wrapping_add(position.alive as u64),
            region: first_row..self.regions.len(),
            estimates: [self.way_to(goals, walks), self.pushes_to_win(simulation, topics, walks)]
                .map(|estimate| estimate.min(MAX_ESTIMATE)),
            ..self.glance(simulation, walker.map(|(id, _)| id))
        }
    }

    fn sort(&self, thing: &Thing) -> Sort {
        self.sorts[usize::from(thing.kind.0)]
    }

    fn live_words<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a Thing> {
        self.words.iter().map(|&id| &position[id]).filter(|thing| !thing.has(Thing::GONE))
    }

    /// A number for the words that stand before or after a verb, and could be in a sentence with it.
    fn half_sentences(&self, position: &Position) -> u64 {
        let mut sum = 0_u64;
        for verb in self.live_words(position).filter(|thing| matches!(self.sort(thing), Sort::Verb { .. })) {
            for way in Direction::ALL {
                let is_after = matches!(way, Direction::Right | Direction::Down);
                for thing in position.at(verb.spot.next(way)).map(|id| &position[id]) {
                    if matches!(
                        (self.sort(thing), is_after),
                        (Sort::Noun(_), _) | (Sort::Property { .. }, true)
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

    /// The cheapest new `NOUN IS WIN`, where one of its words stays and the others go straight to it.
    fn pushes_to_win(&self, simulation: &dyn Simulation, topics: &[Topics], walks: Option<&Walks>) -> usize {
        let position = simulation.position();
        let is_near = |spot: Spot| {
            walks.is_none_or(|walks| {
                Direction::ALL.iter().any(|&way| walks::has(&walks.region, spot.next(way)))
            })
        };
        // Each word with what it costs to use it at all, and to move it at all.
        let mut sorts: [SmallVec<[(Spot, u32, u32); MAX_WORDS]>; 3] = Default::default();
        for thing in self.live_words(position) {
            let (place, cost) = match self.sort(thing) {
                Sort::Noun(Some(noun)) if topics[noun.index()].has(Known::You) => (0, 0),
                Sort::Noun(Some(noun)) if !topics[noun.index()].meets(GOALS) => {
                    match position.named(noun).take(16).map(|id| is_near(position[id].spot)).max() {
                        Some(is_near) => (0, if is_near { 0 } else { 6 }),
                        None => continue,
                    }
                }
                Sort::Verb { is_is: true } => (1, 0),
                Sort::Property { wins: true } => (2, 0),
                _ => continue,
            };
            if sorts[place].len() < MAX_WORDS {
                sorts[place].push((thing.spot, cost, if is_near(thing.spot) { 0 } else { 8 }));
            }
        }
        let mut least = MAX_ESTIMATE as u32;
        for (place, &(anchor, ..)) in
            sorts.iter().zip(0..).flat_map(|(words, place)| words.iter().map(move |word| (place, word)))
        {
            for (x, y) in [(1, 0), (0, 1)] {
                let spots = [0, 1, 2].map(|index: i16| anchor.plus(x * (index - place), y * (index - place)));
                if position.size.contains(spots[0]) && position.size.contains(spots[2]) {
                    let cost = |(words, target): (&SmallVec<_>, Spot)| {
                        let costs = words.iter().map(|&(spot, to_use, to_move): &(Spot, u32, u32)| {
                            to_use + spot.distance(target) + if spot == target { 0 } else { to_move }
                        });
                        costs.min().unwrap_or(MAX_ESTIMATE as u32)
                    };
                    least = least.min(sorts.iter().zip(spots).map(cost).sum());
                }
            }
        }
        least as usize
    }
}
