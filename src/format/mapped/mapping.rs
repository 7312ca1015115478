//! A `[[format]]` table, checked and ready to read files with.

use std::sync::Mutex;

use super::path::{JsonPath, Paths};
use super::pattern::{Captures, Pattern};
use super::symbols::Alphabet;

#[derive(Debug)]
pub struct Mapping {
    pub alphabet: Box<dyn Alphabet>,
    pub is_y_up: bool,
    pub shape: FileShape,
}

#[derive(Debug)]
pub enum FileShape {
    Lines(Framing, ObjectLines),
    Grid(Framing, Grid),
    Json(Tree),
}

/// The lines around the objects of a text: comments, level titles and headers.
#[derive(Debug, Default)]
pub struct Framing {
    pub ignore: Vec<Pattern>,
    pub start: Vec<Pattern>,
    /// For each leading line, the patterns that it may fit.
    pub header: Vec<Vec<Pattern>>,
    /// A line of blanks may be a row, as in a grid.
    pub has_blank_rows: bool,
    /// The ASCII character between fields, if the file holds separated values.
    pub delimiter: Option<u8>,
}

#[derive(Debug)]
pub struct ObjectLines {
    pub patterns: Vec<Pattern>,
    /// A reader takes one of these for a file and then puts it back, so that threads share none.
    pub caches: Mutex<Vec<MatchCache>>,
}

/// How lines have matched, by the line with its digits set to 0. Spans count from the start of the line.
pub type MatchCache = foldhash::HashMap<Box<[u8]>, Option<Captures>>;

#[derive(Debug)]
pub struct Grid {
    pub separator: Separator,
    pub layers: usize,
}

#[derive(Debug, PartialEq)]
pub enum Separator {
    /// A character is a tile.
    Nothing,
    /// With the character that joins a stack, if any does.
    Blanks(Option<char>),
    /// Blanks separate the things on a tile. A field may be in a spreadsheet's quotes, unless a symbol starts with one.
    Text { text: String, has_quotes: bool },
}

#[derive(Debug)]
pub struct Tree {
    /// From the top of the file. Empty where that is the one level.
    pub levels: Paths<()>,
    /// From the top of a level.
    pub level: Paths<LevelPart>,
    /// From an entry.
    pub entry: Paths<EntryPart>,
    /// The table names the key of a facing, and does not just leave it at the default.
    pub names_facing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelPart {
    Width,
    Height,
    Solution,
    Name,
    Words,
    Objects,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryPart {
    X,
    Y,
    Kind,
    Facing,
}

impl Tree {
    /// The paths that lead to entries.
    pub fn lists(&self) -> impl Iterator<Item = &JsonPath> {
        self.level.0.iter().filter(|(part, _)| part.is_entry()).map(|(_, path)| path)
    }
}

impl LevelPart {
    pub fn is_entry(self) -> bool {
        matches!(self, LevelPart::Words | LevelPart::Objects)
    }
}
