//! Solves one level: replays its stored solution, searches if that is not enough, and checks the wins
//! against the level's `expect`. A *shortcut* is a win that skips something in `expect`.
//!
//! Start at `solver`. Its result is the `Solved` of `verdict`, which `wording` puts into sentences.

mod expectation;
mod solver;
mod stored;
mod trace;
mod verdict;
mod wording;

pub use solver::{Request, draft_expect, is_solvable, solve};
pub use stored::{Stored, stored};
pub use verdict::{Expected, Solved, Status};
pub use wording::BY_CHANCE;
