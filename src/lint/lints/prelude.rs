//! What every lint's file needs.

pub use crate::format::edit::Change;
pub use crate::lint::definition::Sink;
pub use crate::lint::facts::{Facts, LevelView};
pub use crate::lint::{Finding, Lint, Place};
