//! Boards and words, before anything is read off them.

mod board;
mod cell;
mod known;
mod lexicon;
mod trie;
mod word;

pub use board::{Board, KindId, ObjectId, word_kind, word_name};
pub use cell::{Axis, Cell, Direction};
pub use known::Known;
pub use lexicon::{Lexicon, WordId, accepts_of};
pub use trie::Trie;
pub use word::{Accepts, Dialect, Role, Word};
