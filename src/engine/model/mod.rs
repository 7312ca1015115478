//! The engine's plain data: boards, moves and words, before any sentence is read.
//!
//! Start at `board`. A `word` is one entry of a word list, a `lexicon` holds all the words of a level, and
//! `known` names those that have a meaning to the engine.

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
pub use puzzle::{Expect, OneOrMany, Physics};
pub use tile_set::TileSet;
pub use trie::Trie;
pub use word::{Accepts, Dialect, Role, Word};
