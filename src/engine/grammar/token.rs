//! Words as they stand on tiles, and as the parser meets them.

use smallvec::SmallVec;

use crate::engine::model::{ObjectId, WordId};

/// One word on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub word: WordId,
    pub object: ObjectId,
}

/// A word as the parser meets it: one tile, or several letters.
#[derive(Clone, Debug)]
pub struct WordToken {
    pub word: WordId,
    /// The tiles of the line that it covers.
    pub start: usize,
    pub end: usize,
    pub objects: SmallVec<[ObjectId; 4]>,
}
