//! Turns a change to a level into the smallest edits of its text, in the layout it already has.

use super::json::layout::{self, Layout, append, removal, space_before};
use super::{ObjectSpans, SourceMap};
use crate::engine::{Board, Cell, ObjectId, Word};
use crate::text::{Edit, Span, escape, line_ending};

#[derive(Clone, Debug)]
pub enum Change {
    SetKind(ObjectId, String),
    Move(ObjectId, Cell),
    Remove(ObjectId),
    Add(String, Cell),
    Resize {
        width: i64,
        height: i64,
    },
    /// Adds a word to the level's own `words`.
    Define(Word),
    /// Adds codes to the `allow` of an object, or of the level.
    Allow(Option<ObjectId>, Vec<&'static str>),
    /// An edit that the reader of the file has worked out.
    Text(Edit),
}

/// A native level's text, ready to be changed.
pub struct Editor<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub map: &'a SourceMap,
}

impl Editor<'_> {
    /// None where the part to change is damaged or missing.
    pub fn edits(&self, change: &Change) -> Option<Vec<Edit>> {
        let numbers = |fields: [(Option<Span>, i64, i64); 2]| {
            let changed = fields.into_iter().filter(|(_, old, new)| old != new);
            changed.map(|(span, _, new)| Some(Edit::replace(span?, new.to_string()))).collect()
        };
        let edit = match change {
            Change::Move(object, to) => {
                let (spans, from) = (self.map.of(*object)?, self.board.cell(*object));
                return numbers([(Some(spans.x), from.x, to.x), (Some(spans.y), from.y, to.y)]);
            }
            Change::Resize { width, height } => {
                return numbers([
                    (self.map.width, self.board.width, *width),
                    (self.map.height, self.board.height, *height),
                ]);
            }
            Change::SetKind(object, kind) => Edit::replace(self.map.of(*object)?.kind, escape::json(kind)),
            Change::Remove(object) => Edit::delete(removal(self.text, self.map.of(*object)?.whole)),
            Change::Add(kind, cell) => self.add(kind, *cell)?,
            Change::Define(word) => match self.map.words {
                Some(list) => add_word(self.text, list, word)?,
                None => self.add_key("words", &Layout::plain(self.is_spaced()).object(&word_fields(word)))?,
            },
            Change::Allow(object, codes) => self.allow(*object, codes)?,
            Change::Text(edit) => edit.clone(),
        };
        Some(vec![edit])
    }

    /// A new object, laid out like the last one that starts before `offset`. Fields are JSON text.
    pub fn object_text(&self, offset: usize, [kind, x, y]: [String; 3]) -> String {
        let before = self.map.objects.partition_point(|spans| spans.whole.start() < offset);
        let model = self.map.objects.get(before.saturating_sub(1));
        let spans = model.copied().unwrap_or_default();
        let mut fields = [(spans.kind, ("kind", kind)), (spans.x, ("x", x)), (spans.y, ("y", y))];
        fields.sort_by_key(|(span, _)| *span);
        let layout =
            model.map_or(Layout::plain(self.is_spaced()), |model| Layout::of(self.text, model.whole));
        layout.object(&fields.map(|(_, field)| field))
    }

    fn add(&self, kind: &str, cell: Cell) -> Option<Edit> {
        let list = self.map.content?;
        let object =
            self.object_text(list.end(), [escape::json(kind), cell.x.to_string(), cell.y.to_string()]);
        if let Some(&ObjectSpans { whole, .. }) = self.map.objects.last() {
            return Some(append(self.text, whole, &object));
        }
        // An empty list in a file of several lines opens up, one step deeper than its key.
        let before_key = space_before(self.text, self.map.anchor.start());
        let inside = Span::new(list.start() + 1, list.end() - 1);
        let is_empty = list.of(self.text).strip_suffix(']')?[1..].trim().is_empty();
        let text = match before_key.rsplit_once('\n') {
            Some((_, indent)) => format!("{0}{indent}{indent}{object}{0}{indent}", line_ending(self.text)),
            None => object,
        };
        is_empty.then(|| Edit::replace(inside, text))
    }

    fn allow(&self, object: Option<ObjectId>, codes: &[&str]) -> Option<Edit> {
        let comma = if self.is_spaced() { ", " } else { "," };
        let codes = codes.iter().map(|code| escape::json(code)).collect::<Vec<_>>().join(comma);
        let Some(object) = object else {
            return match self.map.allow {
                Some(list) => layout::push(self.text, list, &codes),
                None => self.add_key("allow", &codes),
            };
        };
        let whole = self.map.of(object)?.whole;
        let members = layout::members(self.text, whole);
        match members.iter().find(|member| member.name == "allow") {
            Some(allow) => layout::push(self.text, allow.value, &codes),
            None => {
                let layout = Layout::of(self.text, whole);
                Some(Edit::insert(
                    members.last()?.value.end(),
                    format!("{}\"allow\"{}[{codes}]", layout.comma, layout.colon),
                ))
            }
        }
    }

    /// Adds a top-level key with a list, just before that of the board, if it has one.
    fn add_key(&self, key: &str, entries: &str) -> Option<Edit> {
        let anchor = self.map.content.map(|_| self.map.anchor)?;
        let colon = if self.is_spaced() { ": " } else { ":" };
        let space = match space_before(self.text, anchor.start()) {
            "" if self.is_spaced() => " ",
            space => space,
        };
        anchor
            .of(self.text)
            .starts_with('"')
            .then(|| Edit::insert(anchor.start(), format!("\"{key}\"{colon}[{entries}],{space}")))
    }

    /// Whether the file puts a space after a colon, as a minified one does not.
    fn is_spaced(&self) -> bool {
        self.map.content.is_none_or(|list| !self.text[..list.start()].ends_with(':'))
    }
}

/// Adds a word to the word list at `list`, laid out like the last one.
pub fn add_word(text: &str, list: Span, word: &Word) -> Option<Edit> {
    let layout = layout::last_item(text, list).map_or(Layout::plain(true), |last| Layout::of(text, last));
    layout::push(text, list, &layout.object(&word_fields(word)))
}

fn word_fields(word: &Word) -> [(&'static str, String); 2] {
    [("name", escape::json(&word.name)), ("role", escape::json(word.role.name()))]
}
