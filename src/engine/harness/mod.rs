//! The library's public API: what a board spells, and what a move does to it.

mod baba;
mod level;

pub use baba::{Baba, Move, Outcome, TooManyRules, new_baba};
pub use level::{Facing, Level, Object};
