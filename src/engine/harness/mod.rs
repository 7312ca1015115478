//! The library's public API: what a board spells, and what a move does to it.
//!
//! Start at `new_baba`. These types wrap the engine's own, so that those can change freely.

mod baba;
mod level;

pub use baba::{Baba, Move, Outcome, TooManyRules, new_baba};
pub use level::{Facing, Level, Object};
