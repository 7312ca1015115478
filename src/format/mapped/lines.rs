//! Reads files with one object a line.

use std::borrow::Cow;

use super::builder::{LevelBuilder, Symbol, number};
use super::frame;
use super::mapping::{Frame, Mapping};
use super::pattern::{Captures, Field, Pattern};
use super::spreadsheet;
use crate::engine::Cell;
use crate::format::{Document, ObjectSpans};
use crate::text::{Edit, Span};

pub fn read(mapping: &Mapping, frame: &Frame, patterns: &[Pattern], text: &str) -> Document {
    frame::read(mapping, frame, text, true, &mut |body, level| {
        for line in body {
            match spreadsheet::fit(patterns, text, line.trimmed) {
                Some(captures) => place(level, text, line.trimmed, &captures),
                None if spreadsheet::is_padding(line.trimmed.of(text)) => {}
                None => {
                    let expected = frame::shown(patterns);
                    let cause =
                        spreadsheet::other_separator(line.trimmed.of(text), &expected).unwrap_or_default();
                    level.lose(line.trimmed, format!("an object's line must be like {expected}{cause}"));
                }
            }
            if level.is_over() {
                break;
            }
        }
    })
}

#[inline]
fn place<'a>(level: &mut LevelBuilder<'a>, text: &'a str, whole: Span, captures: &Captures) {
    let [x, y] = [Field::X, Field::Y].map(|field| captures.get(field).unwrap_or_default());
    // A `*` after the last number would swallow its fraction.
    let after = &text[x.end().max(y.end())..whole.end()];
    let fraction = after.strip_prefix('.').unwrap_or_default().bytes().take_while(u8::is_ascii_digit);
    if fraction.max() > Some(b'0') && captures.get(Field::Kind) < Some(x) {
        return level.lose(whole, "a coordinate must be a whole number".into());
    }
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
