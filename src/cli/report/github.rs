//! `--format github`: workflow commands, which GitHub Actions shows as annotations.

use std::path::Path;

use super::Subject;
use crate::analysis::LocatedFinding;
use crate::project::paths;
use crate::settings::Severity;
use crate::text::escape;

pub(super) fn annotations(subject: &Subject, from_root: &Path) -> String {
    let file = property(&paths::with_slashes(from_root));
    let annotation = |finding: &LocatedFinding| {
        let command = if finding.severity == Severity::Info { "notice" } else { finding.severity.name() };
        let place = match finding.span.map(|span| subject.range(span)) {
            // GitHub drops an annotation that has columns and runs over several lines.
            Some([start, end]) if start.line != end.line => {
                format!(",line={},endLine={}", start.line, end.line)
            }
            Some([start, end]) => {
                format!(",line={0},endLine={0},col={1},endColumn={2}", start.line, start.column, end.column)
            }
            None => String::new(),
        };
        // The log shows only the message, so the place is repeated there.
        let message =
            data(&format!("{}: {}", subject.place(finding), subject.message_with_whereabouts(finding)));
        format!("::{command} file={file}{place},title=babalint ({})::{message}\n", finding.lint.code)
    };
    subject.analysis.findings.iter().map(annotation).collect()
}

fn data(text: &str) -> String {
    // The runner also obeys the older `##[command]`, anywhere in a line.
    escape::controls(
        &text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace("##[", "## ["),
    )
    .into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
