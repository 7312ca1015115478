//! The context and the helpers that the writers of lines, grids and JSON share.

use super::speller::{Speller, Wanted};
use crate::engine::{Board, Cell, Direction, ObjectId};
use crate::format::ObjectSpans;
use crate::format::edit::{EditPlan, LevelText, ObjectState, Refusal};
use crate::format::keys::edits as key_edits;
use crate::format::mapped::mapping::Mapping;
use crate::format::mapped::symbols::in_case_of;
use crate::text::{Edit, Span, apply};

pub struct EditContext<'a> {
    pub mapping: &'a Mapping,
    pub level: LevelText<'a>,
    pub plan: &'a EditPlan<'a>,
    pub speller: Speller<'a>,
}

/// An object that stays, before and after, both in the file's own coordinates.
pub struct Alteration<'a> {
    pub spans: ObjectSpans,
    pub old: ObjectState<'a>,
    pub new: ObjectState<'a>,
}

impl<'a> EditContext<'a> {
    pub fn size(&self) -> (i64, i64) {
        self.plan.size.unwrap_or((self.level.board.width, self.level.board.height))
    }

    /// A thing on a board of this height, in the file's own coordinates.
    pub fn typed<'t>(&self, thing: ObjectState<'t>, height: i64) -> ObjectState<'t> {
        let y = if self.mapping.is_y_up { (height - 1).saturating_sub(thing.cell.y) } else { thing.cell.y };
        ObjectState { cell: Cell::new(thing.cell.x, y), ..thing }
    }

    pub fn before(&self, object: ObjectId) -> ObjectState<'a> {
        self.typed(ObjectState::of(self.level.board, object), self.level.board.height)
    }

    /// None for an object that goes.
    pub fn after(&self, object: ObjectId) -> Option<ObjectState<'a>> {
        let thing = self
            .plan
            .changed
            .get(&object)
            .copied()
            .unwrap_or(Some(ObjectState::of(self.level.board, object)));
        Some(self.typed(thing?, self.size().1))
    }

    pub fn added(&self) -> impl Iterator<Item = ObjectState<'a>> {
        self.plan.added.iter().map(|&thing| self.typed(thing, self.size().1))
    }

    /// Where y counts from the bottom, a new height changes the y of every object.
    pub fn alterations(&self) -> Vec<Alteration<'a>> {
        let objects: Vec<ObjectId> = match self.mapping.is_y_up && self.plan.size.is_some() {
            true => self.level.board.objects().collect(),
            false => self.plan.changed.keys().copied().collect(),
        };
        let alteration = |object: ObjectId| {
            let (old, new) = (self.before(object), self.after(object)?);
            (old != new).then(|| Alteration { spans: self.level.map.objects[object.index()], old, new })
        };
        objects.into_iter().filter_map(alteration).collect()
    }

    /// The last object of a kind, which a new one is best copied from.
    pub fn last_of(board: &Board, is_like: impl Fn(&str) -> bool) -> Option<ObjectId> {
        board.objects().filter(|&object| is_like(board.kind(object))).last()
    }

    /// The edits of the width and the height, where the file states them.
    pub fn resize(&self) -> Vec<Edit> {
        let (LevelText { text, map, board }, (width, height)) = (self.level, self.size());
        let sides = [(map.width, board.width, width), (map.height, board.height, height)];
        sides
            .into_iter()
            .filter(|(_, old, new)| old != new)
            .filter_map(|(span, _, new)| Some(number(text, span?, new)))
            .collect()
    }

    /// What to write over the facing `old`.
    pub fn facing_symbol(&self, old: &str, facing: Direction) -> Result<String, Refusal> {
        self.mapping.alphabet.direction(old.trim()).ok_or_else(|| key_edits::unreadable("facing"))?;
        let symbol = self.mapping.alphabet.facing_symbol(facing);
        Ok(if symbol == facing.name() { in_case_of(&symbol, old) } else { symbol })
    }

    /// The symbol that is wanted, which is the old one where that will do.
    pub fn symbol(
        &self,
        old: Option<(&str, ObjectState)>,
        wanted: Wanted,
        fits: &dyn Fn(&str) -> bool,
    ) -> Result<String, Refusal> {
        match old {
            Some((symbol, old))
                if old.kind == wanted.kind
                    && wanted.facing.is_none_or(|facing| facing == self.speller.facing(symbol)) =>
            {
                Ok(symbol.to_owned())
            }
            _ => self.speller.symbol(wanted, old, fits),
        }
    }
}

/// Writes a number over another, in quotes if that one is.
pub fn number(text: &str, span: Span, value: i64) -> Edit {
    Edit::replace(
        span,
        if span.of(text).starts_with('"') { format!("\"{value}\"") } else { value.to_string() },
    )
}

/// A copy of the text at `span` with edits made in it.
pub fn copy_with(text: &str, span: Span, edits: Vec<Edit>) -> String {
    let inside = |edit: Edit| {
        Edit::replace(Span::new(edit.span.start() - span.start(), edit.span.end() - span.start()), edit.text)
    };
    apply(span.of(text), edits.into_iter().map(inside).collect())
}

/// The whole line that `span` lies on, without its ending.
pub fn line_around(text: &str, span: Span) -> Span {
    let start = text[..span.start()].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    Span::new(start, text[span.end()..].find(['\n', '\r']).map_or(text.len(), |rest| span.end() + rest))
}

/// Takes out a line with its ending. The last line of a file may have none.
pub fn delete_line(text: &str, line: Span) -> Edit {
    let rest = &text[line.end()..];
    Edit::delete(Span::new(
        line.start(),
        line.end() + if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) },
    ))
}

/// Puts lines in after a line, whether or not that one is taken out.
pub fn add_lines(text: &str, after: Span, is_deleted: bool, lines: &[String]) -> Edit {
    let end = delete_line(text, after).span.end();
    let ending = crate::text::line_ending(text);
    let (lead, tail) = match end > after.end() {
        true => ("", ending),
        false => (if is_deleted { "" } else { ending }, ""),
    };
    Edit::insert(
        end,
        if lines.is_empty() { String::new() } else { [lead, &lines.join(ending), tail].concat() },
    )
}
