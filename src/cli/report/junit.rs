//! `--format junit`: a suite for each file, and a test case for each finding.

use foldhash::HashSet;

use super::format::{Format, Passage, Shape};
use super::subject::Subject;
use crate::analysis::LocatedFinding;
use crate::project::paths;
use crate::text::escape::xml;

pub(super) const FORMAT: Format = Format {
    name: "junit",
    shape: Shape::Document,
    file: |subject| Passage::only(findings(subject)),
    whole: |suites, _| document(Passage::texts(suites)),
};

const CASE_START: &str = "    <testcase name=\"";

pub struct Case {
    pub name: String,
    /// The type of the failure. None for a case that passes.
    pub failure: Option<&'static str>,
    pub message: String,
    /// The message with its place.
    pub text: String,
}

/// Only a finding that fails the check is a failure. A clean file has one case, which passes.
fn findings(subject: &Subject) -> String {
    let case = |finding: &&LocatedFinding| {
        let (place, message) = (subject.place(finding), subject.message_with_whereabouts(finding));
        // A binary file's place is only its path.
        let within = subject.whereabouts(finding).filter(|_| finding.span.is_none());
        Case {
            name: format!(
                "{} at {place}{}",
                finding.lint.code,
                within.map(|within| format!(" [{within}]")).unwrap_or_default()
            ),
            failure: finding.fails.then_some(finding.severity.name()),
            text: format!("{place}: {message}"),
            message,
        }
    };
    let (path, mut cases) = (paths::shown(subject.shown), Vec::from_iter(subject.findings.iter().map(case)));
    if cases.is_empty() {
        let name = format!("no findings in {path}");
        cases.push(Case { name, failure: None, message: String::new(), text: String::new() });
    }
    suite(&path, &cases)
}

pub fn suite(path: &str, cases: &[Case]) -> String {
    let (path, failures) = (xml(path), cases.iter().filter(|case| case.failure.is_some()).count());
    let line = |case: &Case| {
        let (name, message, text) = (xml(&case.name), xml(&case.message), xml(&case.text));
        let rest = match case.failure {
            Some(kind) => {
                format!("><failure type=\"{kind}\" message=\"{message}\">{text}</failure></testcase>")
            }
            None if text.is_empty() => "/>".to_owned(),
            None => format!("><system-out>{text}</system-out></testcase>"),
        };
        format!("{CASE_START}{name}\" classname=\"{path}\"{rest}\n")
    };
    format!(
        "  <testsuite name=\"{path}\" tests=\"{}\" failures=\"{failures}\" errors=\"0\">\n{}  </testsuite>\n",
        cases.len(),
        cases.iter().map(line).collect::<String>()
    )
}

/// Viewers merge cases of one name, so a name that comes again gets a number.
pub fn document(suites: impl IntoIterator<Item = String>) -> Vec<String> {
    let (mut names, mut failures, mut body) = (HashSet::default(), 0, String::new());
    for suite in suites {
        failures += suite.matches("<failure ").count();
        for line in suite.split_inclusive('\n') {
            let Some((name, rest)) = line.strip_prefix(CASE_START).and_then(|line| line.split_once('"'))
            else {
                body += line;
                continue;
            };
            let mut unique = name.to_owned();
            while names.contains(&unique) {
                unique += &format!(" (case {})", names.len() + 1);
            }
            body.extend([CASE_START, &unique, "\"", rest]);
            names.insert(unique);
        }
    }
    let start = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"babalint\" tests=\"{}\" failures=\"{failures}\" errors=\"0\">\n",
        names.len()
    );
    vec![start, body, "</testsuites>\n".to_owned()]
}
