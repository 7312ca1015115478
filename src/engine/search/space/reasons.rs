//! Says why a level cannot be won, from what all its states have shown.

use crate::engine::meaning::Noun;
use crate::engine::model::{Known, WordSet, word_name};
use crate::engine::play::{KindCatalog, Simulation, ThingState};
use crate::engine::search::request::Doubt;
use crate::text::{escape, phrase};

/// What has been true in any state so far.
#[derive(Clone, Default)]
pub struct Observations {
    had_player: bool,
    winners: Vec<Noun>,
    /// All that has held for anything.
    topics: WordSet,
}

/// BONUS or DONE, if it is among these words. The game rewards both, though neither wins the level.
pub fn other_goal(words: WordSet) -> Option<Doubt> {
    [Known::Bonus, Known::Done]
        .into_iter()
        .find(|&word| words.has(word))
        .map(|word| Doubt::OtherGoal(word.name().into()))
}

impl Observations {
    pub fn note(&mut self, simulation: &dyn Simulation, topics: &[WordSet]) {
        for (noun, topics) in (0..).map(Noun).zip(topics) {
            let is_there = || {
                !noun.is_ordinary()
                    || simulation
                        .position()
                        .things()
                        .iter()
                        .any(|thing| thing.noun == noun && !thing.has(ThingState::GONE))
            };
            self.topics = self.topics.with(*topics);
            self.had_player = self.had_player || topics.has(Known::You) && is_there();
            if topics.meets(WordSet::GOALS)
                && !self.winners.contains(&simulation.present_noun(noun))
                && is_there()
            {
                self.winners.push(simulation.present_noun(noun));
            }
        }
    }

    pub fn add(&mut self, other: &Observations) {
        self.had_player |= other.had_player;
        self.topics = self.topics.with(other.topics);
        self.winners.extend(&other.winners);
        self.winners.sort_unstable();
        self.winners.dedup();
    }

    /// The level's approach, where nothing has been WIN.
    pub fn other_goal(&self) -> Option<Doubt> {
        other_goal(self.topics).filter(|_| self.winners.is_empty())
    }

    /// Why none of the states was a win, given that they are all there are.
    pub fn reason(&self, catalog: &KindCatalog) -> Option<String> {
        let name = |&noun: &Noun| {
            let name = &catalog.facts(catalog.object_of(noun).filter(|_| noun.is_ordinary())?).name;
            Some(format!("the {}", escape::name(word_name(name).unwrap_or(name))))
        };
        match &self.winners[..] {
            _ if !self.had_player => Some("nothing can ever be YOU".into()),
            [] => Some("nothing can ever be WIN".into()),
            [only] => Some(format!("{} is never reached while it is WIN", name(only)?)),
            winners => {
                let names =
                    winners.iter().map(name).collect::<Option<Vec<_>>>().filter(|names| names.len() <= 4)?;
                Some(format!("{} are never reached while they are WIN", phrase::list(&names, "and")))
            }
        }
    }
}
