//! All that a file says about a level, apart from its board.

use std::sync::Arc;

use compact_str::CompactString;

use super::Traits;
use super::edit::Notation;
use super::keys::{OwnKeys, UnreadKey};
use crate::engine::{Board, Cell, Dialect, Direction, Expect, KindId, Move, ObjectId, Physics, Word};
use crate::text::Span;

/// More unread keys than this in one level would tell nothing new.
const MAX_UNREAD: usize = 200;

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
    /// The icons of other levels. They are no part of the board, but in play each is an object `level`.
    pub icons: Vec<(Cell, Direction)>,
    /// None of them is empty.
    pub solutions: Vec<Vec<Move>>,
    /// A win must meet one of these.
    pub expect: Vec<Expect>,
    pub physics: Option<Physics>,
    /// For where neither the level nor a setting names any.
    pub default_physics: Physics,
    pub unread: Vec<UnreadKey>,
    pub own_keys: OwnKeys,
    /// The file counts y from the bottom. The board never does.
    pub is_y_up: bool,
    /// Kinds that come of a symbol which the legend does not name, each with that symbol.
    pub unlisted: Vec<(KindId, CompactString)>,
    /// None for a file that is never written.
    pub notation: Option<Arc<dyn Notation>>,
}

impl Notes {
    /// A tile of the board in the file's own coordinates, or the other way round.
    pub fn as_typed(&self, board: &Board, cell: Cell) -> Cell {
        if self.is_y_up { Cell::new(cell.x, (board.height - 1).saturating_sub(cell.y)) } else { cell }
    }

    /// Whether some of the level's content could not be read.
    pub fn lacks_part(&self) -> bool {
        self.is_partial || !self.damaged.is_empty()
    }

    /// Whether the level has something that is meant as its solution, but no solution that can be read.
    pub fn has_unread_solution(&self) -> bool {
        self.solutions.is_empty() && self.is_unread("solution")
    }

    pub fn is_unread(&self, key: &str) -> bool {
        self.unread.iter().any(|unread| unread.key == key)
    }

    /// A flood of unread facings must not crowd out a solution, so each key has its own limit.
    pub fn note_unread(&mut self, unread: UnreadKey) {
        let same_key = self.unread.iter().filter(|other| other.key == unread.key);
        if !self.own_keys.contains(&unread.written) && same_key.count() < MAX_UNREAD {
            self.unread.push(unread);
        }
    }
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
