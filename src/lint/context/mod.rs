//! What the lints of one level share, worked out once so that they agree on who reports what.

mod doubts;
mod fragments;
mod strangers;

use std::borrow::Cow;
use std::cell::OnceCell;

use foldhash::HashSet;

pub use fragments::{Finishers, Swap, Verdict};
pub use strangers::Cause;

use crate::engine::{
    Board, Effect, Fragment, Implications, Known, Lexicon, ObjectId, Rule, Rulebook, WordId,
};
use crate::format::Notes;
use crate::text::{escape, phrase};
use doubts::Doubts;
use strangers::Kinds;

pub struct Context<'a> {
    pub book: &'a Rulebook,
    pub board: &'a Board,
    pub lexicon: &'a Lexicon,
    pub notes: &'a Notes,
    pub kinds: Kinds,
    pub doubts: Doubts,
    /// Loose words whose x and y look swapped.
    pub swaps: Vec<Swap>,
    /// The fragments worth a finding, each with the one lint that it goes to.
    pub fragments: Vec<(&'a Fragment, Verdict)>,
    implications: OnceCell<Implications<'a>>,
}

impl<'a> Context<'a> {
    /// `is_intended` says whether the author has accepted an unknown object.
    pub fn new(
        book: &'a Rulebook,
        notes: &'a Notes,
        scenery: &HashSet<String>,
        is_intended: &dyn Fn(ObjectId) -> bool,
    ) -> Self {
        let kinds = Kinds::new(book, notes, scenery);
        let mut context = Self {
            book,
            board: &book.board,
            lexicon: &book.lexicon,
            notes,
            doubts: Doubts::new(book, notes, &kinds, is_intended),
            kinds,
            swaps: Vec::new(),
            fragments: Vec::new(),
            implications: OnceCell::new(),
        };
        context.swaps = fragments::swaps(&context);
        context.fragments = fragments::judge(&context);
        context
    }

    /// Nothing on the board is unknown, damaged or missing.
    pub fn is_certain(&self) -> bool {
        !self.doubts.exist()
    }

    /// Whether it is fair to ask that the level can be played, by a lexicon that has `word`.
    pub fn is_puzzle_with(&self, word: Known) -> bool {
        self.is_certain()
            && !self.notes.is_world_map
            && !self.book.tiles.pieces().is_empty()
            && self.lexicon.word_for(word).is_some()
    }

    /// An object's name, ready for a message.
    pub fn name(&self, object: ObjectId) -> Cow<'a, str> {
        escape::name(self.board.name(object))
    }

    pub fn word_name(&self, word: WordId) -> Cow<'a, str> {
        escape::name(self.lexicon.name(word))
    }

    pub fn rule_text(&self, rule: &Rule) -> String {
        phrase::shorten(&escape::plain(&self.book.text(rule)), 100)
    }

    /// A fragment's words, with the middle of a very long one left out.
    pub fn fragment_text(&self, fragment: &Fragment) -> String {
        let names =
            |words: &[WordId]| words.iter().map(|&word| self.word_name(word)).collect::<Vec<_>>().join(" ");
        match &fragment.words[..] {
            words if words.len() > 12 => {
                format!("{} … {}", names(&words[..4]), names(&words[words.len() - 4..]))
            }
            words => names(words),
        }
    }

    /// The words on the board's tiles.
    pub fn words(&self) -> impl Iterator<Item = WordId> {
        self.book.tiles.pieces().iter().map(|piece| piece.word)
    }

    pub fn has_word(&self, known: Known) -> bool {
        self.words().any(|word| self.lexicon.means(word, known))
    }

    /// The words that make something the player.
    pub fn player_words(&self) -> impl Iterator<Item = WordId> {
        self.lexicon.words_with(Effect::Controls)
    }

    /// The rules in effect that say `… IS property`.
    pub fn rules_giving(&self, property: WordId) -> impl Iterator<Item = &'a Rule> {
        self.book.rules.iter().filter(move |rule| {
            let gives = rule.argument.term.word == property && !rule.argument.term.negated;
            gives && rule.cancelled_by.is_none() && self.lexicon.means(rule.verb, Known::Is)
        })
    }

    pub fn implications(&self) -> &Implications<'a> {
        self.implications.get_or_init(|| self.book.implications())
    }
}
