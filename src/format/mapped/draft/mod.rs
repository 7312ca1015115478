//! Drafts a `[[format]]` table from a sample of a project's levels.
//!
//! Start at `table.rs`. `text.rs` or `json.rs` guesses the layout, and `names.rs` guesses what the symbols mean.

mod json;
mod names;
mod sample;
mod table;
mod text;

pub use table::{TableDraft, draft};
