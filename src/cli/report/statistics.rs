//! `--statistics`: how many findings each lint has, as a table or as JSON.

use serde_json::json;

use super::format::{Format, Shape, Totals};
use super::tally::Count;
use super::{concise, human};
use crate::cli::json;

const TABLE: Format = Format {
    name: "statistics",
    shape: Shape::Prose,
    file: |_| Vec::new(),
    whole: |_, Totals { tally, manner }| vec![tally.table(|_| true, "", manner.paint)],
};

const JSON: Format = Format {
    shape: Shape::Document,
    whole: |_, totals| {
        let entry = |count: Count| json!({ "code": count.lint.code, "severity": count.weight.severity, "count": count.findings });
        json::array([json::joined(totals.tally.by_lint(|_| true).into_iter().map(entry))])
    },
    ..TABLE
};

/// None for a format that has no place for counts.
pub fn in_place_of(format: &Format) -> Option<&'static Format> {
    let pairs = [(human::FORMAT, &TABLE), (concise::FORMAT, &TABLE), (super::json::FORMAT, &JSON)];
    pairs.into_iter().find(|(listing, _)| listing.name == format.name).map(|(_, counting)| counting)
}
