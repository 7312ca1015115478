//! Solves one level: replays its stored solutions, searches if that is not enough, and checks the wins
//! against the level's `expect`. A *shortcut* is a win that skips something in `expect`.
//!
//! Start at `solver`. Its result is the `Solved` of `verdict`, which `wording` puts into sentences. A
//! `searcher` shares one budget among a level's searches, and keeps the `trace` of each win. `shortcuts`
//! hunts for a win that skips something, and `guard` uses that to work out an `expect`. `outlook` answers
//! for a position in the middle of a game, and `accepting` for one win.

mod accepting;
mod expectation;
mod guard;
mod outlook;
mod searcher;
mod shortcuts;
mod solver;
mod stored;
mod trace;
mod verdict;
mod wording;

pub use accepting::{accept, as_shortcut};
pub(super) use expectation::{Expectation, Requirement};
pub use outlook::{hint, no_win_after, no_win_left};
pub(super) use searcher::Searcher;
pub(super) use shortcuts::{Hunt, hunt};
pub(super) use solver::first_win;
pub use solver::{SolveRequest, is_solvable, solve};
pub use stored::{Stored, replay_all, stored, telling_solution, worst_result};
pub(super) use trace::Trace;
pub use verdict::{Shortcut, Solved, Status};
pub use wording::BY_CHANCE;
