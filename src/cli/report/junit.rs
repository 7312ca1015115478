//! `--format junit`: a suite for each file, and a test case for each finding.

use foldhash::HashSet;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::format::{ReportFormat, ReportKind};
use super::subject::CheckedFile;
use crate::analysis::LocatedFinding;
use crate::project::paths;
use crate::text::escape::plain;
use crate::text::phrase;

pub const FORMAT: ReportFormat<TestSuite> = ReportFormat {
    kind: ReportKind::Document,
    section: findings,
    render: |suites, totals| document(suites.into_iter().chain((!totals.is_complete).then(incomplete))),
};

pub struct Case {
    pub name: String,
    /// The type of the failure. None for a case that passes.
    pub failure: Option<&'static str>,
    pub message: String,
    /// The message with its place.
    pub text: String,
}

/// Only a finding that fails the check is a failure. A clean file has one case, which passes.
fn findings(subject: &CheckedFile) -> TestSuite {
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
    if subject.tally.hidden_failing > 0 {
        let hidden = phrase::count(subject.tally.hidden_failing, "finding");
        let message = format!("the check fails on {hidden} that --min-severity hides");
        let (name, text) = (format!("hidden findings in {path}"), message.clone());
        cases.push(Case { name, failure: Some("hidden"), message, text });
    } else if cases.is_empty() {
        let name = format!("no findings in {path}");
        cases.push(Case { name, failure: None, message: String::new(), text: String::new() });
    }
    suite(&path, &cases)
}

/// Keeps the report of a run that failed from looking green.
pub fn incomplete() -> TestSuite {
    let (name, text) = ("finish the run".into(), "the log has the cause".into());
    let message = "a file could not be read or written, or the run was interrupted".into();
    suite("babalint", &[Case { name, failure: Some("error"), message, text }])
}

pub fn suite(path: &str, cases: &[Case]) -> TestSuite {
    let mut suite = TestSuite::new(&*plain(path));
    for Case { name, failure, message, text } in cases {
        let mut case = TestCase::new(&*plain(name), TestCaseStatus::success());
        case.classname = Some(suite.name.clone());
        if let Some(kind) = *failure {
            case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            case.status.set_type(kind).set_message(&*plain(message)).set_description(&*plain(text));
        } else if !text.is_empty() {
            case.set_system_out(&*plain(text));
        }
        suite.add_test_case(case);
    }
    suite
}

/// Viewers merge cases of one name, so a name that comes again gets a number.
pub fn document(suites: impl IntoIterator<Item = TestSuite>) -> Vec<String> {
    let (mut report, mut names) = (Report::new("babalint"), HashSet::default());
    report.add_test_suites(suites);
    for case in report.test_suites.iter_mut().flat_map(|suite| &mut suite.test_cases) {
        while !names.insert(case.name.as_str().to_owned()) {
            case.name = format!("{} (case {})", case.name.as_str(), names.len() + 1).into();
        }
    }
    vec![report.to_string().expect("a string takes any XML")]
}
