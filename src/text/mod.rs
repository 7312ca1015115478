//! Helpers for plain text, which know nothing of levels.
//!
//! Start with `Span` and `Edit` below: every place in a file is a range of bytes, and `lines` turns one into a
//! line and a column. `escape`, `phrase` and `suggest` help to word messages. `limits` lists the largest
//! input that is read, and `cancel` stops work whose result is no longer needed.

pub mod cancel;
pub mod escape;
pub mod globs;
pub mod limits;
mod lines;
pub mod paths;
pub mod phrase;
pub mod suggest;

use std::ops::Range;

pub use lines::{LineColumn, LineIndex, Unit, offset_at};

/// A range of bytes in a file's text. Files are at most 64 MiB, so `u32` holds any offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    /// The same span in a text that has `offset` more bytes before it.
    pub fn shifted(self, offset: usize) -> Self {
        Self::new(self.start() + offset, self.end() + offset)
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Whether a cursor at `offset` is inside the span or at one of its ends.
    pub fn touches(self, offset: usize) -> bool {
        (self.start()..=self.end()).contains(&offset)
    }

    pub fn meets(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// Replaces `span` with `text`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// Applies edits in one pass. One that overlaps an earlier edit is left out.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        if edit.span.start() >= copied {
            result.push_str(&text[copied..edit.span.start()]);
            result.push_str(&edit.text);
            copied = edit.span.end();
        }
    }
    result.push_str(&text[copied..]);
    result
}

/// How many bytes two texts share at their start, and how many of the rest at their end.
pub fn common_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    let (mut head, mut tail) = (0, 0);
    // Whole blocks are compared many bytes at a time.
    let sizes = [256, 1];
    let agree = |(old, new): &(&[u8], &[u8])| old == new;
    for size in sizes {
        head += size
            * old[head..].chunks_exact(size).zip(new[head..].chunks_exact(size)).take_while(agree).count();
    }
    for size in sizes {
        let [old, new] = [old, new].map(|text| text[head..text.len() - tail].rchunks_exact(size));
        tail += size * old.zip(new).take_while(agree).count();
    }
    (head, tail)
}

/// The one edit that turns `old` into `new` and leaves their common start and end alone.
pub fn difference(old: &str, new: &str) -> Edit {
    let splits = |text: &str, at: usize| {
        !text.is_char_boundary(at) || (text[..at].ends_with('\r') && text[at..].starts_with('\n'))
    };
    let (mut head, mut tail) = common_ends(old.as_bytes(), new.as_bytes());
    while splits(old, head) || splits(new, head) {
        head -= 1;
    }
    while splits(old, old.len() - tail) || splits(new, new.len() - tail) {
        tail -= 1;
    }
    Edit::replace(Span::new(head, old.len() - tail), &new[head..new.len() - tail])
}

/// The line ending that `text` uses.
pub fn line_ending(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    }
}
