//! Tells the edits that change a puzzle from those that do not.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::analysis::CompiledLevel;

/// A hash of all that a search of a level depends on. A result is kept under it, and so outlives
/// an edit to the layout, to another level of a set, or to settings that do not affect play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct PuzzleId(u64);

impl PuzzleId {
    pub fn of(level: &CompiledLevel) -> Self {
        let mut hasher = DefaultHasher::new();
        (Self::of_board(level), format!("{:?}", level.puzzle)).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Leaves out the level's solutions and `expect`.
    pub fn of_board(level: &CompiledLevel) -> Self {
        let (board, notes, mut hasher) = (level.board_to_play(), &level.notes, DefaultHasher::new());
        let rest = format!("{:?}", (notes.dialect, &notes.words, notes.links.len(), notes.is_y_up));
        (board.width, board.height, level.puzzle.physics, rest).hash(&mut hasher);
        let lexicon = &level.book.lexicon;
        lexicon.dialect().hash(&mut hasher);
        for word in lexicon.words() {
            let accepted = (lexicon.accepted_roles(word), BTreeSet::from_iter(lexicon.accepted_words(word)));
            (lexicon.name(word), lexicon.role(word), lexicon.known(word), accepted).hash(&mut hasher);
        }
        for object in board.objects() {
            (board.kind(object), board.cell(object), board.facing(object)).hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

/// For a client, whose numbers may be too short to hold one.
impl fmt::Display for PuzzleId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:x}", self.0)
    }
}
