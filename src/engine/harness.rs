//! The public way to ask what a board spells.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::meaning::Rulebook;
use super::model::{Board, Cell, Dialect, Lexicon, ObjectId};

/// A level in the `classic` dialect with the built-in words. It deserializes from native JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Everything on the board. One that is off the board spells nothing.
    pub objects: Vec<Object>,
}

impl Level {
    /// A board of this size with these objects.
    pub fn new(width: u32, height: u32, objects: impl IntoIterator<Item = Object>) -> Self {
        Self { width, height, objects: objects.into_iter().collect() }
    }
}

/// One thing on a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// `baba` for an object, `text:BABA` for a word.
    pub kind: String,
    /// The column, from 0 at the left.
    pub x: i64,
    /// The row, from 0 at the top.
    pub y: i64,
}

impl Object {
    /// An object of this kind on this tile.
    pub fn new(kind: impl Into<String>, x: i64, y: i64) -> Self {
        Self { kind: kind.into(), x, y }
    }
}

/// The board spells more than 100,000 rules, so none was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooManyRules;

impl std::fmt::Display for TooManyRules {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the board spells more than 100,000 rules")
    }
}

impl std::error::Error for TooManyRules {}

/// A loaded level, which recompiles its rules on every change.
#[derive(Debug)]
pub struct Baba {
    book: Rulebook,
}

/// Loads a level.
pub fn new_baba(level: Level) -> Baba {
    let mut board = Board::new(level.width.into(), level.height.into());
    for object in level.objects {
        board.place(&object.kind, Cell::new(object.x, object.y));
    }
    Baba { book: Rulebook::compile(board, Lexicon::built_in(Dialect::Classic)) }
}

impl Baba {
    /// Adds an object and returns its id.
    pub fn place(&mut self, kind: &str, x: i64, y: i64) -> ObjectId {
        let mut board = std::mem::take(&mut self.book.board);
        let id = board.place(kind, Cell::new(x, y));
        self.book = Rulebook::compile(board, Arc::clone(&self.book.lexicon));
        id
    }

    /// The distinct rules in normal form, sorted, with `TEXT IS PUSH` among them.
    ///
    /// Past the limit on rules this is `TEXT IS PUSH` alone; [`Baba::try_rules`] tells that apart.
    pub fn rules(&self) -> Vec<String> {
        self.book.rule_texts()
    }

    /// [`Baba::rules`], or an error where the board is past the limit on rules.
    pub fn try_rules(&self) -> Result<Vec<String>, TooManyRules> {
        if self.book.overflowed { Err(TooManyRules) } else { Ok(self.rules()) }
    }
}
