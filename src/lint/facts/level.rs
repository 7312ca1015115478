//! The first stage: a compiled level, and how messages name its parts.

use std::borrow::Cow;

use crate::engine::{Board, Effect, Fragment, Known, Lexicon, ObjectId, Rule, Rulebook, Wants, WordId};
use crate::format::Notes;
use crate::text::{escape, phrase};

#[derive(Clone, Copy)]
pub struct LevelView<'a> {
    pub book: &'a Rulebook,
    pub board: &'a Board,
    pub lexicon: &'a Lexicon,
    pub notes: &'a Notes,
}

impl<'a> LevelView<'a> {
    pub fn new(book: &'a Rulebook, notes: &'a Notes) -> Self {
        Self { book, board: &book.board, lexicon: &book.lexicon, notes }
    }

    /// An object's name, ready for a message.
    pub fn name(&self, object: ObjectId) -> Cow<'a, str> {
        escape::name(self.board.name(object))
    }

    /// `A, B or C`, with `rest` in place of those past `most`.
    pub fn either_of(&self, objects: &[ObjectId], most: usize, rest: &'static str) -> String {
        let mut names: Vec<_> = objects.iter().take(most).map(|&object| self.name(object)).collect();
        names.extend((objects.len() > most).then_some(rest.into()));
        phrase::list(&names, "or")
    }

    /// `a property or a noun`.
    pub fn wanted(&self, wants: Wants) -> String {
        let roles: Vec<_> = wants.roles(self.lexicon).iter().rev().map(|role| role.described()).collect();
        if roles.is_empty() { "a word that it takes".into() } else { phrase::list(&roles, "or") }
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
}
