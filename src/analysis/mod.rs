//! Text and settings in; rules and located findings out. Both front ends go through here.
//!
//! Start at `file`: an `Analysis` reads a file, compiles each `level` and runs the lints. The other modules
//! work on its result: `rewrite` applies fixes and `intent` checks them, `difference` compares two versions,
//! `convert` writes native JSON, `export` the game's files, `solving` searches for wins, and `review`
//! says what a playtester would.

pub mod board_difference;
mod carried_marks;
pub mod convert;
pub mod difference;
pub mod export;
mod file;
mod finding;
pub mod intent;
mod level;
pub mod review;
pub mod rewrite;
pub mod solving;
#[cfg(test)]
mod tests;
pub mod update;

pub use file::{Analysis, Depth};
pub use finding::LocatedFinding;
pub use level::CompiledLevel;
