//! Turns a board into rules. Knows nothing of files or of positions in them.

mod board;
mod budget;
mod cancel;
mod harness;
mod lexer;
mod lexicon;
mod parser;
mod rule;
mod rulebook;
mod speller;
#[cfg(test)]
mod tests;
mod trial;
mod word;

pub use board::{Axis, Board, Cell, KindId, ObjectId, word_kind, word_name};
pub use cancel::Implications;
pub use harness::{Baba, Level, Object, TooManyRules, new_baba};
pub use lexer::{MAX_PICKS, Piece};
pub use lexicon::{Lexicon, WordId, accepts_of};
pub use parser::{Flaw, Fragment, Gap, Wants};
pub use rule::{Rule, Sentence, Term};
pub use rulebook::Rulebook;
pub use trial::{TrialRule, Trials};
pub use word::{Accepts, Dialect, Role, Word};
