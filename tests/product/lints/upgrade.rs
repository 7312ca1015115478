//! An upgrade changes no verdict on a project that an earlier release has stored.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Project, Run};

const LATER_LINTS: [&str; 3] = ["broken-solution", "lost-at-start", "won-at-start"];

#[test]
fn a_stored_project_keeps_its_failing_findings_and_exit_codes() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let expected: Value =
        serde_json::from_slice(&std::fs::read(data.join("stored-project.expected.json")).unwrap()).unwrap();
    let project = Project::new();
    for (path, expected) in expected.as_object().unwrap() {
        let check = |flags: &str| {
            Run::of(
                project.command(&format!("check {flags} {path}")).current_dir(data.join("stored-project")),
                b"",
            )
        };
        let exit = ["error", "warning", "info"].map(|severity| check(&format!("--fail-on {severity}")).code);
        let found = check("--format json").json();
        let line = |finding: &Value| {
            let (text, start) = (|key: &str| finding[key].as_str().unwrap(), &finding["start"]);
            format!("{} {} {}:{}", text("severity"), text("code"), start["line"], start["column"])
        };
        let is_old = |finding: &&Value| !LATER_LINTS.contains(&finding["code"].as_str().unwrap());
        let findings: Vec<_> = found.iter().filter(is_old).map(line).collect();
        assert_eq!(&json!({ "exit": exit, "findings": findings }), expected, "{path}");
        let failures = check("--fail-on info --format junit").out.matches("<failure ").count();
        assert_eq!(failures, findings.len(), "{path}");
    }
}
