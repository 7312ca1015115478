//! Turns changes to a level into the smallest edits of its text, in the layout it already has.
//!
//! Callers give a list of `Change` to an `Editor`. It merges them into an `EditPlan` for the format's `Notation`.

mod change;
mod notation;

pub use change::{Change, EditPlan, ObjectState};
pub use notation::{Editor, LevelText, Notation, Refusal};
