//! `--format json`: an entry for each finding. Its keys are a promise to scripts.

use serde::Serialize;

use super::format::{ReportFormat, ReportKind};
use super::subject::CheckedFile;
use crate::cli::json;
use crate::settings::Severity;
use crate::text::LineColumn;

pub const FORMAT: ReportFormat<String> =
    ReportFormat { kind: ReportKind::Document, section: entries, render: |entries, _| json::array(entries) };

#[derive(Serialize)]
struct JsonFinding<'a> {
    path: &'a str,
    level: Option<usize>,
    code: &'static str,
    severity: Severity,
    message: &'a str,
    start: Option<LineColumn>,
    end: Option<LineColumn>,
    cells: Vec<[i64; 2]>,
}

fn entries(subject: &CheckedFile) -> String {
    let path = subject.shown.to_string_lossy();
    json::joined(subject.findings.iter().map(|finding| {
        let [start, end] = finding.span.map_or([None; 2], |span| subject.range(span).map(Some));
        let cells = finding.cells.iter().map(|cell| [cell.x, cell.y]).collect();
        JsonFinding {
            path: &path,
            level: finding.level,
            code: finding.lint.code,
            severity: finding.severity,
            message: &finding.message,
            start,
            end,
            cells,
        }
    }))
}
