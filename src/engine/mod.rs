//! Turns a board into rules, and plays it. Knows nothing of files or of positions in them.
//!
//! Start at `reading::read`. It takes a board from `model`, finds its sentences with `grammar`, and gets
//! their rules from `meaning`. `play` plays one turn, `reach` bounds what a player can ever do, and `search`
//! looks for wins. `harness` is the library's public API.

mod grammar;
pub mod harness;
mod meaning;
mod model;
mod play;
mod reach;
mod reading;
pub mod search;

pub use grammar::{Condition, Flaw, Fragment, Gap, MAX_PICKS, Piece, Rule, Sentence, Term, Wants};
pub use meaning::{Effect, FirstWait, Implications, Rulebook, TrialRule, Trials};
#[cfg(any(test, fuzzing))]
pub use model::MovesError;
pub use model::{
    Accepts, Axis, Board, Cell, Dialect, Direction, Expect, KindId, Known, Lexicon, MAX_MOVES, Move,
    ObjectId, OneOrMany, Physics, Role, Word, WordId, accepts_of, parse_moves, word_kind, word_name,
    write_moves,
};
pub use play::{Actor, Collapse, Event, Game, Outcome};
pub use reach::{Bounds, Glance, NoWin, Reach};
pub use reading::read;
