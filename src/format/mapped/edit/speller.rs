//! Finds the symbol for a kind: one that the file uses, or else one that the table would read as it.

use foldhash::HashMap;

use crate::engine::{Direction, word_name};
use crate::format::edit::{ObjectState, Refusal};
use crate::format::mapped::symbols::{Alphabet, in_case_of};
use crate::text::escape;

/// The symbols that a level uses.
#[derive(Debug, Default)]
pub struct Usage {
    by_kind: HashMap<String, Vec<String>>,
    /// The first few for objects, and for words.
    models: [Vec<String>; 2],
}

impl Usage {
    pub fn add(&mut self, kind: &str, symbol: &str) {
        if !self
            .by_kind
            .get(kind)
            .is_some_and(|symbols| symbols.len() == 8 || symbols.iter().any(|known| known == symbol))
        {
            self.by_kind.entry(kind.to_owned()).or_default().push(symbol.to_owned());
            let models = &mut self.models[usize::from(word_name(kind).is_some())];
            models.extend((models.len() < 64).then(|| symbol.to_owned()));
        }
    }
}

/// The requirements on a symbol.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub kind: &'a str,
    /// None if the facing is written outside the symbol.
    pub facing: Option<Direction>,
    /// It will stand where only words do.
    pub is_text: bool,
}

#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub alphabet: &'a dyn Alphabet,
    pub usage: &'a Usage,
}

impl Speller<'_> {
    /// `fits` says whether the file has room for a symbol, as a grid of characters has only for one.
    /// `old` is the symbol that is replaced, with its object.
    pub fn symbol(
        self,
        wanted: Wanted,
        old: Option<(&str, ObjectState)>,
        fits: &dyn Fn(&str) -> bool,
    ) -> Result<String, Refusal> {
        let Wanted { kind, facing, is_text } = wanted;
        let models = &self.usage.models[usize::from(word_name(kind).is_some())];
        let mut symbols = self.usage.by_kind.get(kind).cloned().unwrap_or_default();
        symbols.extend(self.alphabet.guesses(kind, facing.unwrap_or_default(), is_text, models));
        symbols.extend(old.and_then(|(symbol, old)| renamed(symbol, old.kind, kind)));
        symbols.retain(|symbol| fits(symbol) && self.alphabet.meaning(symbol, is_text).kind == kind);
        let name = escape::name(word_name(kind).unwrap_or(kind));
        if symbols.is_empty() {
            return Err(format!(
                "This format has no symbol for {name}. Add one to the `legend` of its table."
            ));
        }
        let found =
            symbols.into_iter().find(|symbol| facing.is_none_or(|facing| self.facing(symbol) == facing));
        found.ok_or_else(|| {
            format!("This format cannot say that {name} faces {}.", facing.unwrap_or_default().name())
        })
    }

    pub fn facing(self, symbol: &str) -> Direction {
        let said = self.alphabet.meaning(symbol, false).facing;
        said.and_then(|facing| self.alphabet.direction(&facing)).unwrap_or_default()
    }
}

/// A symbol with one name in it changed for another, and all else kept.
fn renamed(symbol: &str, old_kind: &str, kind: &str) -> Option<String> {
    let [old, new] = [old_kind, kind].map(|kind| word_name(kind).unwrap_or(kind));
    let start = symbol.to_ascii_lowercase().rfind(&old.to_ascii_lowercase())?;
    let end = start + old.len();
    Some([&symbol[..start], &in_case_of(new, &symbol[start..end]), &symbol[end..]].concat())
}
