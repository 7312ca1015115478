//! The board of the editor plug-ins, which hold no level logic of their own.
//! `view.rs` draws a level, `edit.rs` turns a gesture into text edits, and `play.rs` plays moves.

mod brush;
mod edit;
mod gesture;
mod marks;
mod picture;
mod play;
mod reach;
mod replays;
mod selection;
mod shape;
mod view;

pub use brush::offers;
pub use edit::edit;
pub use gesture::Gesture;
pub use picture::DrawOptions;
pub use play::frame;
pub use reach::reachable_tiles;
pub use replays::ReplayView;
pub use selection::{Occupant, Selection};
pub use shape::{Pair, cell};
pub use view::{board, level_names, why_none};
