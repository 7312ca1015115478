//! Says why a level cannot be won, from what all its states have shown.

use crate::engine::meaning::{Noun, Topics};
use crate::engine::model::{Known, word_name};
use crate::engine::play::{Cast, Simulation, Thing};
use crate::text::{escape, phrase};

/// What has been true in any state so far.
#[derive(Clone, Default)]
pub struct Sightings {
    had_player: bool,
    winners: Vec<Noun>,
}

impl Sightings {
    pub fn note(&mut self, simulation: &dyn Simulation, topics: &[Topics]) {
        for (noun, topics) in (0..).map(Noun).zip(topics) {
            let is_there = || {
                !noun.is_ordinary()
                    || simulation
                        .position()
                        .things()
                        .iter()
                        .any(|thing| thing.noun == noun && !thing.has(Thing::GONE))
            };
            self.had_player = self.had_player || topics.has(Known::You) && is_there();
            if topics.meets(Topics::GOALS)
                && !self.winners.contains(&simulation.present_noun(noun))
                && is_there()
            {
                self.winners.push(simulation.present_noun(noun));
            }
        }
    }

    pub fn add(&mut self, other: &Sightings) {
        self.had_player |= other.had_player;
        self.winners.extend(&other.winners);
        self.winners.sort_unstable();
        self.winners.dedup();
    }

    /// Why none of the states was a win, given that they are all there are.
    pub fn reason(&self, cast: &Cast) -> Option<String> {
        let name = |&noun: &Noun| {
            let name = &cast.facts(cast.object_of(noun).filter(|_| noun.is_ordinary())?).name;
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
