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
    pub moves: Vec<Move>,
    pub expect: Option<Expect>,
}

#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    pub physics: Physics,
    pub solution: Option<Vec<Move>>,
    pub expect: Option<Expect>,
    /// The solution comes from the config, and not from the level.
    pub is_in_config: bool,
}

impl PlaySettings {
    /// Merges these settings with a level's own keys. `index` is the level's place in its file.
    pub fn puzzle(&self, notes: &Notes, index: usize) -> Puzzle {
        let entries = || self.solutions.iter().rev().filter(|entry| entry.level.unwrap_or(0) == index);
        let moves = || entries().map(|entry| &entry.moves).find(|moves| !moves.is_empty());
        let solution = notes.solution.as_ref().or_else(moves).cloned();
        Puzzle {
            physics: self
                .flag_physics
                .or(notes.physics)
                .or(self.config_physics)
                .unwrap_or(notes.default_physics),
            is_in_config: solution.is_some() && notes.solution.is_none(),
            solution,
            expect: notes
                .expect
                .as_ref()
                .or_else(|| entries().find_map(|entry| entry.expect.as_ref()))
                .cloned(),
        }
    }
}
