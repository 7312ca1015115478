//! Reads files into levels, and writes changes to a level back into its text. Nothing here does I/O.
//!
//! Start at `reader.rs`, which defines a `Format`, and `registry.rs`, which lists them. Reading gives a `Document`:
//! its faults, and for each level a board, `Notes` and a `SourceMap`. The formats are `native/` and `keke.rs`
//! (told apart in `top_level.rs`), `game/`, `baba.rs` and `mapped/`. They share `encoding.rs`, the scanner in
//! `json/` and the optional keys in `keys/`. Every change to a level goes through `edit/`.

pub mod baba;
mod conflict;
pub mod cursor;
mod document;
pub mod edit;
mod encoding;
mod fault;
pub mod game;
pub mod json;
mod keke;
pub mod keys;
pub mod mapped;
mod native;
mod notes;
mod reader;
mod registry;
mod sink;
mod source_map;
mod top_level;
mod totals;
mod traits;
pub mod word_list;

pub use conflict::merge_conflict;
pub use document::{Document, ParsedLevel};
pub use encoding::{Bytes, Decoded, Text};
pub use fault::{Fault, FaultKind, Repair};
pub use native::{schema, starter_in, write};
pub use notes::{Damaged, Link, Mark, Notes};
pub use reader::{Format, Loaded, Surroundings};
pub use registry::{built_in, companions, endings, is_binary, level_file, may_be_level, of};
pub use source_map::{ObjectSpans, SourceMap};
pub use traits::Traits;
