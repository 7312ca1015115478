//! The searches that an editor runs, and their answers. The host lends the clock, and stops them.

use std::time::Duration;

use serde::Serialize;

use super::verdict::PuzzleId;
use crate::analysis::solving::{self, Solved};
use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::search::{Budget, Supervisor};
use crate::engine::{Move, write_moves};

/// For the search that follows an edit.
pub const SHORT: Budget = Budget { time: Some(Duration::from_secs(1)), states: None, memory: 64 << 20 };
pub const LONG_TIME: Duration = Duration::from_secs(60);
/// For a search that the author asks for.
pub const LONG: Budget = Budget { time: Some(LONG_TIME), states: None, memory: 512 << 20 };

/// A win for the board to store, as it stores a win that is played.
#[derive(Serialize)]
pub struct FoundWin {
    level: usize,
    moves: String,
}

impl FoundWin {
    pub fn new(level: usize, moves: &[Move]) -> Self {
        Self { level, moves: write_moves(moves) }
    }
}

/// None for a level that cannot be played.
pub fn solve(level: &CompiledLevel, budget: Budget, supervisor: &dyn Supervisor) -> Option<Solved> {
    let request = solving::SolveRequest::new(budget);
    solving::solve(level, &request, supervisor)
}

pub fn win_to_store(solved: &Solved) -> Option<Vec<Move>> {
    solved.win.clone().filter(|_| solved.is_worth_storing)
}

/// What to tell the author of a search that has no win to store.
pub fn report(solved: &Solved) -> String {
    let expectations = solved.expectation_summaries();
    Vec::from_iter([solved.summary()].into_iter().chain(expectations)).join("; ")
}

/// The text may have changed since the search began, so its level is looked up anew.
pub fn level_of(analysis: &Analysis, puzzle: PuzzleId, index: usize) -> Result<&CompiledLevel, String> {
    let mut levels = analysis.level(index).into_iter().chain(analysis.levels.iter());
    levels.find(|level| PuzzleId::of(level) == puzzle).ok_or("the level has changed".into())
}
