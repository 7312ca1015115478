//! Reads lines of words. This folder is the only code that knows what a sentence is.
//!
//! `automaton` says what one more word does to a reading. `graph` runs that over every choice of
//! words in a line at once, so stacks cost their sum and not their product. `sentences` and
//! `fragments` then read what succeeded and what failed off that graph.

mod automaton;
mod budget;
mod fragments;
mod graph;
mod lexer;
mod parser;
mod places;
mod possible;
mod rule;
mod sentences;
mod speller;
mod tiles;
mod token;

pub use budget::{Exhausted, ParseBudget};
pub use fragments::{Flaw, Fragment, Gap, Wants};
pub use parser::Parser;
pub use possible::{Placement, PossibleRule, PossibleRules, add_possible_rules};
pub use rule::{Claim, Condition, Conditions, Rule, Sentence, Term};
pub use tiles::{MAX_PICKS, OverstackedLine, WordTiles};
pub use token::Piece;
