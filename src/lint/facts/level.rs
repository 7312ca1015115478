//! The first stage: a compiled level, and how messages name its parts.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::engine::{
    Board, Cell, Effect, Fragment, Game, Known, Lexicon, ObjectId, Physics, Role, Rule, Rulebook, Wants,
    WordId,
};
use crate::format::{Notes, SourceMap};
use crate::replay::{Narrator, rule_text};
use crate::settings::Puzzle;
use crate::text::{escape, phrase};

#[derive(Clone, Copy)]
pub struct LevelView<'a> {
    pub book: &'a Rulebook,
    pub board: &'a Board,
    pub lexicon: &'a Lexicon,
    pub notes: &'a Notes,
    pub map: &'a SourceMap,
    pub puzzle: &'a Puzzle,
}

impl<'a> LevelView<'a> {
    pub fn new(book: &'a Rulebook, notes: &'a Notes, map: &'a SourceMap, puzzle: &'a Puzzle) -> Self {
        Self { book, board: &book.board, lexicon: &book.lexicon, notes, map, puzzle }
    }

    /// The board with its level icons, which play takes for objects.
    pub fn board_to_play(&self) -> Cow<'a, Board> {
        let mut board = Cow::Borrowed(self.board);
        for &(cell, facing) in &self.notes.icons {
            let icon = board.to_mut().place("level", cell);
            board.to_mut().turn(icon, facing);
        }
        board
    }

    /// None for a level that is not to be played.
    pub fn game(&self) -> Option<Game> {
        let physics = self.puzzle.physics;
        (physics != Physics::None).then(|| Game::new(&self.board_to_play(), &self.book.lexicon, physics))
    }

    pub fn narrator(&self) -> Narrator<'a> {
        Narrator { notes: self.notes, start: self.board }
    }

    /// A tile in the file's own coordinates. Use it for every tile in a message, since some files count y
    /// from the bottom.
    pub fn tile(&self, cell: Cell) -> Cell {
        self.narrator().tile(cell)
    }

    pub fn tile_of(&self, object: ObjectId) -> Cell {
        self.tile(self.board.cell(object))
    }

    /// Where something would be with its x and y swapped in the file.
    pub fn swapped(&self, cell: Cell) -> Cell {
        self.tile(self.tile(cell).swapped())
    }

    /// Whether an object that is WORD takes part in a sentence.
    pub fn has_spelling_objects(&self) -> bool {
        self.book.word_objects.iter().any(|&object| !self.book.is_loose(object))
    }

    /// Whether a word of the project's own `means` a built-in one.
    pub fn is_alias(&self, word: WordId) -> bool {
        self.lexicon.known(word).is_some_and(|known| known.name() != self.lexicon.name(word))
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
        rule_text(self.book, rule)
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

    /// Whether the board's letters could spell a word. Play can copy a letter, so
    /// one of each is enough.
    fn can_spell(&self, word: WordId) -> bool {
        let (lexicon, name) = (self.lexicon, self.lexicon.name(word));
        let letters: HashSet<&str> = self
            .words()
            .filter(|&tile| lexicon.role(tile) == Role::Letter)
            .map(|tile| lexicon.name(tile))
            .collect();
        // A letter tile may hold several letters, as AB does.
        let mut is_reached = vec![false; name.len() + 1];
        is_reached[0] = true;
        for (start, _) in name.char_indices() {
            for letter in letters.iter().filter(|letter| name[start..].starts_with(**letter)) {
                is_reached[start + letter.len()] |= is_reached[start];
            }
        }
        is_reached[name.len()]
    }

    /// Whether a word for which `is_wanted` holds is on a tile, or could be spelled.
    pub fn can_spell_any(&self, is_wanted: impl Fn(WordId) -> bool) -> bool {
        let has_letters = || self.words().any(|tile| self.lexicon.role(tile) == Role::Letter);
        self.words().any(&is_wanted)
            || has_letters() && self.lexicon.words().any(|word| is_wanted(word) && self.can_spell(word))
    }

    /// The words that make something the player.
    pub fn player_words(&self) -> impl Iterator<Item = WordId> {
        self.lexicon.words_with(Effect::Controls)
    }

    /// The rules in effect that say `… IS property`.
    pub fn rules_giving(&self, property: WordId) -> impl Iterator<Item = &'a Rule> {
        let meaning = self.lexicon.known(property);
        self.book.rules.iter().filter(move |rule| {
            let gives = self.lexicon.known(rule.argument.term.word) == meaning && !rule.argument.term.negated;
            gives && rule.cancelled_by.is_none() && self.lexicon.means(rule.verb, Known::Is)
        })
    }
}
