//! What reading a file gives.

use super::fault::Fault;
use super::level::ParsedLevel;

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
    pub(super) fn failed(fault: Fault) -> Self {
        Self { faults: vec![fault], looks_like_level: true, ..Self::default() }
    }
}
