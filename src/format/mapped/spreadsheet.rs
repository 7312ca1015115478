//! What a spreadsheet does to the lines that it saves: it quotes fields, and pads short rows.
//!
//! A CSV crate would give the fields, but not where they stand, and a finding must point at its symbol.

use super::pattern::{self, Captures, Pattern};
use crate::text::Span;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The length of the quoted field that `text` starts with, quotes included.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled) => rest = after_doubled,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// Whether a line is a row of empty fields.
pub fn is_padding(line: &str) -> bool {
    line.chars().all(|character| SEPARATORS.contains(&character) || character == '"')
        && line.contains(SEPARATORS)
}

/// Whether a line is Excel's `sep=,`.
pub fn names_separator(line: &str) -> bool {
    line.strip_prefix("sep=")
        .is_some_and(|rest| rest.is_empty() || rest.len() == 1 && rest.contains(SEPARATORS))
}

/// The end of a message, for a line that was saved with another separator than its table's `expected` text has.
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

/// Fits the trimmed line at `line`, as it stands or as it was before a spreadsheet saved it.
#[inline]
pub fn fit(patterns: &[Pattern], text: &str, line: Span) -> Option<Captures> {
    let typed = line.of(text);
    let as_typed = || Some(pattern::fit(patterns, typed)?.map(|span| span.shifted(line.start())));
    if !typed.as_bytes().contains(&b'"') {
        return as_typed().or_else(|| fit_restored(patterns, text, line));
    }
    // A pattern with no quotes of its own would take them for part of a name.
    match patterns.iter().any(|pattern| pattern.source().contains('"')) {
        true => as_typed().or_else(|| fit_restored(patterns, text, line)),
        false => fit_restored(patterns, text, line).or_else(as_typed),
    }
}

#[cold]
fn fit_restored(patterns: &[Pattern], text: &str, line: Span) -> Option<Captures> {
    // The line without the quotes around its fields, and the offset that each of its bytes had.
    let (mut restored, mut offsets) = (String::new(), Vec::new());
    let mut keep = |span: Span| {
        restored.push_str(span.of(text));
        offsets.extend(span.start() as u32..span.end() as u32);
    };
    let mut at = line.start();
    while at < line.end() {
        let rest = &text[at..line.end()];
        let quoted = quoted_length(rest).unwrap_or(0);
        let end = rest[quoted..].find(SEPARATORS).map_or(line.end(), |length| at + quoted + length + 1);
        let mut inside = at + 1;
        for piece in rest.get(1..quoted.saturating_sub(1)).unwrap_or_default().split_inclusive("\"\"") {
            keep(Span::new(inside, inside + piece.len() - usize::from(piece.ends_with("\"\""))));
            inside += piece.len();
        }
        keep(Span::new(at + quoted, end));
        at = end;
    }
    let start = restored.len() - restored.trim_start().len();
    let unpadded = restored.trim_end_matches(SEPARATORS);
    let captures = [&restored[..], unpadded].iter().find_map(|line| pattern::fit(patterns, line.trim()))?;
    Some(captures.map(|span| match span.end() > span.start() {
        true => {
            Span::new(offsets[start + span.start()] as usize, offsets[start + span.end() - 1] as usize + 1)
        }
        false => span,
    }))
}

/// A symbol as it was before its quotes were doubled.
#[inline]
pub fn undoubled(symbol: &str) -> std::borrow::Cow<'_, str> {
    if symbol.as_bytes().contains(&b'"') { symbol.replace("\"\"", "\"").into() } else { symbol.into() }
}
