//! A short cut for the object that nearly every entry of a level is: `kind`, `x` and `y`, with no
//! escape, sign or slip. It halves the time of reading; anything else takes the general way.

use super::{Scanner, Token};
use crate::text::Span;

pub struct PlainObject<'a> {
    pub kind: &'a str,
    pub x: i64,
    pub y: i64,
    /// Of the whole object, and of the values of `kind`, `x` and `y`.
    pub spans: [Span; 4],
}

impl<'a> Scanner<'a> {
    /// Reads the object that `open` opens if it is plain, and otherwise reads nothing.
    #[inline]
    pub fn plain_object(&mut self, open: &Token) -> Option<PlainObject<'a>> {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        let (mut kind, mut x, mut y) = (None, None, None);
        for end_mark in [b',', b',', b'}'] {
            at = after_space(bytes, at);
            match bytes.get(at..at + 4)? {
                b"\"x\":" => x = Some(number(bytes, &mut at)?),
                b"\"y\":" => y = Some(number(bytes, &mut at)?),
                b"\"kin" if bytes.get(at + 4..at + 7)? == b"d\":" => kind = Some(string(bytes, &mut at)?),
                _ => return None,
            }
            at = after_space(bytes, at) + 1;
            if *bytes.get(at - 1)? != end_mark {
                return None;
            }
        }
        let (kind, (x, x_span), (y, y_span)) = (kind?, x?, y?);
        (self.at, self.unread) = (at, false);
        let spans = [Span::new(open.span.start(), at), kind, x_span, y_span];
        Some(PlainObject { kind: &self.text[kind.start() + 1..kind.end() - 1], x, y, spans })
    }
}

#[inline]
fn after_space(bytes: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\n' | b'\t' | b'\r') = bytes.get(at) {
        at += 1;
    }
    at
}

/// `at` stands at the key `"x":` or `"y":`, and moves past its value.
#[inline]
fn number(bytes: &[u8], at: &mut usize) -> Option<(i64, Span)> {
    let start = after_space(bytes, *at + 4);
    let (mut end, mut value) = (start, 0_i64);
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')));
    }
    *at = end;
    let length = end - start;
    (length == 1 || (2..10).contains(&length) && bytes[start] != b'0')
        .then_some((value, Span::new(start, end)))
}

/// `at` stands at the key `"kind":`, and moves past its value.
#[inline]
fn string(bytes: &[u8], at: &mut usize) -> Option<Span> {
    let start = after_space(bytes, *at + 7);
    let inside = bytes.get(start..)?.strip_prefix(b"\"")?;
    let length = inside.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ')?;
    *at = start + length + 2;
    (inside[length] == b'"').then_some(Span::new(start, *at))
}
