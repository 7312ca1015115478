//! A project's own format, as a `[[format]]` table of its config describes it.

mod builder;
mod compile;
mod draft;
mod edit;
mod entry;
mod format;
mod frame;
mod grid;
mod legend;
mod lines;
pub(super) mod mapping;
mod padding;
mod path;
pub mod pattern;
mod read;
mod spreadsheet;
pub(super) mod symbols;
mod table;
mod tiles;
mod tree;

pub use compile::compile;
pub use draft::{Draft, draft};
pub use format::Mapped;
pub use legend::unknown_symbols;
pub use table::Table;
