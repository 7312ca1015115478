//! A fast path for the object that nearly every entry of a level is: `kind`, `x` and `y`, with no
//! escape, sign or slip. It halves the time of reading; anything else takes the general path.

use super::{Scanner, Token, Value};
use crate::text::Span;

pub struct PlainObject<'a> {
    pub kind: &'a str,
    pub x: i64,
    pub y: i64,
    /// Of the whole object, and of the values of `kind`, `x` and `y`.
    pub spans: [Span; 4],
}

impl<'a> Scanner<'a> {
    /// Calls `read` with the start of the entry at `open` and of each object after it, while `read`
    /// returns their ends. Returns false, having consumed nothing, if it rejects the first.
    #[inline]
    pub fn run_of_objects(&mut self, open: &Token, mut read: impl FnMut(usize) -> Option<usize>) -> bool {
        let bytes = self.text.as_bytes();
        let mut start = Some(open.span.start());
        while let Some(end) = start.and_then(&mut read) {
            (self.at, self.unread) = (end, false);
            let next = after_space(bytes, self.at + 1);
            start = (bytes.get(self.at) == Some(&b',') && bytes.get(next) == Some(&b'{')).then_some(next);
        }
        !self.unread
    }

    /// Reads the object or list that `open` opens, if it holds only plain strings and numbers, under any
    /// keys and a few levels deep. If not, it may have visited some members, but has read nothing.
    #[inline]
    pub fn plain_tree<V: PlainVisitor<'a>>(
        &mut self,
        open: &Token,
        visitor: &mut V,
        top: V::Container,
    ) -> Option<Span> {
        let end = plain_container(self.text, open.span.start(), visitor, top, PLAIN_DEPTH)?;
        (self.at, self.unread) = (end, false);
        Some(Span::new(open.span.start(), end))
    }
}

const PLAIN_DEPTH: usize = 4;

/// Each member comes with its key, if it has one, and its index.
pub trait PlainVisitor<'a> {
    type Container: Copy;

    fn scalar(
        &mut self,
        within: Self::Container,
        member: (Option<&'a str>, usize),
        value: Value<'a>,
        span: Span,
    );

    /// None leaves the fast path.
    fn enter(&mut self, within: Self::Container, member: (Option<&'a str>, usize))
    -> Option<Self::Container>;
}

/// Returns where the container that starts at `open` ends.
fn plain_container<'a, V: PlainVisitor<'a>>(
    text: &'a str,
    open: usize,
    visitor: &mut V,
    container: V::Container,
    depth_left: usize,
) -> Option<usize> {
    let bytes = text.as_bytes();
    let inside = |span: Span| text.get(span.start() + 1..span.end() - 1);
    let (is_object, mut at) = (bytes[open] == b'{', open + 1);
    for index in 0.. {
        let mut key = None;
        if is_object {
            key = Some(inside(string(bytes, &mut at, 0)?)?);
            at = Some(at + 1).filter(|_| bytes.get(at) == Some(&b':'))?;
        }
        at = after_space(bytes, at);
        let start = at;
        if matches!(bytes.get(at)?, b'{' | b'[') {
            let inner = visitor.enter(container, (key, index))?;
            at = plain_container(text, start, visitor, inner, depth_left.checked_sub(1)?)?;
        } else {
            let value = match bytes[at] {
                b'"' => Value::String(inside(string(bytes, &mut at, 0)?)?.into()),
                _ => Value::Number(number(bytes, &mut at, 0)?.1.of(text)),
            };
            let next = *bytes.get(after_space(bytes, at))?;
            // Only now is it sure that no fraction follows.
            matches!(next, b',' | b'}' | b']')
                .then(|| visitor.scalar(container, (key, index), value, Span::new(start, at)))?;
        }
        at = after_space(bytes, at) + 1;
        match (*bytes.get(at - 1)?, is_object) {
            (b',', _) => {}
            (b'}', true) | (b']', false) => break,
            _ => return None,
        }
    }
    Some(at)
}

#[inline(always)]
pub fn plain_object(text: &str, start: usize) -> Option<PlainObject<'_>> {
    let bytes = text.as_bytes();
    let mut at = start + 1;
    let (mut kind, mut x, mut y) = (None, None, None);
    for end_mark in [b',', b',', b'}'] {
        at = after_space(bytes, at);
        let key = bytes.get(at..)?;
        if key.starts_with(b"\"kind\":") {
            kind = Some(string(bytes, &mut at, 7)?);
        } else if key.starts_with(b"\"x\":") {
            x = Some(number(bytes, &mut at, 4)?);
        } else if key.starts_with(b"\"y\":") {
            y = Some(number(bytes, &mut at, 4)?);
        } else {
            return None;
        }
        if *bytes.get(at)? != end_mark {
            at = Some(after_space(bytes, at)).filter(|&at| bytes.get(at) == Some(&end_mark))?;
        }
        at += 1;
    }
    let (kind, (x, x_span), (y, y_span)) = (kind?, x?, y?);
    let spans = [Span::new(start, at), kind, x_span, y_span];
    Some(PlainObject { kind: text.get(kind.start() + 1..kind.end() - 1)?, x, y, spans })
}

#[inline(always)]
fn after_space(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(|&byte| byte <= b' ' && matches!(byte, b' ' | b'\n' | b'\t' | b'\r')) {
        at += 1;
    }
    at
}

/// `at` stands at a key of this length, colon included, and moves past its value.
#[inline(always)]
fn number(bytes: &[u8], at: &mut usize, key: usize) -> Option<(i64, Span)> {
    let start = after_space(bytes, *at + key);
    let (mut end, mut value) = (start, 0_i64);
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')));
    }
    *at = end;
    let length = end - start;
    (length == 1 || (2..10).contains(&length) && bytes[start] != b'0')
        .then_some((value, Span::new(start, end)))
}

/// As `number`, for a string.
#[inline(always)]
fn string(bytes: &[u8], at: &mut usize, key: usize) -> Option<Span> {
    let start = after_space(bytes, *at + key);
    let inside = bytes.get(start..)?.strip_prefix(b"\"")?;
    let length = inside.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ')?;
    *at = start + length + 2;
    (inside[length] == b'"').then_some(Span::new(start, *at))
}
