//! A project's own format, as a `[[format]]` table of its config describes it.
//!
//! `table.rs` is the table as written, and `compile.rs` checks it and builds a `Mapping`. Start at `read.rs`, which
//! picks the reader: `lines.rs` or `grid.rs`, which get their lines from `frame.rs`, or `tree.rs` for JSON. Each
//! hands its symbols to `builder.rs`. `edit/` writes changes back, and `draft/` guesses a table from a sample.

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
pub use draft::{TableDraft, draft};
pub use format::Mapped;
pub use legend::unknown_symbols;
pub use table::Table;
