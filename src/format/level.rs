//! A level as a file gives it: the board, what the file says about it, and where it all stands.

use std::sync::Arc;

use super::Traits;
use crate::engine::{Board, Cell, Dialect, ObjectId, Word};
use crate::text::Span;

#[derive(Debug, Default)]
pub struct ParsedLevel {
    pub board: Board,
    pub notes: Notes,
    pub map: SourceMap,
}

/// All that a file says about a level, apart from its board.
#[derive(Debug, Default)]
pub struct Notes {
    pub traits: Traits,
    pub name: Option<String>,
    /// What a level of a set goes by, as JSON text.
    pub id: Option<String>,
    pub dialect: Option<Dialect>,
    /// The words of the file's format, which every level of a set shares.
    pub format_words: Option<Arc<[Word]>>,
    pub words: Vec<Word>,
    pub marks: Vec<Mark>,
    /// Objects that could not be read, and so are not on the board.
    pub damaged: Vec<Damaged>,
    /// An unknown part of the board is missing, so nothing can be said of what is left.
    pub is_partial: bool,
    pub is_world_map: bool,
    pub links: Vec<Link>,
}

/// What could be made out of a damaged object.
#[derive(Debug, Default)]
pub struct Damaged {
    pub kind: Option<String>,
    pub x: Option<i64>,
    pub y: Option<i64>,
}

/// One code in an `allow` list.
#[derive(Debug)]
pub struct Mark {
    pub code: String,
    /// None for a mark on the level.
    pub object: Option<ObjectId>,
    pub span: Span,
    /// What to delete to be rid of it: the code, or the whole `allow` if it is the only one.
    pub removal: Span,
}

/// A level that an icon or a door leads to.
#[derive(Debug)]
pub struct Link {
    pub file: String,
    pub cell: Option<Cell>,
    pub exists: bool,
    /// Walking onto its tile is enough, in any level. An icon is for the cursor of a map.
    pub is_door: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ObjectSpans {
    pub whole: Span,
    pub kind: Span,
    pub x: Span,
    pub y: Span,
}

/// Where a level stands in its text. Empty for a binary file.
#[derive(Debug, Default)]
pub struct SourceMap {
    pub whole: Span,
    /// The key of the board, `"objects"` or `"ascii"`, which stands for the level as a whole.
    pub anchor: Span,
    /// The value of that key.
    pub content: Option<Span>,
    pub width: Option<Span>,
    pub height: Option<Span>,
    pub allow: Option<Span>,
    pub words: Option<Span>,
    /// By object id, which is also the order in the text.
    pub objects: Vec<ObjectSpans>,
}

impl SourceMap {
    pub fn of(&self, object: ObjectId) -> Option<ObjectSpans> {
        self.objects.get(object.index()).copied()
    }

    pub fn object_at(&self, offset: usize) -> Option<ObjectId> {
        let index = self.objects.partition_point(|spans| spans.whole.start() <= offset).checked_sub(1)?;
        self.objects[index].whole.touches(offset).then_some(ObjectId(index as u32))
    }
}
