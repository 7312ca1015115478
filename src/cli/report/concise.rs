//! One line a finding, for a quickfix list: `path:line:column: severity[code]: message`.

use std::path::Path;

use super::Subject;
use crate::analysis::{Analysis, LocatedFinding};
use crate::cli::output::{BOLD, Paint, severity_style};
use crate::text::limits;

pub(super) fn lines<'a>(
    subject: &Subject,
    findings: impl Iterator<Item = &'a LocatedFinding>,
    paint: Paint,
) -> String {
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
    lines(&Subject::new(shown, analysis), analysis.faults().take(limits::SHOWN_FINDINGS), Paint::for_stderr())
}
