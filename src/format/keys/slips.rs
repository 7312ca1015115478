//! Tells a mistyped key of ours from a key of the engine's own, by its name and its value.

use super::expect;
use super::unread::{self, UnreadKey, is_slip};
use crate::engine::{Dialect, Direction, Lexicon, Move, Physics, parse_moves};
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
        ("solution", _) => stored_moves(value).is_ok_and(|moves| !moves.is_empty()),
        ("expect", _) => expect::is_readable(value),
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

/// The moves in the JSON text of a `solution`. An empty value has none.
pub fn stored_moves(json: &str) -> Result<Vec<Move>, String> {
    match Scanner::new(json).root().value {
        Value::String(text) => parse_moves(&text).map_err(|error| error.to_string()),
        Value::Null => Ok(Vec::new()),
        Value::Array if json[1..].trim() == "]" => Ok(Vec::new()),
        other => Err(format!(r#"it is {}, not moves such as "r4u2""#, other.describe())),
    }
}

pub fn is_meaning(name: &str) -> bool {
    matches!(name, "nothing" | "unknown") || Lexicon::stock_word(name).is_some()
}
