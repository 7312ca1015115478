//! Reads how existing JSON is laid out, so that new JSON can look the same.

use super::{Scanner, Value};
use crate::text::{Edit, Span};

struct MemberSpans {
    name: String,
    key: Span,
    value: Span,
}

fn members(text: &str, object: Span) -> Vec<MemberSpans> {
    let mut scanner = Scanner::within(text, object);
    let open = scanner.root();
    let mut members = Vec::new();
    if open.value == Value::Object {
        scanner.members(&open, |scanner, key, token| {
            members.push(MemberSpans {
                name: key.name.to_string(),
                key: key.span,
                value: scanner.skip(token),
            });
        });
    }
    members
}

/// Of a key that is given twice, the later value counts.
pub fn value_of(text: &str, object: Span, key: &str) -> Option<Span> {
    members(text, object).iter().rfind(|member| member.name == key).map(|member| member.value)
}

/// Adds a member at the end of an object that has some.
pub fn add_member(text: &str, object: Span, key: &str, value: &str) -> Option<Edit> {
    let Layout { colon, comma, .. } = Layout::of(text, object);
    Some(Edit::insert(members(text, object).last()?.value.end(), format!("{comma}\"{key}\"{colon}{value}")))
}

pub fn last_item(text: &str, list: Span) -> Option<Span> {
    let mut scanner = Scanner::within(text, list);
    let open = scanner.root();
    let mut last = None;
    if open.value == Value::Array {
        scanner.items(&open, |scanner, item| last = Some(scanner.skip(item)));
    }
    last
}

/// The punctuation of an object, with the white space around it.
pub struct Layout {
    open: String,
    colon: String,
    pub comma: String,
    close: String,
}

impl Layout {
    pub fn plain(spaced: bool) -> Self {
        let space = if spaced { " " } else { "" };
        Self { open: "{".into(), colon: format!(":{space}"), comma: format!(",{space}"), close: "}".into() }
    }

    pub fn of(text: &str, object: Span) -> Self {
        let members = members(text, object);
        let [first, .., last] = &members[..] else { return Self::plain(true) };
        // Padding that lines up columns suits only the values that it was made for.
        let space = |at: usize| match space_before(text, at) {
            space if space.contains('\n') || space.is_empty() => space,
            _ => " ",
        };
        let before_colon = if text[first.key.end()..].starts_with(' ') { " " } else { "" };
        Self {
            open: format!("{{{}", space(first.key.start())),
            colon: format!("{before_colon}:{}", space(first.value.start())),
            comma: format!(",{}", space(last.key.start())),
            close: format!("{}}}", space(text.floor_char_boundary(object.end() - 1))),
        }
    }

    pub fn object(&self, fields: &[(&str, String)]) -> String {
        let fields: Vec<_> =
            fields.iter().map(|(key, value)| format!("\"{key}\"{}{value}", self.colon)).collect();
        format!("{}{}{}", self.open, fields.join(&self.comma), self.close)
    }
}

/// The white space just before `offset`, from its last line break on.
pub fn space_before(text: &str, offset: usize) -> &str {
    let space = &text[text[..offset].trim_ascii_end().len()..offset];
    let start = space.rfind('\n').map_or(0, |at| at - usize::from(space[..at].ends_with('\r')));
    &space[start..]
}

/// Adds an entry after the one at `last`.
fn append(text: &str, last: Span, entry: &str) -> Edit {
    Edit::insert(last.end(), separator(text, last) + entry)
}

/// What sets a new entry off as the one at `last` is.
fn separator(text: &str, last: Span) -> String {
    let is_first = text[..last.start()].ends_with('[');
    let space = match space_before(text, last.start()) {
        "" if is_first
            && text[text.floor_char_boundary(last.start().saturating_sub(16))..last.end()].contains(": ") =>
        {
            " "
        }
        space => space,
    };
    format!(",{space}")
}

/// Adds an entry at the end of a list. None if the value at `list` is no list.
pub fn push(text: &str, list: Span, entry: &str) -> Option<Edit> {
    let into_empty = || Edit::insert(list.start() + 1, entry);
    list.of(text)
        .starts_with('[')
        .then(|| last_item(text, list).map_or_else(into_empty, |last| append(text, last, entry)))
}

/// What to delete to take an entry or a member out, together with one comma.
pub fn removal(text: &str, item: Span) -> Span {
    let before = text[..item.start()].trim_ascii_end();
    let after = text[item.end()..].trim_ascii_start();
    match (before.strip_suffix(','), after.strip_prefix(',')) {
        (Some(earlier), _) => Span::new(earlier.trim_ascii_end().len(), item.end()),
        (None, Some(later)) => Span::new(item.start(), text.len() - later.trim_ascii_start().len()),
        (None, None) if before.ends_with(['[', '{']) && after.starts_with([']', '}']) => {
            Span::new(before.len(), text.len() - after.len())
        }
        (None, None) => item,
    }
}

/// Takes entries out of their lists, and puts new ones after others, which may be among those that go.
/// Both are in the order of the text.
pub fn change_lists(text: &str, removed: &[Span], added: &[(Span, Vec<String>)]) -> Vec<Edit> {
    // Neighbours go as one, so that no comma is taken twice.
    let are_neighbours = |a: &Span, b: &Span| {
        text.get(a.end()..b.start())
            .is_some_and(|gap| gap.bytes().all(|c| c == b',' || c.is_ascii_whitespace()))
    };
    let mut added = added.iter().peekable();
    let appended =
        |(last, entries): &(Span, Vec<String>)| append(text, *last, &entries.join(&separator(text, *last)));
    let mut edits = Vec::new();
    for run in removed.chunk_by(are_neighbours) {
        let (last, whole) = (run[run.len() - 1], run[0].to(run[run.len() - 1]));
        edits.extend(
            std::iter::from_fn(|| added.next_if(|(after, _)| after.end() <= whole.start())).map(appended),
        );
        let instead = std::iter::from_fn(|| added.next_if(|(after, _)| after.end() <= whole.end()));
        let instead: Vec<&str> = instead.flat_map(|(_, entries)| entries).map(String::as_str).collect();
        edits.push(match instead.is_empty() {
            true => Edit::delete(removal(text, whole)),
            false => Edit::replace(whole, instead.join(&separator(text, last))),
        });
    }
    edits.extend(added.map(appended));
    edits
}
