//! A win at the level of rules: which words it lines up, and in what order.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::engine::meaning::{Noun, Rulebook};
use crate::engine::model::{Known, Move, WordSet};
use crate::engine::play::{Id, Simulation, Spot};

/// The words of a sentence, each with its distance from the first.
pub type Phrase = SmallVec<[(Id, u8); 5]>;

/// A win that forms more sentences is told by its last ones.
const MAX_STEPS: usize = 12;
/// A step follows no more things than this.
const MAX_PLACES: usize = 16;

/// Where a plan wants its sentences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Siting {
    /// Wherever they are cheapest to line up.
    Free,
    /// Where the known win has them. This finds a better order for the same pushes.
    Kept,
}

impl Siting {
    pub fn other(self) -> Self {
        if self == Self::Free { Self::Kept } else { Self::Free }
    }
}

pub struct Step {
    /// The step is done once these words are in line. The last step has none, and ends with the win.
    pub phrase: Phrase,
    /// Where the things that have been pushed or pulled should be by then.
    pub places: Vec<(Id, Spot)>,
}

impl Step {
    pub fn involves(&self, id: Id) -> bool {
        self.phrase.iter().any(|&(word, _)| word == id) || self.places.iter().any(|&(thing, _)| thing == id)
    }
}

pub struct Plan {
    pub siting: Siting,
    pub steps: Vec<Step>,
}

impl Plan {
    pub fn of(start: &dyn Simulation, win: &[Move], siting: Siting) -> Self {
        let (mut simulation, mut steps) = (start.fork(), Vec::<Step>::new());
        let (mut spelled, mut topics, mut places) = (phrases(start), Vec::new(), BTreeMap::new());
        let step = |phrase, places: &BTreeMap<Id, Spot>| Step {
            phrase,
            places: places.iter().take(MAX_PLACES).map(|(&id, &spot)| (id, spot)).collect(),
        };
        for &input in win {
            let rules = simulation.fingerprint();
            simulation.topics(&mut topics);
            simulation.play(input);
            let position = simulation.position();
            for (id, thing) in position.touched().map(|id| (id, &position[id])) {
                let has_moved = thing.spot != *places.get(&id).unwrap_or(&start.position()[id].spot);
                let is_followed = match thing.noun {
                    Noun::TEXT => siting == Siting::Kept,
                    noun => is_cargo(topics[noun.index()]),
                };
                if has_moved && is_followed {
                    places.insert(id, thing.spot);
                }
            }
            if simulation.fingerprint() != rules {
                let before = std::mem::replace(&mut spelled, phrases(&*simulation));
                let formed = spelled.iter().filter(|phrase| !before.contains(phrase));
                steps.extend(formed.map(|phrase| step(phrase.clone(), &places)));
            }
        }
        steps.dedup_by(|step, earlier| step.phrase == earlier.phrase);
        steps.push(step(Phrase::new(), &places));
        Self { siting, steps: steps.split_off(steps.len().saturating_sub(MAX_STEPS)) }
    }
}

/// Whether a thing with these properties moves only when the player takes it somewhere.
fn is_cargo(own: WordSet) -> bool {
    own.meets(WordSet::of(&[Known::Push, Known::Pull])) && !own.meets(WordSet::of(&[Known::You, Known::Move]))
}

/// The sentences of a position, without the words that were made in play, whose ids may change.
fn phrases(simulation: &dyn Simulation) -> Vec<Phrase> {
    let (start, position) = (simulation.start(), simulation.position());
    let words: Vec<Id> = position.named(Noun::TEXT).filter(|&id| id < position.starters()).collect();
    let things = words.iter().map(|&id| (position[id].kind, position[id].spot, position[id].facing));
    let book = Rulebook::compile(start.board(things), start.catalog.lexicon.clone());
    let phrase = |ids: Vec<Id>| {
        let first = position[*ids.first()?].spot;
        ids.iter().map(|&id| Some((id, position[id].spot.distance(first).try_into().ok()?))).collect()
    };
    (book.sentences.iter())
        .filter_map(|sentence| phrase(sentence.objects.iter().map(|object| words[object.index()]).collect()))
        .collect()
}
