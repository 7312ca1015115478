//! New values for the keys that guard a level.

use super::CompiledLevel;
use crate::engine::{Expect, Move};
use crate::format::edit::Change;

/// None leaves a key as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleUpdate {
    pub solutions: Option<Vec<Vec<Move>>>,
    pub expect: Option<Vec<Expect>>,
}

impl PuzzleUpdate {
    /// Stores a win in place of a level's only solution, or beside a list of them.
    pub fn with_solution(level: &CompiledLevel, win: &[Move]) -> Self {
        let mut solutions = Vec::new();
        if level.puzzle.solutions.len() > 1 {
            solutions.clone_from(&level.puzzle.solutions);
        }
        if !solutions.iter().any(|stored| stored == win) {
            solutions.push(win.to_vec());
        }
        Self { solutions: Some(solutions), expect: None }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn changes(&self) -> Vec<Change> {
        let Self { solutions, expect } = self.clone();
        solutions.map(Change::SetSolutions).into_iter().chain(expect.map(Change::SetExpect)).collect()
    }
}
