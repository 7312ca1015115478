//! Turns a board into rules. Knows nothing of files or of positions in them.

mod grammar;
mod harness;
mod meaning;
mod model;

pub use grammar::{Flaw, Fragment, Gap, MAX_PICKS, Piece, Rule, Sentence, Term, Wants};
pub use harness::{Baba, Level, Object, TooManyRules, new_baba};
pub use meaning::{Effect, Implications, Rulebook, TrialRule, Trials};
pub use model::{
    Expect, MAX_MOVES, Move, MovesError, Physics, parse_moves, write_moves, Accepts, Axis, Board, Cell, Dialect, Direction, KindId, Known, Lexicon, ObjectId, Role, Word, WordId,
    accepts_of, word_kind, word_name,
};
