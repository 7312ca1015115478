//! `--format sarif`: SARIF 2.1.0, for code scanning.

use std::path::Path;

use serde_json::{Value, json};

use super::format::{Format, Passage, Shape};
use super::subject::Subject;
use crate::cli::json;
use crate::lint;
use crate::settings::Severity;
use crate::text::Span;

pub(super) const FORMAT: Format = Format {
    name: "sarif",
    shape: Shape::Document,
    file: |subject| Passage::only(results(subject)),
    whole: |results, _| log(results),
};

fn results(subject: &Subject) -> String {
    let uri = uri(&subject.path_from_root());
    let location = |span: Option<Span>| {
        let region = match span.map(|span| subject.range(span)) {
            Some([start, end]) => {
                json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
            }
            // GitHub needs a region, even in a binary file.
            None => json!({ "startLine": 1 }),
        };
        json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } })
    };
    json::joined(subject.findings.iter().map(|finding| {
        // Square brackets would need escapes, which some viewers show.
        let within = subject.whereabouts(finding).map(|within| format!(" (in {within})"));
        let places =
            subject.analysis.level_of(finding).into_iter().flat_map(|level| finding.related_places(level));
        let related = places.take(8).enumerate().map(|(id, (span, label))| {
            let mut place = location(Some(span));
            (place["id"], place["message"]) = (id.into(), message(&label));
            place
        });
        json!({
            "ruleId": finding.lint.code,
            "level": level(Some(finding.severity)),
            "message": message(&(finding.message.clone() + &within.unwrap_or_default())),
            "locations": [location(finding.span)],
            "relatedLocations": related.collect::<Vec<_>>(),
        })
    }))
}

fn log(results: Vec<Passage>) -> Vec<String> {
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
    let start = format!(
        r#"{{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":"#
    );
    [vec![start], json::array(Passage::texts(results)), vec!["}]}\n".to_owned()]].concat()
}

fn level(severity: Option<Severity>) -> &'static str {
    severity.filter(|&severity| severity > Severity::Info).map_or("note", Severity::name)
}

/// In a SARIF message, `[text](target)` is a link, `\` an escape and `{0}` a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn uri(path: &Path) -> String {
    let encode = |&byte: &u8| match byte {
        b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.iter()
        .map(|name| name.as_encoded_bytes().iter().map(encode).collect::<String>())
        .collect::<Vec<_>>()
        .join("/")
}
