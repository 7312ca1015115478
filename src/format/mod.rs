//! Turns bytes into levels, located faults and a source map, and changes back into text.

pub mod baba;
mod conflict;
pub mod cursor;
mod document;
pub mod edit;
mod encoding;
mod fault;
mod game;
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
pub use reader::{Earlier, Format, Loaded, Surroundings};
pub use registry::{AnyFormat, companions, endings, is_binary, level_file, may_be_level, of};
pub use source_map::{ObjectSpans, SourceMap};
pub use traits::Traits;
