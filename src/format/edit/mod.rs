//! Turns changes to a level into the smallest edits of its text, in the layout it already has.

mod change;
mod notation;

pub use change::{Change, Plan, Thing};
pub use notation::{Editor, LevelText, Notation, Refusal};
