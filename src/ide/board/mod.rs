//! All that a plug-in needs to show a board, to build on it and to play it. The plug-ins add nothing to this.

mod brush;
mod edit;
mod gesture;
mod marks;
mod picture;
mod play;
mod replays;
mod selection;
mod shape;
mod view;

pub use brush::offers;
pub use edit::edit;
pub use gesture::Gesture;
pub use picture::Look;
pub use play::frame;
pub use replays::Replay;
pub use selection::{Selection, Thing};
pub use shape::{Pair, cell};
pub use view::{board, level_names, why_none};
