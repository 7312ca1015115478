//! What the text editor shows and offers, converted from what `ide` says.

use std::sync::Arc;

use babalint::__core::config::Problem;
use babalint::__core::ide::hints::{self, HintSpace};
use babalint::__core::ide::hover::{self, Markup};
use babalint::__core::ide::permanence::{self, PermanenceByLevel};
use babalint::__core::ide::ranges::{Ranges, TextPosition};
use babalint::__core::ide::{actions, completion, verdict};
use babalint::__core::text::{Span, Unit, limits, phrase};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::{self, File};

/// A pane of text is narrow, and shows few levels at once.
const MAX_MARKED_LEVELS: usize = 20;

#[derive(Deserialize)]
pub struct At {
    position: TextPosition,
}

#[derive(Deserialize)]
pub struct Within {
    start: TextPosition,
    end: TextPosition,
    /// How many characters of a line are in sight.
    columns: Option<usize>,
}

impl Within {
    fn span(&self, ranges: &Ranges) -> Span {
        let start = ranges.offset(self.start);
        Span::new(start, ranges.offset(self.end).max(start))
    }
}

pub fn diagnostics(file: &File, ranges: &Ranges, problems: &[Problem]) -> Value {
    let diagnostic = |span, severity: Value, code: Option<&str>, message: &str| json!({ "range": ranges.range(span), "severity": severity, "code": code, "message": message });
    let (findings, left_out) = file.analysis.shown_findings();
    let mut all = Vec::from_iter(findings.into_iter().map(|finding| {
        let span = finding.span.unwrap_or_default();
        diagnostic(span, json!(finding.severity), Some(finding.lint.code), &finding.message)
    }));
    let of_searches =
        verdict::problems(file.analysis, file.searched).into_iter().take(limits::SHOWN_FINDINGS);
    all.extend(of_searches.map(|it| diagnostic(it.span, json!("warning"), Some(it.code), &it.message)));
    for problem in problems {
        all.push(if problem.file.path == file.settings.path {
            diagnostic(problem.span, json!("error"), None, &problem.message)
        } else {
            let message =
                format!("{} has a mistake: {}", files::name_of(&problem.file.path), problem.message);
            diagnostic(Span::default(), json!("warning"), None, &message)
        });
    }
    if left_out > 0 {
        let message = format!("{} not shown", phrase::count(left_out, "more finding"));
        all.push(diagnostic(Span::default(), json!("info"), None, &message));
    }
    all.into()
}

pub fn hints(file: &File, ranges: &Ranges, within: Within) -> Value {
    let (span, analysis) = (within.span(ranges), file.analysis);
    let in_sight = analysis.levels.iter().filter(|level| level.map.whole.meets(span));
    let levels = Vec::from_iter(in_sight.take(MAX_MARKED_LEVELS).map(|level| level.index));
    let (permanent, _) = permanence::renewed(analysis, &levels, &PermanenceByLevel::new());
    let room =
        HintSpace { line_width: hints::LINE_WIDTH, columns: within.columns.map(|columns| columns.max(24)) };
    let (hints, _) = hints::hints(analysis, &permanent, ranges.lines(), span, room);
    let convert = |hint: hints::Hint| json!({ "position": ranges.position(hint.offset), "label": hint.label, "tooltip": hint.tooltip });
    hints.into_iter().map(convert).collect()
}

pub fn hover(file: &File, ranges: &Ranges, At { position }: At) -> Value {
    let hover = hover::hover(file.analysis, ranges.offset(position), Markup::Plain);
    json!(hover.map(|hover| json!({ "range": ranges.range(hover.span), "text": hover.text })))
}

pub fn actions(file: &File, ranges: &Ranges, within: Within) -> Value {
    let convert = |action: actions::Action| {
        let (uri, edits) = match action.file.as_ref().map(Arc::as_ref) {
            Some(other) => (
                files::name_of(&other.path),
                Ranges::new(other.text.content(), Unit::Utf16).edits(action.edits),
            ),
            None => (file.name.to_owned(), ranges.edits(action.edits)),
        };
        let range = ranges.range(action.finding.span.unwrap_or_default());
        json!({ "title": action.title, "code": action.finding.lint.code, "range": range, "uri": uri, "edits": edits })
    };
    actions::actions(file.analysis, &file.settings, within.span(ranges)).into_iter().map(convert).collect()
}

pub fn completions(file: &File, ranges: &Ranges, At { position }: At) -> Value {
    let offset = ranges.offset(position);
    let completions = completion::kinds(file.analysis, offset, false)
        .unwrap_or_else(|| completion::new_objects(file.analysis, offset));
    let convert = |completion: completion::Completion| {
        let edits = ranges.edits([completion.edit].into_iter().chain(completion.extra_edit).collect());
        json!({ "label": completion.label, "detail": completion.detail, "filter": completion.filter, "edits": edits })
    };
    completions.into_iter().map(convert).collect()
}
