//! Plays moves on a level, and tells in the game's words what came of them.

mod ending;
mod failure;
mod narrator;
mod replay;
mod turn;

pub use ending::goals;
pub use failure::{Failure, Moment};
pub use narrator::Narrator;
pub use replay::{Replay, Standing, Trail};
pub use turn::{PlayedTurn, rule_text};
