//! Splits a text into levels, and each level into its header and its body.

use std::iter::Peekable;

use super::builder::{FileBuilder, LevelBuilder, number};
use super::mapping::{Framing, Mapping};
use super::pattern::{self, Captures, Field, Pattern};
use super::spreadsheet;
use crate::format::encoding::content_start;
use crate::format::{Document, Fault};
use crate::text::{Span, escape, phrase};

#[derive(Clone, Copy)]
pub struct SourceLine {
    /// The line without its line ending.
    pub whole: Span,
    pub trimmed: Span,
}

impl SourceLine {
    #[inline]
    pub fn new(text: &str, whole: Span) -> Self {
        let (line, is_plain) = (whole.of(text), |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic));
        if is_plain(line.as_bytes().first()) && is_plain(line.as_bytes().last()) {
            return Self { whole, trimmed: whole };
        }
        let start = whole.end() - line.trim_start().len();
        Self { whole, trimmed: Span::new(start, start + line.trim().len()) }
    }

    pub fn is_blank(self) -> bool {
        self.trimmed.start() == self.trimmed.end()
    }

    /// Whether it is blank, or is what a spreadsheet saves for a blank line.
    fn is_padding(self, frame: &Framing, text: &str) -> bool {
        let is_separator = |byte: u8| Some(byte) == frame.delimiter || matches!(byte, b'"' | b' ');
        let line = self.trimmed.of(text);
        line.bytes().all(is_separator) && (self.is_blank() || frame.delimiter.is_some())
            || !frame.has_blank_rows && spreadsheet::is_padding(line)
    }
}

/// The lines that are neither empty nor ignored.
#[derive(Clone)]
pub struct SourceLines<'a> {
    text: &'a str,
    frame: &'a Framing,
    at: usize,
}

impl Iterator for SourceLines<'_> {
    type Item = SourceLine;

    #[inline]
    fn next(&mut self) -> Option<SourceLine> {
        loop {
            let rest = self.text.as_bytes().get(self.at..)?;
            let Framing { ignore, delimiter, has_blank_rows, .. } = self.frame;
            let mut length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            if let Some(delimiter) = delimiter.filter(|_| rest[..length].contains(&b'"')) {
                length = spreadsheet::record_length(&self.text[self.at..], delimiter);
            }
            let line = SourceLine::new(self.text, Span::new(self.at, self.at + length));
            self.at += length + 1;
            let is_dropped = length == 0
                || line.whole.start() <= 3 && spreadsheet::names_separator(line.trimmed.of(self.text))
                || line.is_blank() && !has_blank_rows
                || pattern::fit(ignore, line.trimmed.of(self.text)).is_some()
                || !ignore.is_empty()
                    && (rest[0] == b'"' || rest.get(length - 1) == delimiter.as_ref())
                    && spreadsheet::fit(ignore, *delimiter, self.text, line.trimmed).is_some();
            if !is_dropped {
                return Some(line);
            }
        }
    }
}

/// The lines of one level that are left to read.
#[derive(Clone)]
pub struct LevelBody<'a> {
    text: &'a str,
    frame: &'a Framing,
    lines: Peekable<SourceLines<'a>>,
    /// Where the last line that was read ends.
    end: usize,
}

impl Iterator for LevelBody<'_> {
    type Item = SourceLine;

    #[inline]
    fn next(&mut self) -> Option<SourceLine> {
        let (Framing { start, delimiter, .. }, text) = (self.frame, self.text);
        let line = self.lines.next_if(|line| {
            start.is_empty() || spreadsheet::fit(start, *delimiter, text, line.trimmed).is_none()
        })?;
        self.end = line.whole.end();
        Some(line)
    }
}

/// Reads each level of a text. `read_body` is given its lines after the header.
pub fn read<'a>(
    mapping: &'a Mapping,
    frame: &'a Framing,
    text: &'a str,
    has_coordinates: bool,
    read_body: &mut dyn FnMut(&mut LevelBody<'a>, &mut LevelBuilder<'a>),
) -> Document {
    let lines = SourceLines { text, frame, at: content_start(text) }.peekable();
    let mut body = LevelBody { text, frame, lines, end: 0 };
    let mut file = FileBuilder::default();
    // A file with no start at all is one level.
    let mut preamble = body.clone();
    if !frame.start.is_empty() {
        let stray = preamble.by_ref().filter(|line| !line.is_padding(frame, text)).reduce(|first, _| first);
        if preamble.lines.peek().is_some() {
            let message =
                format!("this comes before the first level, which starts with {}", shown(&frame.start));
            file.faults.extend(stray.map(|line| Fault::shape(line.trimmed, message)));
            body = preamble;
        }
    }
    while let Some(&first) = body.lines.peek().filter(|_| !file.is_over()) {
        let mut level = file.level(mapping, if frame.start.is_empty() { text.len() / 8 } else { 0 });
        level.level.map.anchor = first.trimmed;
        if let Some(captures) = spreadsheet::fit(&frame.start, frame.delimiter, text, first.trimmed) {
            note(&mut level, text, &captures);
            body.end = body.lines.next().map_or(0, |line| line.whole.end());
        }
        read_header(frame, &mut body, &mut level);
        read_body(&mut body, &mut level);
        body.by_ref().for_each(drop);
        level.level.map.whole = Span::new(first.whole.start(), body.end);
        file.add(level, has_coordinates);
    }
    if file.is_empty() {
        file.faults.push(Fault::shape(Span::at(0), "this file has no level in it"));
    }
    file.finish(!frame.start.is_empty())
}

fn read_header(frame: &Framing, body: &mut LevelBody, level: &mut LevelBuilder) {
    let text = body.text;
    for patterns in &frame.header {
        // A blank line is skipped, unless this line of the header may be blank.
        let Some(line) =
            body.find(|line| !line.is_padding(frame, text) || pattern::fit(patterns, "").is_some())
        else {
            level.level.notes.is_partial = true;
            let message = format!("this level ends before the line {} of its header", shown(patterns));
            return level.faults.push(Fault::shape(level.level.map.anchor, message));
        };
        match spreadsheet::fit(patterns, frame.delimiter, text, line.trimmed) {
            Some(captures) => note(level, text, &captures),
            None => {
                let expected = shown(patterns);
                let cause =
                    spreadsheet::other_separator(line.trimmed.of(text), &expected).unwrap_or_default();
                level.lose(line.trimmed, format!("this line of the header must be like {expected}{cause}"))
            }
        }
    }
}

fn note(level: &mut LevelBuilder, text: &str, captures: &Captures) {
    for (axis, field) in [Field::Width, Field::Height].into_iter().enumerate() {
        captures.get(field).inspect(|&span| level.set_side(axis, number(span.of(text)), span));
    }
    captures.get(Field::Name).inspect(|span| level.level.notes.name = Some(span.of(text).to_owned()));
}

pub fn shown(patterns: &[Pattern]) -> String {
    let sources: Vec<_> =
        patterns.iter().map(|pattern| format!("`{}`", escape::name(pattern.source()))).collect();
    phrase::list(&sources, "or")
}
