//! Turns bytes into levels, located faults and a source map, and changes back into text.

pub mod cursor;
pub mod edit;
mod encoding;
mod fault;
pub mod game;
pub mod json;
mod keke;
mod level;
mod native;
mod object;
mod own_keys;
pub mod schema;
mod top_level;
mod traits;
pub mod word_list;
pub mod write;

pub use encoding::Text;
pub use fault::{Fault, FaultKind};
pub use level::{Damaged, Link, Mark, Notes, ObjectSpans, ParsedLevel, SourceMap};
pub use top_level::read_json;
pub use traits::Traits;

/// What a file holds. A damaged file gives its faults beside whatever could still be read.
#[derive(Debug, Default)]
pub struct Document {
    pub levels: Vec<ParsedLevel>,
    pub faults: Vec<Fault>,
    /// The file has the shape of a level or of a set, if only in part.
    pub looks_like_level: bool,
    pub is_set: bool,
}

impl Document {
    fn failed(fault: Fault) -> Self {
        Self { faults: vec![fault], looks_like_level: true, ..Self::default() }
    }
}
