//! Tells what is being typed at a cursor. It reads the raw text, since JSON is seldom valid there.

use super::native::salvage;
use crate::engine::Cell;
use crate::text::Span;

/// How far from the cursor the rest of its object is looked for.
const REACH: usize = 1024;

/// The value of a `kind`.
pub struct KindSpot {
    /// The part that a completion replaces.
    pub span: Span,
    /// The quotes that are not there yet.
    pub missing_quotes: (&'static str, &'static str),
    /// The tile of the object, if it has one yet.
    pub cell: Option<Cell>,
}

pub fn kind_at(text: &str, offset: usize) -> Option<KindSpot> {
    let from = text.floor_char_boundary(offset.saturating_sub(REACH));
    let (before, after) = (&text[from..offset], &text[offset..text.ceil_char_boundary(offset + REACH)]);
    let value =
        before[before.rfind("\"kind\"")? + "\"kind\"".len()..].trim_start().strip_prefix(':')?.trim_start();
    let (typed, is_open) = value.strip_prefix('"').map_or((value, false), |typed| (typed, true));
    let ends_value = ['"', ',', '}', '\n', '\r'];
    if typed.contains(ends_value) {
        return None;
    }
    let rest = after.find(ends_value).unwrap_or(after.len());
    let is_closed = is_open && after[rest..].starts_with('"');

    let start = from + before.rfind('{').unwrap_or(0);
    let end = offset + after.find(['}', '{']).unwrap_or(after.len());
    let fields = salvage(&format!("{}}}", &text[start..end]));
    Some(KindSpot {
        span: Span::new(offset - typed.len(), offset + if is_closed { rest } else { 0 }),
        missing_quotes: (if is_open { "" } else { "\"" }, if is_closed { "" } else { "\"" }),
        cell: fields.x.zip(fields.y).map(|(x, y)| Cell::new(x, y)),
    })
}

/// A place between the entries of a list.
pub struct EntrySpot {
    /// The start of a word that has been typed there.
    pub span: Span,
    /// Where the entry before lacks its comma.
    pub comma_before: Option<usize>,
    pub needs_comma_after: bool,
}

pub fn entry_at(text: &str, list: Span, offset: usize) -> Option<EntrySpot> {
    let inside = text.get(list.start()..offset).filter(|_| offset < list.end())?;
    let untyped = inside.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let before = untyped.trim_end();
    let next = text[offset..].trim_start().chars().next();
    let follows_entry = before.strip_suffix(',').unwrap_or(before).trim_end().ends_with('}');
    ((follows_entry || before == "[") && matches!(next, Some('{' | ']' | ',') | None)).then(|| EntrySpot {
        span: Span::new(list.start() + untyped.len(), offset),
        comma_before: before.ends_with('}').then_some(list.start() + before.len()),
        needs_comma_after: next == Some('{'),
    })
}

/// Where to offer the repair of the syntax fault at `span`. Editors with a JSON parser of their own
/// mark the token after a missing comma, not the one before it, so this reaches through that token.
pub fn repair_reach(text: &str, span: Span) -> Span {
    let rest = text[span.end()..].trim_start();
    let token = match rest.strip_prefix('"') {
        Some(inside) => inside.find(['"', '\n']).map_or(0, |end| end + 2),
        None => rest.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(rest.len()).max(1),
    };
    Span::new(span.start(), text.ceil_char_boundary(text.len() - rest.len() + token))
}
