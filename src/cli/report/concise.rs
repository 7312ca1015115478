//! One line a finding, for a quickfix list: `path:line:column: severity[code]: message`.

use std::path::Path;

use super::format::{ReportFormat, ReportKind};
use super::subject::{CheckedFile, ReportOptions};
use crate::analysis::{Analysis, LocatedFinding};
use crate::cli::output::{BOLD, Paint, severity_style};
use crate::text::{escape, limits};

pub const FORMAT: ReportFormat<String> = ReportFormat {
    kind: ReportKind::Lines,
    section: |subject| lines(subject, subject.findings.iter().copied()),
    render: |lines, _| lines,
};

fn lines<'a>(subject: &CheckedFile, findings: impl Iterator<Item = &'a LocatedFinding>) -> String {
    let paint = subject.manner.paint;
    let line = |finding: &LocatedFinding| {
        // A quickfix list needs a line and a column, even for a binary file.
        let place = subject.place(finding) + if finding.span.is_some() { "" } else { ":1:1" };
        let label = paint.with(
            severity_style(finding.severity),
            format!("{}[{}]", finding.severity.name(), finding.lint.code),
        );
        format!("{}: {label}: {}\n", paint.with(BOLD, place), subject.message_with_whereabouts(finding))
    };
    findings.map(line).collect()
}

/// Why part of a file could not be read, for the standard error of other commands.
pub fn faults(shown: &Path, analysis: &Analysis) -> String {
    for_stderr(shown, analysis, analysis.faults())
}

/// The findings on the keys of a file that was read at `Depth::Keys`, for standard error.
pub fn key_findings(shown: &Path, analysis: &Analysis) -> String {
    for_stderr(shown, analysis, analysis.levels.iter().flat_map(|level| analysis.key_findings(level)))
}

fn for_stderr<'a>(path: &Path, file: &Analysis, found: impl Iterator<Item = &'a LocatedFinding>) -> String {
    let options = ReportOptions { paint: Paint::for_stderr(), min_severity: None };
    let subject = CheckedFile::new(path, file, options);
    escape::without_commands(&lines(&subject, found.take(limits::SHOWN_FINDINGS)))
}
