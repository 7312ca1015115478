//! Keeps the last findings of play and reach on screen while the next ones are worked out.

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::convert::{self, Converter};
use crate::analysis::{Analysis, LocatedFinding};
use crate::lint;
use crate::text::limits::SHOWN_FINDINGS;
use crate::text::{self, Edit, Span};

/// The findings that a quick analysis lacks, as the last full one gave them.
#[derive(Default)]
pub struct CarriedFindings {
    shown: Vec<CarriedFinding>,
    left_out: usize,
}

struct CarriedFinding {
    diagnostic: Diagnostic,
    /// Where it and its related places are now. The diagnostic's own ranges are out of date.
    span: Span,
    related: Vec<Option<Span>>,
}

impl CarriedFindings {
    pub fn of(full: &Analysis, converter: &Converter, uri: &Url) -> Self {
        let is_late = |finding: &&LocatedFinding| !lint::is_quick(finding.lint);
        let carry = |finding: &LocatedFinding| CarriedFinding {
            diagnostic: converter.diagnostic(full, finding, uri),
            span: finding.span.unwrap_or_default(),
            related: converter.related_places(full, finding).map(|(span, _)| Some(span)).collect(),
        };
        let shown: Vec<_> = full.shown_findings().0.into_iter().filter(is_late).map(carry).collect();
        Self { left_out: full.findings.iter().filter(is_late).count() - shown.len(), shown }
    }

    /// The findings in the text after an edit, and whether any was dropped that may well still hold.
    pub fn follow(&self, old: &str, new: &str) -> (Self, bool) {
        if self.shown.is_empty() {
            return (Self { shown: Vec::new(), left_out: self.left_out }, false);
        }
        let edit = text::difference(old, new);
        let follow = |finding: &CarriedFinding| {
            Some(CarriedFinding {
                span: moved(finding.span, &edit)?,
                related: finding.related.iter().map(|&span| moved(span?, &edit)).collect(),
                diagnostic: finding.diagnostic.clone(),
            })
        };
        let shown: Vec<_> = self.shown.iter().filter_map(follow).collect();
        let has_lost_some = shown.len() < self.shown.len() && !edit.text.is_empty();
        (Self { shown, left_out: self.left_out }, has_lost_some)
    }

    /// These findings together with those of a quick analysis of the text that they have followed to.
    pub fn beside(
        &self,
        quick: &Analysis,
        converter: &Converter,
        uri: &Url,
        with_syntax: bool,
    ) -> Vec<Diagnostic> {
        let (mut own, _) = quick.shown_findings();
        own.truncate(SHOWN_FINDINGS - self.shown.len());
        let left_out = quick.findings.len() - own.len() + self.left_out;
        own.retain(|finding| with_syntax || !finding.lint.is_about_syntax());
        let own = own.into_iter().map(|finding| converter.diagnostic(quick, finding, uri));
        let mut all: Vec<_> =
            own.chain(self.shown.iter().map(|finding| finding.diagnostic(converter))).collect();
        if !self.shown.is_empty() {
            all.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.range.start));
        }
        all.extend(convert::left_out(left_out));
        all
    }
}

impl CarriedFinding {
    fn diagnostic(&self, converter: &Converter) -> Diagnostic {
        let mut diagnostic = Diagnostic { range: converter.range(self.span), ..self.diagnostic.clone() };
        if let Some(places) = &mut diagnostic.related_information {
            let mut ranges = self.related.iter().map(|span| span.map(|span| converter.range(span)));
            places.retain_mut(|place| {
                ranges.next().flatten().map(|range| place.location.range = range).is_some()
            });
        }
        diagnostic
    }
}

/// Where a span is after an edit. None if the edit has replaced either of its ends.
fn moved(span: Span, edit: &Edit) -> Option<Span> {
    let (from, to) = (edit.span.start(), edit.span.end());
    let shift = |offset: usize| offset - to + from + edit.text.len();
    match (span.start(), span.end()) {
        (_, end) if end <= from => Some(span),
        (start, end) if start >= to => Some(Span::new(shift(start), shift(end))),
        (start, end) if start <= from && end >= to => Some(Span::new(start, shift(end))),
        _ => None,
    }
}
