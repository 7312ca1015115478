//! `--format github`: workflow commands, which GitHub Actions shows as annotations.

use std::cmp::Reverse;
use std::path::Path;

use super::format::{Passage, ReportFormat, ReportKind, RunTotals};
use super::subject::CheckedFile;
use super::tally::FindingRank;
use crate::analysis::LocatedFinding;
use crate::cli::output::Paint;
use crate::project::paths;
use crate::settings::Severity;
use crate::text::{LineColumn, escape};

pub const FORMAT: ReportFormat<Vec<Passage>> =
    ReportFormat { kind: ReportKind::Lines, section: annotations, render: worst_first };

/// GitHub shows this many annotations of each severity, and drops the rest without a word.
const SHOWN: usize = 10;

fn annotations(subject: &CheckedFile) -> Vec<Passage> {
    let from_root = subject.path_from_root();
    let passage = |finding: &&LocatedFinding| {
        // The log shows only the message, so the place is repeated there.
        let message = format!("{}: {}", subject.place(finding), subject.message_with_whereabouts(finding));
        let range = finding.span.map(|span| subject.range(span));
        let text = annotation(finding.severity, &from_root, range, finding.lint.code, &message);
        Passage { text, weight: Some(FindingRank::of(finding)) }
    };
    subject.findings.iter().map(passage).collect()
}

fn worst_first(files: Vec<Vec<Passage>>, RunTotals { tally, .. }: &RunTotals) -> Vec<String> {
    let mut annotations = Vec::from_iter(files.into_iter().flatten());
    annotations.sort_by_key(|passage| Reverse(passage.weight.map(|weight| (weight.severity, weight.fails))));
    let mut lines: Vec<String> = annotations.into_iter().map(|passage| passage.text).collect();
    if Severity::WORST_FIRST
        .into_iter()
        .any(|severity| tally.findings(|weight| weight.severity == severity) > SHOWN)
    {
        let summary = tally.summary(Paint::NONE);
        let notice = format!(
            "::notice title=babalint::{} GitHub shows {SHOWN} of each severity; the log lists all.\n",
            summary.trim_end()
        );
        // As the first notice it is among those shown.
        lines.insert(tally.findings(|weight| weight.severity > Severity::Info), notice);
        lines.push(summary);
    }
    lines
}

/// `range` counts from 1.
pub fn annotation(
    severity: Severity,
    from_root: &Path,
    range: Option<[LineColumn; 2]>,
    code: &str,
    message: &str,
) -> String {
    let command = if severity == Severity::Info { "notice" } else { severity.name() };
    let place = match range {
        // GitHub drops an annotation that has columns and runs over several lines.
        Some([start, end]) if start.line != end.line => {
            format!(",line={},endLine={}", start.line, end.line)
        }
        Some([start, end]) => {
            format!(",line={0},endLine={0},col={1},endColumn={2}", start.line, start.column, end.column)
        }
        None => String::new(),
    };
    let file = property(&paths::with_slashes(from_root));
    format!("::{command} file={file}{place},title=babalint ({code})::{}\n", data(message))
}

fn data(text: &str) -> String {
    let encoded = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    escape::without_commands(&escape::controls(&encoded))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
