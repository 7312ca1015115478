//! Separated values as spreadsheets save them: fields may be in quotes, and short rows are padded.
//!
//! Fields are parsed by `csv_core`, the parser inside the `csv` crate. Unlike `csv`, it tells where each field
//! ends, which a finding needs in order to point at its symbol.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::pattern::{self, Captures, Pattern};
use crate::text::Span;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

thread_local! {
    /// The last parser and its delimiter. Building one costs more than reading a small file.
    static PARSER: RefCell<Option<(u8, Reader)>> = const { RefCell::new(None) };
}

/// The value of the field that `text` starts with, and the field's length in `text`.
fn read_field(text: &str, delimiter: u8) -> (Vec<u8>, usize) {
    PARSER.with_borrow_mut(|parser| {
        parser.take_if(|(built_for, _)| *built_for != delimiter);
        let (_, reader) =
            parser.get_or_insert_with(|| (delimiter, ReaderBuilder::new().delimiter(delimiter).build()));
        reader.reset();
        let (mut value, mut length, mut buffer) = (Vec::new(), 0, [0; 256]);
        while length < text.len() {
            let (result, read, written) = reader.read_field(&text.as_bytes()[length..], &mut buffer);
            value.extend(&buffer[..written]);
            length += read;
            if let ReadFieldResult::Field { .. } = result {
                return (value, length - 1);
            }
        }
        (value, length)
    })
}

/// The length of the quoted field that `text` starts with, quotes included. None if its quotes do not pair up.
#[inline]
pub fn quoted_length(text: &str, delimiter: u8) -> Option<usize> {
    let (value, length) = text.starts_with('"').then(|| read_field(text, delimiter))?;
    let (field, inner_quotes) = (text[..length].trim_end(), memchr::memchr_iter(b'"', &value).count());
    (field.ends_with('"') && length == value.len() + inner_quotes + 2).then_some(field.len())
}

/// The length of the record that `text` starts with. A line break in quotes does not end it.
pub fn record_length(text: &str, delimiter: u8) -> usize {
    let mut at = 0;
    loop {
        at += quoted_length(&text[at..], delimiter).unwrap_or(0);
        at += memchr::memchr3(delimiter, b'\n', b'\r', &text.as_bytes()[at..]).unwrap_or(text.len() - at);
        if text.as_bytes().get(at) != Some(&delimiter) {
            return at;
        }
        at += 1;
    }
}

/// Whether a line is a row of empty fields.
pub fn is_padding(line: &str) -> bool {
    line.chars().all(|character| SEPARATORS.contains(&character) || matches!(character, '"' | ' '))
        && line.contains(SEPARATORS)
}

/// Whether a line is Excel's `sep=,`.
pub fn names_separator(line: &str) -> bool {
    line.strip_prefix("sep=")
        .is_some_and(|rest| rest.is_empty() || rest.len() == 1 && rest.contains(SEPARATORS))
}

/// The end of a message, if `line` uses another separator than the one in `expected`.
pub fn other_separator(line: &str, expected: &str) -> Option<String> {
    let lacking = SEPARATORS
        .into_iter()
        .find(|&separator| expected.contains(separator) && !line.contains(separator))?;
    let used = SEPARATORS.into_iter().find(|&separator| line.matches(separator).count() > 1)?;
    let name = |separator| if separator == '\t' { "tabs".into() } else { format!("`{separator}`") };
    Some(format!(
        "; it is parted by {}, not by {}, so save it again or change the table",
        name(used),
        name(lacking)
    ))
}

/// Matches the trimmed line at `line`, with or without a spreadsheet's padding and quotes.
pub fn fit(patterns: &[Pattern], delimiter: Option<u8>, text: &str, line: Span) -> Option<Captures> {
    let is_separator =
        |c: char| delimiter.map_or(SEPARATORS.contains(&c), |delimiter| c == char::from(delimiter));
    let mut unpadded = line.of(text);
    while let Some(rest) = unpadded.strip_suffix("\"\"").unwrap_or(unpadded).strip_suffix(is_separator) {
        unpadded = rest.trim_end();
    }
    let unpadded = Span::new(line.start(), line.start() + unpadded.len());
    // In a table with no delimiter, a comma at the end of a line may be part of a symbol.
    let [first, second] = if delimiter.is_some() { [unpadded, line] } else { [line, unpadded] };
    let fit = |line: Span| {
        let as_typed = || Some(pattern::fit(patterns, line.of(text))?.map(|span| span.shifted(line.start())));
        let unquoted = || fit_unquoted(patterns, delimiter.unwrap_or(b','), text, line);
        match line.of(text).contains('"') {
            false => as_typed(),
            true if patterns.iter().any(|pattern| pattern.source().contains('"')) => {
                as_typed().or_else(unquoted)
            }
            // A pattern with no quotes of its own would take them for part of a name.
            true => unquoted().or_else(as_typed),
        }
    };
    fit(first).or_else(|| (second != first).then(|| fit(second))?)
}

#[cold]
fn fit_unquoted(patterns: &[Pattern], delimiter: u8, text: &str, line: Span) -> Option<Captures> {
    // The line without the quotes around its fields, and where each of its bytes is in `text`.
    let (mut unquoted, mut offsets) = (Vec::new(), Vec::new());
    let (bytes, mut at) = (&text.as_bytes()[..line.end()], line.start());
    while at < line.end() {
        let (mut value, length) = read_field(&text[at..line.end()], delimiter);
        let (is_quoted, end) = (bytes[at] == b'"', at + length);
        value.extend(bytes.get(end));
        at += usize::from(is_quoted);
        for &byte in &value {
            at += memchr::memchr(byte, &bytes[at..])?;
            offsets.push(at as u32);
            at += 1 + usize::from(is_quoted && bytes[at..].starts_with(b"\"\""));
        }
        unquoted.append(&mut value);
        at = end + 1;
    }
    let unquoted = str::from_utf8(&unquoted).ok()?;
    let offsets = &offsets[unquoted.len() - unquoted.trim_start().len()..];
    Some(pattern::fit(patterns, unquoted.trim())?.map(|span| match span.end() > span.start() {
        true => Span::new(offsets[span.start()] as usize, offsets[span.end() - 1] as usize + 1),
        false => span,
    }))
}

/// A symbol as it was before its quotes were doubled.
#[inline]
pub fn undoubled(symbol: &str) -> Cow<'_, str> {
    if symbol.as_bytes().contains(&b'"') { symbol.replace("\"\"", "\"").into() } else { symbol.into() }
}
