//! Boards and words, before anything is read off them.

mod board;
mod cell;
mod known;
mod lexicon;
mod moves;
mod puzzle;
mod tile_set;
mod trie;
mod word;

pub use board::{Board, KindId, ObjectId, word_kind, word_name};
pub use cell::{Axis, Cell, Direction};
pub use known::{Known, WordSet};
pub use lexicon::{Lexicon, WordId, accepts_of};
#[cfg(any(test, fuzzing))]
pub use moves::MovesError;
pub use moves::{MAX_MOVES, Move, parse_moves, write_moves};
pub use puzzle::{Expect, Physics};
pub use tile_set::TileSet;
pub use trie::Trie;
pub use word::{Accepts, Dialect, Role, Word};
