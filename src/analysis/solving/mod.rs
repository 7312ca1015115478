//! Solves one level: replays its stored solution, searches where that is not enough, and holds the wins
//! against what the author expects.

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
