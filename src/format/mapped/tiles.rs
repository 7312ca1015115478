//! Splits a row of a grid into its tiles, and a tile into its symbols.

use std::borrow::Cow;

use super::mapping::Separator;
use super::spreadsheet;
use crate::text::Span;

/// Where each tile of a row stands. Of a quoted one, that is the inside of its quotes.
pub struct RowTiles<'a> {
    /// Up to the row's end.
    text: &'a str,
    separator: &'a Separator,
    at: usize,
}

impl<'a> RowTiles<'a> {
    pub fn new(text: &'a str, row: Span, separator: &'a Separator) -> Self {
        Self { text: &text[..row.end()], separator, at: row.start() }
    }
}

impl Iterator for RowTiles<'_> {
    type Item = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<Span> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        match self.separator {
            Separator::Nothing => {
                self.at += bytes.get(start)?.leading_ones().max(1) as usize;
                Some(Span::new(start, self.at))
            }
            Separator::Blanks(_) => next_word(self.text, &mut self.at),
            Separator::Text { text: separator, has_quotes } => {
                let rest = self.text.get(start..)?;
                let indent = rest.bytes().take_while(|&byte| byte == b' ').count();
                let quoted = spreadsheet::quoted_length(&rest[indent..], separator.as_bytes()[0])
                    .filter(|_| *has_quotes);
                let from = quoted.map_or(0, |length| indent + length);
                let length = match *separator.as_bytes() {
                    [single] => rest.bytes().skip(from).position(|byte| byte == single),
                    _ => rest[from..].find(separator.as_str()),
                };
                let end = length.map_or(bytes.len(), |length| start + from + length);
                self.at = end + separator.len();
                let is_quoted = quoted.is_some() && bytes[start + from..end].trim_ascii().is_empty();
                Some(if is_quoted {
                    Span::new(start + indent + 1, start + from - 1)
                } else {
                    Span::new(start, end)
                })
            }
        }
    }
}

/// A symbol as it was before a spreadsheet doubled its quotes.
#[inline]
pub fn unquoted<'a>(symbol: &'a str, separator: &Separator) -> Cow<'a, str> {
    match separator {
        Separator::Text { has_quotes: true, .. } => spreadsheet::undoubled(symbol),
        _ => symbol.into(),
    }
}

#[inline(always)]
fn next_word(text: &str, at: &mut usize) -> Option<Span> {
    let start = *at + text[*at..].find(|character: char| !character.is_whitespace())?;
    *at = text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length);
    Some(Span::new(start, *at))
}

/// Visits the symbols of a tile, from the bottom of its stack.
#[inline(always)]
pub fn symbols(text: &str, tile: Span, separator: &Separator, mut visit: impl FnMut(Span)) {
    let mut at = tile.start();
    match separator {
        Separator::Nothing | Separator::Blanks(None) => visit(tile),
        &Separator::Blanks(Some(joint)) => {
            for symbol in tile.of(text).split(joint) {
                visit(Span::new(at, at + symbol.len()));
                at += symbol.len() + joint.len_utf8();
            }
        }
        Separator::Text { .. } => {
            std::iter::from_fn(|| next_word(&text[..tile.end()], &mut at)).for_each(visit);
        }
    }
}
