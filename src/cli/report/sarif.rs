//! `--format sarif`: SARIF 2.1.0, for code scanning.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::format::{ReportFormat, ReportKind};
use super::subject::CheckedFile;
use crate::lint;
use crate::settings::Severity;
use crate::text::{Span, escape};

pub const FORMAT: ReportFormat<Vec<SarifResult>> = ReportFormat {
    kind: ReportKind::Document,
    section: results,
    render: |results, totals| log(results, totals.is_complete),
};

/// What a name in a URI must not hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The names of these types and their fields are those of the standard. A `Value` for each finding
/// would take ten times the memory.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SarifResult {
    rule_id: &'static str,
    level: &'static str,
    message: SarifMessage,
    locations: [SarifLocation; 1],
    related_locations: Vec<SarifLocation>,
}

#[derive(Serialize)]
struct SarifMessage {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifLocation {
    physical_location: PhysicalLocation,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<SarifMessage>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: SarifRegion,
}

#[derive(Clone, Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum SarifRegion {
    Text {
        start_line: usize,
        start_column: usize,
        end_line: usize,
        end_column: usize,
    },
    /// GitHub needs a region, even in a binary file.
    Binary {
        start_line: usize,
    },
}

#[derive(Serialize)]
struct SarifLog {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [SarifRun; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRun {
    tool: Value,
    invocations: Value,
    column_kind: &'static str,
    results: Vec<SarifResult>,
}

fn results(subject: &CheckedFile) -> Vec<SarifResult> {
    let file = ArtifactLocation { uri: uri(&subject.path_from_root()) };
    let location = |span: Option<Span>, id, message| {
        let region = span.map_or(SarifRegion::Binary { start_line: 1 }, |span| {
            let [start, end] = subject.range(span);
            SarifRegion::Text {
                start_line: start.line,
                start_column: start.column,
                end_line: end.line,
                end_column: end.column,
            }
        });
        SarifLocation {
            physical_location: PhysicalLocation { artifact_location: file.clone(), region },
            id,
            message,
        }
    };
    Vec::from_iter(subject.findings.iter().map(|finding| {
        // Square brackets would need escapes, which some viewers show.
        let within = subject.whereabouts(finding).map(|within| format!(" (in {within})"));
        let places =
            subject.analysis.level_of(finding).into_iter().flat_map(|level| finding.related_places(level));
        let related = places.take(8).enumerate();
        SarifResult {
            rule_id: finding.lint.code,
            level: level(Some(finding.severity)),
            message: message(&(finding.message.clone() + &within.unwrap_or_default())),
            locations: [location(finding.span, None, None)],
            related_locations: related
                .map(|(id, (span, label))| location(Some(span), Some(id), Some(message(&label))))
                .collect(),
        }
    }))
}

fn log(files: Vec<Vec<SarifResult>>, is_complete: bool) -> Vec<String> {
    let rules = lint::ALL.iter().map(|lint| {
        json!({
            "id": lint.code,
            "shortDescription": { "text": lint.summary },
            "fullDescription": { "text": lint.details },
            "help": { "text": lint.explanation(), "markdown": lint.explanation() },
            "defaultConfiguration": { "level": level(lint.default), "enabled": lint.default.is_some() },
        })
    });
    let tool = json!({ "driver": { "name": "babalint", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() } });
    let run = SarifRun {
        tool,
        invocations: json!([{ "executionSuccessful": is_complete }]),
        column_kind: "unicodeCodePoints",
        results: files.into_iter().flatten().collect(),
    };
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    vec![escape::to_json(&SarifLog { schema, version: "2.1.0", runs: [run] }), "\n".into()]
}

fn level(severity: Option<Severity>) -> &'static str {
    severity.filter(|&severity| severity > Severity::Info).map_or("note", Severity::name)
}

/// In a SARIF message, `[text](target)` is a link, `\` an escape and `{0}` a placeholder.
fn message(text: &str) -> SarifMessage {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    SarifMessage { text: text.replace('{', "{{").replace('}', "}}") }
}

fn uri(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|name| percent_encode(name.as_encoded_bytes(), RESERVED).to_string()))
        .join("/")
}
