//! `--statistics`: how many findings each lint has, as a table or as JSON.

use serde_json::json;

use super::format::{ReportFormat, ReportKind, RunTotals};
use super::tally::Count;
use crate::cli::json;

pub const TABLE: ReportFormat<()> = ReportFormat {
    kind: ReportKind::Prose,
    section: |_| (),
    render: |_, RunTotals { tally, manner, .. }| vec![tally.table(|_| true, "", manner.paint)],
};

pub const JSON: ReportFormat<()> = ReportFormat {
    kind: ReportKind::Document,
    render: |_, totals| {
        let entry = |count: Count| json!({ "code": count.lint.code, "severity": count.weight.severity, "count": count.findings });
        json::array([json::joined(totals.tally.by_lint(|_| true).into_iter().map(entry))])
    },
    ..TABLE
};
