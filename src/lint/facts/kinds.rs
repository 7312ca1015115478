//! Sorts a board's kinds into known and unknown, and guesses what each unknown one was meant to be.

use foldhash::HashSet;

use super::level::LevelView;
use crate::engine::{Board, KindId, Lexicon, ObjectId, Role, WordId, word_kind, word_name};
use crate::text::{escape, suggest};

/// Each guess compares a name with the whole lexicon, so only this many kinds get one.
const MAX_GUESSES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misspelling {
    LetterCase,
    Spaces,
    Typo,
    /// A word that only the `game` dialect reads.
    OtherDialect(Role),
    /// A word without its `text:`, or with another prefix.
    Prefix,
    Unknown,
}

/// A kind that the lexicon does not know.
#[derive(Debug)]
pub struct UnknownKind {
    pub is_text: bool,
    pub cause: Misspelling,
    /// The words that it may stand for, likeliest first.
    pub words: Vec<WordId>,
    /// The nouns whose object it may stand for.
    pub objects: Vec<WordId>,
}

pub struct Kinds {
    unknown: Vec<(KindId, UnknownKind)>,
    /// The nouns that name an object of the level.
    pub present_nouns: Vec<WordId>,
    /// By kind, the noun that names it.
    pub nouns: Vec<Option<WordId>>,
}

impl Kinds {
    pub fn new(level: LevelView, scenery: &HashSet<String>) -> Self {
        let LevelView { book, lexicon, notes, .. } = level;
        let mut kinds = Self {
            unknown: Vec::new(),
            present_nouns: Vec::new(),
            nouns: vec![None; book.board.kinds().count()],
        };
        for (id, kind) in book.board.kinds() {
            if book.tiles.word_of_kind(id).is_some() {
                continue;
            }
            let may_guess = kinds.unknown.len() < MAX_GUESSES;
            if let Some(name) = word_name(kind) {
                kinds.unknown.push((id, unknown_word(lexicon, name, may_guess)));
            } else if let Some(noun) = lexicon.noun_for(kind) {
                kinds.present_nouns.push(noun);
                kinds.nouns[id.index()] = Some(noun);
            } else if !notes.traits.declares_objects && !scenery.contains(kind) {
                kinds.unknown.push((id, unknown_object(lexicon, kind, may_guess)));
            }
        }
        kinds.present_nouns.sort_unstable();
        kinds
    }

    pub fn is_present(&self, noun: WordId) -> bool {
        self.present_nouns.binary_search(&noun).is_ok()
    }

    /// Every object of an unknown kind.
    pub fn unknown_objects<'s>(
        &'s self,
        board: &'s Board,
    ) -> impl Iterator<Item = (ObjectId, &'s UnknownKind)> {
        let objects = board.objects().take(if self.unknown.is_empty() { 0 } else { usize::MAX });
        objects.filter_map(|object| {
            let index = self.unknown.binary_search_by_key(&board.kind_id(object), |(id, _)| *id).ok()?;
            Some((object, &self.unknown[index].1))
        })
    }
}

fn without_spaces(name: &str) -> String {
    name.trim_matches(|c: char| c.is_whitespace() || escape::is_unprintable(c)).to_owned()
}

fn in_any_case(lexicon: &Lexicon, name: &str) -> Option<WordId> {
    lexicon
        .get(name)
        .or_else(|| lexicon.get(&name.to_uppercase()))
        .or_else(|| lexicon.get(&name.to_lowercase()))
}

fn nearest(lexicon: &Lexicon, name: &str, fits: impl Fn(Role) -> bool) -> Vec<WordId> {
    let names = lexicon.words().filter(|&word| fits(lexicon.role(word))).map(|word| lexicon.name(word));
    suggest::nearest(name, names).into_iter().filter_map(|name| lexicon.get(name)).take(8).collect()
}

/// What follows a prefix such as `text_` or `Text:`.
fn after_prefix(kind: &str) -> Option<&str> {
    let (prefix, name) = kind.split_once([':', '_', '-', '.', ' ', ';', '/'])?;
    let is_text = |prefix: &str| !suggest::nearest(prefix, ["text", "word"]).is_empty();
    is_text(prefix).then(|| name.trim_start_matches([':', ' ']))
}

fn unknown_word(lexicon: &Lexicon, name: &str, may_guess: bool) -> UnknownKind {
    let bare = without_spaces(name);
    let (cause, words) = if let Some(word) = in_any_case(lexicon, &bare) {
        (if bare == name { Misspelling::LetterCase } else { Misspelling::Spaces }, vec![word])
    } else if let Some(role) =
        lexicon.foreign_role(&bare).or_else(|| lexicon.foreign_role(&bare.to_uppercase()))
    {
        (Misspelling::OtherDialect(role), Vec::new())
    } else if let Some(word) = after_prefix(&bare).and_then(|name| in_any_case(lexicon, name)) {
        (Misspelling::Typo, vec![word])
    } else {
        let words = if may_guess { nearest(lexicon, &bare, |role| role != Role::Letter) } else { Vec::new() };
        (if words.is_empty() { Misspelling::Unknown } else { Misspelling::Typo }, words)
    };
    UnknownKind { is_text: true, cause, words, objects: Vec::new() }
}

fn unknown_object(lexicon: &Lexicon, kind: &str, may_guess: bool) -> UnknownKind {
    let bare = without_spaces(kind);
    let guess = |cause, words, objects| UnknownKind { is_text: false, cause, words, objects };
    let guesses = |name: &str, fits: fn(Role) -> bool| {
        if may_guess { nearest(lexicon, name, fits) } else { Vec::new() }
    };
    if let Some(noun) = lexicon.noun_for(&bare.to_lowercase()) {
        return match lexicon.get(&bare).filter(|_| bare != bare.to_lowercase()) {
            Some(word) => guess(Misspelling::Prefix, vec![word], vec![noun]),
            None => guess(
                if bare == kind { Misspelling::LetterCase } else { Misspelling::Spaces },
                Vec::new(),
                vec![noun],
            ),
        };
    }
    let prefixed = after_prefix(&bare);
    if let Some(word) = in_any_case(lexicon, prefixed.unwrap_or(&bare)) {
        let only_case = word_kind(lexicon.name(word)).eq_ignore_ascii_case(&bare);
        return guess(
            if only_case { Misspelling::LetterCase } else { Misspelling::Prefix },
            vec![word],
            Vec::new(),
        );
    }
    let (words, objects) = if prefixed.is_some() || bare != bare.to_lowercase() && bare == bare.to_uppercase()
    {
        (guesses(prefixed.unwrap_or(&bare), |role| role != Role::Letter), Vec::new())
    } else {
        (Vec::new(), guesses(&bare, |role| role == Role::Noun))
    };
    guess(
        if words.is_empty() && objects.is_empty() { Misspelling::Unknown } else { Misspelling::Typo },
        words,
        objects,
    )
}
