//! A finding with its place in the file. This is the one step from objects to bytes.

use std::cmp::Reverse;
use std::ops::Deref;

use super::CompiledLevel;
use crate::engine::{Cell, ObjectId};
use crate::lint::{self, Lint, Place, ReportedFinding};
use crate::settings::Severity;
use crate::text::{Span, escape};

#[derive(Debug)]
pub struct LocatedFinding {
    pub lint: &'static Lint,
    pub severity: Severity,
    /// Whether it fails a check. Its severity alone does not tell.
    pub fails: bool,
    /// None for a fault of the whole file.
    pub level: Option<usize>,
    /// None in a binary file.
    pub span: Option<Span>,
    details: lint::Finding,
}

impl Deref for LocatedFinding {
    type Target = lint::Finding;

    fn deref(&self) -> &lint::Finding {
        &self.details
    }
}

impl LocatedFinding {
    pub(super) fn locate(
        ReportedFinding { lint, severity, fails, level, finding }: ReportedFinding,
        levels: &[CompiledLevel],
        is_text: bool,
    ) -> Self {
        let within = level.map(|index| &levels[index]);
        let spans = |object| within?.map.of(object);
        let span = match finding.place {
            Place::Object(object) => spans(object).map(|spans| spans.kind),
            Place::X(object) => spans(object).map(|spans| spans.x),
            Place::Y(object) => spans(object).map(|spans| spans.y),
            Place::Level => within.map(|level| level.map.anchor),
            Place::Solution => within.map(|level| level.map.solution.unwrap_or(level.map.anchor)),
            Place::Expect => within.map(|level| level.map.expect.unwrap_or(level.map.anchor)),
            Place::Mark(index) => within.map(|level| level.notes.marks[index].span),
            Place::Allowance(_) => None,
            Place::File(span) => span,
        };
        let span = is_text.then(|| span.unwrap_or_default());
        Self { lint, severity, fails, level, span, details: finding }
    }

    pub(super) fn at(
        span: Span,
        ReportedFinding { lint, severity, fails, level, finding }: ReportedFinding,
    ) -> Self {
        Self { lint, severity, fails, level, span: Some(span), details: finding }
    }

    /// A sort key that puts the most urgent first. A passed limit leads, since it explains why other
    /// findings are missing.
    pub fn urgency(&self) -> impl Ord + use<> {
        (!self.lint.is_about_limits(), Reverse(self.severity))
    }

    pub(super) fn order(&self) -> (bool, Option<Span>, Option<(i64, i64)>) {
        (!self.lint.is_about_limits(), self.span, self.cells.first().map(|cell| (cell.y, cell.x)))
    }

    /// The one tile that stands for the finding.
    pub fn main_cell(&self, level: Option<&CompiledLevel>) -> Option<Cell> {
        let of_object = self.object().zip(level).map(|(object, level)| level.book.board.cell(object));
        of_object.or(self.cells.first().copied())
    }

    /// The tile that a new `[[allow]]` names.
    pub fn cell_to_allow(&self, level: Option<&CompiledLevel>) -> Option<Cell> {
        let of_object = self.object_to_mark.zip(level).map(|(object, level)| level.book.board.cell(object));
        of_object.or(self.cells.first().copied())
    }

    /// The other places worth a look, each with a label.
    pub fn related_places(&self, level: &CompiledLevel) -> impl Iterator<Item = (Span, String)> {
        let others = self.objects.iter().filter(|&&object| Some(object) != self.object());
        let labelled = others.map(|&object| (object, "is part of this")).chain(self.related.iter().copied());
        labelled.filter_map(|(object, label): (ObjectId, _)| {
            let board = &level.book.board;
            Some((
                level.map.of(object)?.kind,
                format!(
                    "{} at {} {label}",
                    escape::name(board.name(object)),
                    level.notes.as_typed(board, board.cell(object))
                ),
            ))
        })
    }
}
