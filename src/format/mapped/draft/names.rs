//! Finds the built-in words within a sample's symbols, and from them the patterns of words and objects.

use std::ops::Range;

use super::sample::{Sample, commonest, push_new};
use crate::engine::{Lexicon, Role, word_kind};
use crate::format::mapped::pattern::{Field, Pattern};
use crate::format::mapped::symbols::{Alphabet, SymbolTable, UNNAMED};

/// The role of the built-in word that a symbol names, and where in the symbol that name stands.
pub fn name_in(symbol: &str) -> Option<(Role, Range<usize>)> {
    let bytes = symbol.as_bytes();
    let is_edge = |at: usize| match (bytes.get(at.wrapping_sub(1)), bytes.get(at)) {
        (Some(before), Some(after)) if before.is_ascii_alphabetic() && after.is_ascii_alphabetic() => {
            before.is_ascii_lowercase() && after.is_ascii_uppercase()
                || MARKERS
                    .iter()
                    .any(|marker| symbol[..at].ends_with(marker) || symbol[at..].starts_with(marker))
        }
        _ => symbol.is_char_boundary(at),
    };
    let edges: Vec<usize> = (0..=bytes.len().min(120)).filter(|&at| is_edge(at)).collect();
    let mut named = edges.windows(2).filter(|ends| ends[1] - ends[0] > 1).filter_map(|ends| {
        let word = Lexicon::stock_word(&symbol[ends[0]..ends[1]].to_ascii_uppercase())?;
        Some((word.role, ends[0]..ends[1])).filter(|_| word.role != Role::Letter)
    });
    // TEXT and WORD are words too, but more often they only say that something else is one.
    let is_marker = |range: &Range<usize>| MARKERS.contains(&&*symbol[range.clone()].to_ascii_lowercase());
    named.rfind(|(_, range)| !is_marker(range) || range.len() == symbol.len())
}

const MARKERS: [&str; 5] = ["text", "txt", "word", "noun", "rule"];
const EMPTY_NAMES: [&str; 5] = ["empty", "none", "null", "blank", "nothing"];

/// A symbol with `{name}` for its name.
fn template(symbol: &str, name: &Range<usize>) -> String {
    let (before, after) = (&symbol[..name.start], &symbol[name.end..]);
    format!("{before}{{name}}{after}")
}

pub fn symbols_of(sample: &Sample) -> SymbolTable {
    let mut distinct: Vec<(&str, bool)> =
        sample.symbols.iter().map(|placed| (&*placed.symbol, placed.is_text)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let named = || {
        distinct
            .iter()
            .filter(|(_, is_text)| !is_text)
            .filter_map(|&(symbol, _)| Some((symbol, name_in(symbol)?)))
    };
    let is_marked = |template: &str| {
        let marks = template.replace("{name}", " ").to_lowercase();
        MARKERS.iter().any(|marker| marks.contains(marker))
    };
    let (mut word, mut object, mut bare) = (Vec::new(), Vec::new(), Vec::new());
    for (symbol, (role, name)) in named() {
        match template(symbol, &name) {
            template if template == "{name}" => bare.extend((role != Role::Noun).then_some(symbol)),
            template if role != Role::Noun || is_marked(&template) => push_new(&mut word, template),
            template => push_new(&mut object, template),
        }
    }
    object.retain(|template| !word.contains(template));
    let mut symbols = SymbolTable::default();
    // Where the words have no mark but their letter case, a pattern cannot tell them from objects.
    if word.is_empty() && bare.iter().any(|symbol| !symbol.contains(char::is_lowercase)) {
        let capitals = distinct
            .iter()
            .filter(|(symbol, _)| symbol.len() > 1 && symbol.bytes().all(|byte| byte.is_ascii_uppercase()));
        symbols.legend.extend(capitals.map(|(symbol, _)| (symbol.to_string(), word_kind(symbol))));
    } else {
        word.extend(bare.iter().map(|symbol| symbol.to_string()));
    }
    let parse = |sources: Vec<String>| {
        sources.iter().filter_map(|source| Pattern::parse(source, &[Field::Name]).ok()).collect()
    };
    // The longer a pattern, the less it fits, so it must have the first try.
    word.sort_by_key(|template| (!template.contains("{name}"), std::cmp::Reverse(template.len())));
    object.sort_by_key(|template| std::cmp::Reverse(template.len()));
    (symbols.word, symbols.object) = (parse(word), parse(object));

    let filler = commonest(sample.symbols.iter().map(|placed| &*placed.symbol)).filter(|_| sample.is_grid);
    let has_blanks = distinct.iter().any(|(symbol, _)| symbol.trim().is_empty());
    for (symbol, is_text) in distinct {
        let kind = symbols.meaning(symbol, is_text).kind;
        let is_filler = !has_blanks
            && filler.is_some_and(|(filler, _)| filler == symbol)
            && symbol.chars().all(|c| ".-_0".contains(c));
        if is_filler || EMPTY_NAMES.contains(&&*kind) {
            symbols.legend.insert(symbol.to_owned(), String::new());
        } else if !kind.is_empty() && kind.chars().filter(|c| c.is_alphabetic()).count() < 2 {
            symbols.legend.insert(symbol.to_owned(), UNNAMED.into());
        }
    }
    symbols
}
