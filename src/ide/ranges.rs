//! Places and edits in a text, in the JSON shapes that editors know.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use crate::text::{self, Edit, LineColumn, LineIndex, Span, Unit};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TextPosition {
    pub line: usize,
    pub character: usize,
}

#[derive(Serialize)]
pub struct Range {
    start: TextPosition,
    end: TextPosition,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    range: Range,
    new_text: String,
}

/// Converts between the offsets of one text and its positions.
pub struct Ranges<'a> {
    pub text: &'a str,
    pub unit: Unit,
    /// A clean file needs none.
    lines: OnceCell<LineIndex<'a>>,
}

impl<'a> Ranges<'a> {
    pub fn new(text: &'a str, unit: Unit) -> Self {
        Self { text, unit, lines: OnceCell::new() }
    }

    pub fn lines(&self) -> &LineIndex<'a> {
        self.lines.get_or_init(|| LineIndex::new(self.text, self.unit))
    }

    pub fn offset(&self, TextPosition { line, character }: TextPosition) -> usize {
        text::offset_at(self.text, LineColumn { line, column: character }, self.unit)
    }

    pub fn position(&self, offset: usize) -> TextPosition {
        let LineColumn { line, column } = self.lines().position(offset);
        TextPosition { line, character: column }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    pub fn edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| TextEdit { range: self.range(edit.span), new_text: edit.text }).collect()
    }
}
