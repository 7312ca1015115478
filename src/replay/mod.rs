//! Plays a list of moves on a level, and explains the result in the game's words.
//!
//! Start at `recording`, which plays the moves. If they lose, `failure` finds the move that went
//! wrong, with `turn` to explain one turn and `ending` the last board. `narrator` names objects and
//! events, and `summary` words an outcome for the front ends.

mod ending;
mod failure;
mod narrator;
mod recording;
mod summary;
mod turn;

pub use ending::goals;
pub use failure::{Moment, ReplayFailure};
pub use narrator::Narrator;
pub use recording::{Recording, Standing, Trail};
pub use summary::{RuleChange, ending, play_noting_rules};
pub use turn::{PlayedTurn, rule_text};
