//! Text and settings in; rules and located findings out. The one door for both front ends.

pub mod board_difference;
mod carried_marks;
pub mod convert;
pub mod difference;
mod file;
mod finding;
mod level;
pub mod replay;
pub mod rewrite;
pub mod solving;
#[cfg(test)]
mod tests;

pub use file::{Analysis, Depth};
pub use finding::LocatedFinding;
pub use level::CompiledLevel;
