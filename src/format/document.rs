//! What reading a file gives.

use super::fault::Fault;
use super::notes::Notes;
use super::source_map::SourceMap;
use crate::engine::Board;

/// A level as a file gives it: the board, what the file says about it, and where it all stands.
#[derive(Debug, Default)]
pub struct ParsedLevel {
    pub board: Board,
    pub notes: Notes,
    pub map: SourceMap,
}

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
