//! How a level is played and what wins it, from the flags, the level's keys and the config.

use crate::engine::{Expect, Move, Physics};
use crate::format::Notes;

/// What the command line and the config say about play.
#[derive(Clone, Debug, Default)]
pub struct PlaySettings {
    pub flag_physics: Option<Physics>,
    pub config_physics: Option<Physics>,
    /// A later entry beats an earlier one.
    pub solutions: Vec<ConfigSolution>,
}

/// One `[[solution]]` entry that names this file.
#[derive(Clone, Debug)]
pub struct ConfigSolution {
    /// None for the file's first level.
    pub level: Option<usize>,
    /// Empty where the entry has only an `expect`.
    pub solutions: Vec<Vec<Move>>,
    pub expect: Vec<Expect>,
}

#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    pub physics: Physics,
    /// All of them must win.
    pub solutions: Vec<Vec<Move>>,
    /// A win must meet one of these, if there are any.
    pub expect: Vec<Expect>,
    /// The solutions come from the config, and not from the level.
    pub is_in_config: bool,
}

impl Puzzle {
    /// `solution 2 of 3`, or None for a level's only solution.
    pub fn numbered(&self, index: usize) -> Option<String> {
        (self.solutions.len() > 1).then(|| format!("solution {} of {}", index + 1, self.solutions.len()))
    }
}

fn first_filled<'a, T: Clone + 'a>(own: &'a Vec<T>, others: impl Iterator<Item = &'a Vec<T>>) -> Vec<T> {
    [own].into_iter().chain(others).find(|list| !list.is_empty()).cloned().unwrap_or_default()
}

impl PlaySettings {
    /// Merges these settings with a level's own keys. `index` is the level's place in its file.
    pub fn puzzle(&self, notes: &Notes, index: usize) -> Puzzle {
        let entries = || self.solutions.iter().rev().filter(|entry| entry.level.unwrap_or(0) == index);
        let solutions = first_filled(&notes.solutions, entries().map(|entry| &entry.solutions));
        Puzzle {
            physics: self
                .flag_physics
                .or(notes.physics)
                .or(self.config_physics)
                .unwrap_or(notes.default_physics),
            is_in_config: !solutions.is_empty() && notes.solutions.is_empty(),
            solutions,
            expect: first_filled(&notes.expect, entries().map(|entry| &entry.expect)),
        }
    }
}
