//! Tells a mistyped key of ours from a key of the engine's own, by its name and its value.

use super::unread::{self, UnreadKey, is_slip};
use super::{expect, solution};
use crate::engine::{Dialect, Direction, Expect, Lexicon, Physics};
use crate::format::json::{Key, Scanner, Token, Value};
use crate::text::Span;

/// Notes a key that looks like one of `names`. A key that is two edits away counts only if its value
/// fits, as in `"expected": {"moves": 9}`.
pub fn misspelt(
    scanner: &Scanner,
    key: &Key,
    token: &Token,
    names: impl IntoIterator<Item = &'static str>,
) -> Option<UnreadKey> {
    let name = names.into_iter().find(|name| unread::is_within(2, &key.name, name))?;
    // If the key turns out not to be ours, the caller may still read its value.
    let mut ahead = Scanner::within(scanner.text(), Span::new(token.span.start(), scanner.text().len()));
    let root = ahead.root();
    let value = ahead.skip(&root).of(scanner.text());
    let fits = match (name, token.as_str()) {
        ("solution", _) => solution::parse(value).is_ok_and(|solutions| !solutions.is_empty()),
        ("expect", _) => {
            expect::parse(value).is_some_and(|tables| tables.iter().any(|table| *table != Expect::default()))
        }
        ("physics", Some(text)) => Physics::from_name(text).is_some(),
        ("dialect", Some(text)) => Dialect::from_name(text).is_some(),
        ("facing", Some(text)) => Direction::from_name(text).is_some(),
        ("means", Some(text)) => is_meaning(text),
        ("words", _) => token.value == Value::Array && value.contains("\"role\""),
        ("accepts", _) => value.contains("\"roles\"") || value.contains("\"words\""),
        _ => false,
    };
    // Engines have their own `worlds` and `swords`.
    (fits || name != "words" && is_slip(&key.name, name))
        .then(|| UnreadKey::misspelt(name, key.span, [&key.name, name], fits))
}

pub fn is_meaning(name: &str) -> bool {
    matches!(name, "nothing" | "unknown") || Lexicon::stock_word(name).is_some()
}
