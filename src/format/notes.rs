//! All that a file says about a level, apart from its board.

use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;

use super::Traits;
use super::edit::Notation;
use crate::engine::{Board, Cell, Dialect, Direction, Expect, KindId, Move, ObjectId, Physics, Word};
use crate::text::Span;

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
    /// Never empty.
    pub solution: Option<Vec<Move>>,
    pub expect: Option<Expect>,
    pub physics: Option<Physics>,
    /// For where neither the level nor a setting names any.
    pub default_physics: Physics,
    /// At most one for each key.
    pub unusable: Vec<UnusableKey>,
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

    pub fn could_not_use(&self, key: &str) -> Option<&UnusableKey> {
        self.unusable.iter().find(|unusable| unusable.key == key)
    }

    /// The value of a key, or else a note that it is the author's own.
    pub(super) fn usable<T>(&mut self, key: &'static str, value: Result<T, String>) -> Option<T> {
        self.unusable.retain(|unusable| unusable.key != key);
        value.map_err(|reason| self.unusable.push(UnusableKey { key, reason })).ok()
    }
}

/// A key of ours with a value that is the author's own. `check` is silent on it, and play says so.
#[derive(Clone, Debug)]
pub struct UnusableKey {
    pub key: &'static str,
    reason: String,
}

impl fmt::Display for UnusableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "could not use \"{}\": {}", self.key, self.reason)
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
