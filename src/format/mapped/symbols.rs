//! What the symbols of a file stand for, and which symbol would stand for a kind.

use std::fmt::Debug;

use compact_str::{CompactString, format_compact};
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::pattern::{self, Field, Pattern};
use crate::engine::{Direction, Lexicon, Role, Word, word_name};

/// What a drafted legend gives a symbol that only the author can name.
pub const UNNAMED: &str = "?";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SymbolMeaning {
    /// Empty for a symbol that is nothing.
    pub kind: CompactString,
    /// The part of the symbol that gives a facing.
    pub facing: Option<CompactString>,
    /// The table has a legend, and neither it nor a pattern names the symbol.
    pub is_unlisted: bool,
}

pub trait Alphabet: Debug + Send + Sync {
    /// `is_text` is set for a symbol under a `text` path, which is always a word.
    fn meaning(&self, symbol: &str, is_text: bool) -> SymbolMeaning;

    /// Whether a symbol is surely one of the format's, and not a word of a note.
    fn knows(&self, _symbol: &str) -> bool {
        true
    }

    /// Whether empty tiles have a visible symbol, such as `.`, and blanks have no entry of their own.
    fn has_visible_empty_tile(&self) -> bool {
        true
    }

    fn direction(&self, symbol: &str) -> Option<Direction>;

    fn facing_symbol(&self, facing: Direction) -> String;

    /// Symbols that may stand for a kind, the likeliest first. An empty kind is nothing.
    /// `models` are symbols of the file, whose letter case they follow.
    fn guesses(&self, kind: &str, facing: Direction, is_text: bool, models: &[String]) -> Vec<String>;
}

/// The symbols of a `[[format]]` table.
#[derive(Debug, Default)]
pub struct SymbolTable {
    pub legend: IndexMap<String, String, RandomState>,
    pub word: Vec<Pattern>,
    /// Empty where a symbol is its own name.
    pub object: Vec<Pattern>,
    pub facings: Vec<(String, Direction)>,
}

impl Alphabet for SymbolTable {
    fn meaning(&self, symbol: &str, is_text: bool) -> SymbolMeaning {
        let trimmed = symbol.trim();
        if let Some(kind) = self.legend.get(symbol).or_else(|| self.legend.get(trimmed)) {
            let is_unlisted = kind == UNNAMED;
            let kind = if is_unlisted { format_compact!("{UNNAMED}{trimmed}") } else { kind.into() };
            return SymbolMeaning { kind, facing: None, is_unlisted };
        }
        let word = pattern::fit(&self.word, trimmed);
        let is_word = is_text || word.is_some();
        let captures = if is_word { word } else { pattern::fit(&self.object, trimmed) };
        let part = |field| Some(captures?.get(field)?.of(trimmed));
        let name = part(Field::Name).unwrap_or(trimmed);
        let kind = match () {
            _ if trimmed.is_empty() => CompactString::default(),
            _ if is_word => format_compact!("text:{}", CompactString::from_str_to_uppercase(name)),
            _ if captures.is_some() || self.object.is_empty() => CompactString::from_str_to_lowercase(name),
            _ => trimmed.into(),
        };
        let is_unlisted = !is_word && captures.is_none() && !self.legend.is_empty();
        SymbolMeaning { kind, facing: part(Field::Facing).map(Into::into), is_unlisted }
    }

    fn knows(&self, symbol: &str) -> bool {
        let kind = self.meaning(symbol, false).kind;
        let is_noun = |word: &Word| word.role == Role::Noun;
        self.legend.contains_key(symbol)
            || word_name(&kind).is_some()
            || Lexicon::stock_word(&kind.to_uppercase()).is_some_and(is_noun)
    }

    fn has_visible_empty_tile(&self) -> bool {
        self.legend.values().any(String::is_empty)
            && self.legend.keys().all(|symbol| !symbol.trim().is_empty())
    }

    fn direction(&self, symbol: &str) -> Option<Direction> {
        let listed = self.facings.iter().find(|(listed, _)| listed == symbol);
        listed.map(|&(_, facing)| facing).or_else(|| Direction::from_name(symbol))
    }

    fn facing_symbol(&self, facing: Direction) -> String {
        let listed = self.facings.iter().find(|(_, listed)| *listed == facing);
        listed.map_or(facing.name(), |(symbol, _)| symbol).to_owned()
    }

    fn guesses(&self, kind: &str, facing: Direction, is_text: bool, models: &[String]) -> Vec<String> {
        let listed = self.legend.iter().filter(|(_, listed)| *listed == kind);
        let mut guesses: Vec<String> = listed.map(|(symbol, _)| symbol.clone()).collect();
        let (name, patterns) = word_name(kind).map_or((kind, &self.object), |name| (name, &self.word));
        let mut models = models.iter().filter(|model| !self.legend.contains_key(*model));
        let found =
            models.clone().find_map(|model| Some(pattern::fit(patterns, model)?.get(Field::Name)?.of(model)));
        let bare_model = models.next().filter(|_| is_text || patterns.is_empty()).map(String::as_str);
        let name = in_case_of(name, found.or(bare_model).unwrap_or_default());
        if name.is_empty() {
            return guesses;
        }
        let value =
            |field| Some(if field == Field::Name { name.clone() } else { self.facing_symbol(facing) });
        // A table lists a bare `is` because its files never say `text_is`.
        let (named, bare): (Vec<_>, Vec<_>) = patterns.iter().partition(|pattern| pattern.has(Field::Name));
        guesses.extend(bare.iter().filter_map(|pattern| pattern.write(&value)));
        guesses.extend(is_text.then(|| name.clone()).filter(|_| found.is_none()));
        guesses.extend(
            named.iter().filter(|pattern| !pattern.hides_text()).filter_map(|pattern| pattern.write(&value)),
        );
        guesses.extend(patterns.is_empty().then_some(name));
        guesses
    }
}

/// `name` in capitals, with a capital first, or in small letters, as `model` is.
pub fn in_case_of(name: &str, model: &str) -> String {
    let small = name.to_lowercase();
    match (model.starts_with(char::is_uppercase), model.contains(char::is_lowercase)) {
        (false, _) => small,
        (true, false) => name.to_uppercase(),
        (true, true) => {
            small.chars().take(1).flat_map(char::to_uppercase).chain(small.chars().skip(1)).collect()
        }
    }
}
