//! Reads files with one object a line.

use std::borrow::Cow;
use std::sync::PoisonError;

use super::builder::{LevelBuilder, Symbol, number};
use super::frame;
use super::mapping::{Framing, Mapping, MatchCache, ObjectLines};
use super::pattern::{self, Captures, Field, Pattern};
use super::spreadsheet;
use crate::engine::Cell;
use crate::format::{Document, ObjectSpans};
use crate::text::{Edit, Span};

const MAX_CACHED_LINES: usize = 4096;
const MAX_CACHED_BYTES: usize = 256;

pub fn read(mapping: &Mapping, frame: &Framing, layout: &ObjectLines, text: &str) -> Document {
    let (patterns, caches) =
        (&layout.patterns, || layout.caches.lock().unwrap_or_else(PoisonError::into_inner));
    let mut matcher = LineMatcher {
        patterns,
        delimiter: frame.delimiter,
        cache: caches().pop().unwrap_or_default(),
        key: Vec::new(),
        is_cacheable: !patterns.iter().any(Pattern::has_digit),
    };
    let document = frame::read(mapping, frame, text, true, &mut |body, level| {
        for line in body {
            match matcher.fit(text, line.trimmed) {
                Some(captures) => {
                    match swallowed_text(mapping, &mut matcher, text, line.trimmed, &captures) {
                        Some(span) => level.lose(span, "a line holds one object, so this is not read".into()),
                        None => place(level, text, line.trimmed, &captures),
                    }
                }
                None if spreadsheet::is_padding(line.trimmed.of(text)) => {}
                None => level.lose(line.trimmed, mismatch(patterns, line.trimmed.of(text))),
            }
            if level.is_over() {
                break;
            }
        }
    });
    caches().push(matcher.cache);
    document
}

/// Caches matches. Most lines differ from an earlier one only in their digits, and so match the same way.
struct LineMatcher<'a> {
    patterns: &'a [Pattern],
    delimiter: Option<u8>,
    cache: MatchCache,
    key: Vec<u8>,
    is_cacheable: bool,
}

impl LineMatcher<'_> {
    fn fit(&mut self, text: &str, line: Span) -> Option<Captures> {
        let typed = line.of(text);
        self.key.clear();
        self.key.extend_from_slice(typed.as_bytes());
        let before_fraction = self.key.iter_mut().take_while(|byte| **byte != b'.');
        before_fraction.filter(|byte| byte.is_ascii_digit()).for_each(|digit| *digit = b'0');
        let captures = self.cache.get(&self.key[..]).copied().unwrap_or_else(|| {
            let captures = spreadsheet::fit(self.patterns, self.delimiter, typed, Span::new(0, typed.len()));
            if self.is_cacheable && self.cache.len() < MAX_CACHED_LINES && typed.len() <= MAX_CACHED_BYTES {
                self.cache.insert(self.key[..].into(), captures);
            }
            captures
        });
        Some(captures?.map(|span| span.shifted(line.start())))
    }
}

/// More fields or a second object, which a `{facing}` or a final `*` has matched as mere text.
#[inline]
fn swallowed_text(
    mapping: &Mapping,
    matcher: &mut LineMatcher,
    text: &str,
    line: Span,
    captures: &Captures,
) -> Option<Span> {
    let is_gap = |c: char| c.is_whitespace() || spreadsheet::SEPARATORS.contains(&c);
    if let Some(span) = captures.get(Field::Facing)
        && let facing = span.of(text).trim()
        && facing.contains(is_gap)
        && mapping.alphabet.direction(facing).is_none()
    {
        return Some(span);
    }
    let rest = text.get(captures.end()..line.end())?.trim_start_matches(is_gap);
    if !rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    let rest = Span::new(line.end() - rest.len(), line.end());
    let (symbol, _) = symbol(text, &matcher.fit(text, rest)?);
    let name = symbol.rsplit(is_gap).next()?;
    (name.contains(char::is_alphabetic) && mapping.alphabet.knows(name)).then_some(rest)
}

/// Why a line fits no pattern.
fn mismatch(patterns: &[Pattern], line: &str) -> String {
    if pattern::fit(patterns, &line.replace('.', "")).is_some() {
        return "a coordinate must be a whole number".into();
    }
    let expected = frame::shown(patterns);
    let cause = spreadsheet::other_separator(line, &expected).unwrap_or_default();
    format!("an object's line must be like {expected}{cause}")
}

#[inline]
fn place<'a>(level: &mut LevelBuilder<'a>, text: &'a str, whole: Span, captures: &Captures) {
    let [x, y] = [Field::X, Field::Y].map(|field| captures.get(field).unwrap_or_default());
    let (symbol, kind) = symbol(text, captures);
    let cell = Cell::new(number(x.of(text)), number(y.of(text)));
    let placed = level.place(symbol, false, cell, ObjectSpans { whole, kind, x, y });
    if let (Symbol::Like(object, _), Some(facing)) = (placed, captures.get(Field::Facing)) {
        level.turn(object, facing.of(text).trim(), facing, |meant| Some(Edit::replace(facing, meant)));
    }
}

/// The symbol of an object's line, and where it stands.
#[inline]
pub fn symbol<'a>(text: &'a str, captures: &Captures) -> (Cow<'a, str>, Span) {
    let first = captures.get(Field::Kind).unwrap_or_default();
    match captures.get(Field::MoreKind) {
        None => (spreadsheet::undoubled(first.of(text)), first),
        Some(second) => (format!("{} {}", first.of(text), second.of(text)).into(), first.to(second)),
    }
}
