//! What a board spells, the objects that are WORD included.

use std::sync::Arc;

use super::meaning::Rulebook;
use super::model::{Board, Known, Lexicon, ObjectId, Physics};
use super::play::{Game, word_objects_at_start};

/// Reads a level as it starts. Only the game's physics has WORD.
pub fn read(board: Board, lexicon: Arc<Lexicon>, physics: Physics) -> Rulebook {
    let book = Rulebook::compile(board, lexicon);
    let gives_word = book.rules.iter().any(|rule| book.lexicon.means(rule.argument.term.word, Known::Word));
    if !gives_word || physics != Physics::Game {
        return book;
    }
    let objects = word_objects_at_start(&book.board, &book.lexicon);
    with_word_objects(book, objects)
}

impl Game {
    /// The board as it stands, with its sentences.
    pub fn rulebook(&self) -> Rulebook {
        with_word_objects(Rulebook::compile(self.board(), self.lexicon().clone()), self.word_objects())
    }
}

/// An object counts as a word only where it is in a sentence, so that a wall that is WORD is not
/// a hundred loose words.
fn with_word_objects(book: Rulebook, objects: Vec<ObjectId>) -> Rulebook {
    if objects.is_empty() {
        return book;
    }
    let trial = Rulebook::with_objects(book.board, book.lexicon, objects.clone());
    let serving = objects.iter().copied().filter(|&object| !trial.is_loose(object)).collect();
    let rules = trial.rule_texts();
    let mut book = Rulebook::with_objects(trial.board, trial.lexicon, serving);
    // An object in no sentence can still matter: stacked on a NOT, it lets the line be read without the NOT.
    if book.rule_texts() != rules {
        book = Rulebook::with_objects(book.board, book.lexicon, objects.clone());
    }
    book.word_objects = objects;
    book
}
