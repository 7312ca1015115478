//! `--format junit`: a suite for each file, and a test case for each finding.

use super::{Subject, Tally};
use crate::analysis::LocatedFinding;
use crate::project::paths;
use crate::text::escape::xml;

/// Only a finding that fails the check is a failure. A clean file has one case, which passes.
pub(super) fn suite(subject: &Subject) -> String {
    let (path, findings) = (paths::shown(subject.shown), &subject.analysis.findings);
    let path = xml(&path);
    let case = |finding: &LocatedFinding| {
        let (place, message) = (subject.place(finding), subject.message_with_whereabouts(finding));
        let (place, message, code) = (xml(&place), xml(&message), finding.lint.code);
        let body = match finding.fails {
            true => format!(
                "<failure type=\"{}\" message=\"{message}\">{place}: {message}</failure>",
                finding.severity.name()
            ),
            false => format!("<system-out>{place}: {message}</system-out>"),
        };
        format!("    <testcase name=\"{code} at {place}\" classname=\"{path}\">{body}</testcase>\n")
    };
    let cases = match findings.is_empty() {
        true => format!("    <testcase name=\"no findings\" classname=\"{path}\"/>\n"),
        false => findings.iter().map(case).collect(),
    };
    let failures = findings.iter().filter(|finding| finding.fails).count();
    format!(
        "  <testsuite name=\"{path}\" tests=\"{}\" failures=\"{failures}\" errors=\"0\">\n{cases}  </testsuite>\n",
        findings.len().max(1)
    )
}

pub(super) fn document(suites: Vec<String>, tally: Tally) -> Vec<String> {
    let tests: usize = suites.iter().map(|suite| suite.matches("<testcase ").count()).sum();
    let start = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"babalint\" tests=\"{tests}\" failures=\"{}\" errors=\"0\">\n",
        tally.failing
    );
    [vec![start], suites, vec!["</testsuites>\n".to_owned()]].concat()
}
