//! What `check` folds, filters and counts.

use serde_json::json;

use crate::support::{CLEAN, Project, clean_with, level};

/// Levels with one info each, `open-sentence`, and one with a warning.
fn with_infos(count: usize) -> Project {
    let project = Project::with("warning.json", level(&clean_with("ROCK IS .")));
    for index in 0..count {
        project.write(&format!("{index}.json"), level(&clean_with("ROCK IS . . / . . . . / . . PUSH . / .")));
    }
    project
}

fn reports(project: &Project, flags: &str) -> [usize; 2] {
    let out = project.run(&format!("check {flags}")).out;
    ["warning[half-sentence]", "info[open-sentence]"].map(|label| out.matches(label).count())
}

#[test]
fn many_findings_that_do_not_fail_fold_into_counts() {
    assert_eq!(reports(&with_infos(10), ""), [1, 10]);
    let project = with_infos(11);
    assert_eq!(reports(&project, ""), [1, 0]);
    project
        .run("check")
        .expect(1, "Not shown, and not failing the check:\n  11  info  open-sentence  ")
        .expect(1, "`--min-severity info` shows them in full")
        .expect(1, "Checked 12 levels: 1 warning, 11 infos.");
    assert_eq!(reports(&project, "--fail-on error"), [1, 0]);
    for flags in ["--min-severity info", "--fail-on info", "--format concise"] {
        assert_eq!(reports(&project, flags), [1, 11], "{flags}");
    }
}

#[test]
fn objects_of_one_unknown_kind_are_one_report() {
    let project = Project::with("a.json", level(&clean_with("zork zork zork / zork splat zork")));
    let run = project.run("check");
    run.expect(1, "= 5 times: also at (1, 4), (2, 4), (0, 5) and (2, 5)").expect(1, "6 warnings");
    assert_eq!((run.out.matches("warning[unknown-object]").count(), project.codes("").len()), (2, 6));
}

#[test]
fn min_severity_filters_every_format_and_leaves_the_exit_code() {
    let project = with_infos(1);
    for format in ["human", "concise", "json", "github", "sarif", "junit"] {
        let run = |least: &str| project.run(&format!("check --format {format} --min-severity {least}"));
        let named = |least| ["warning.json", "0.json:"].map(|path| run(least).out.contains(path));
        assert_eq!(named("warning"), [true, false], "{format}");
        assert!(run("warning").out.len() < run("info").out.len(), "{format}");
        let run = run("error");
        run.expect(1, "The check fails on 1 finding that --min-severity hides.");
        assert!(!run.out.contains("ROCK IS has no word after it"), "{format}");
    }
    project
        .run("check --min-severity warning 0.json")
        .expect(0, "Checked 1 level: 1 finding below --min-severity.");
}

#[test]
fn statistics_are_only_counts() {
    let project = with_infos(2);
    let run = project.run("check --statistics");
    let starts: Vec<_> = run.out.lines().map(|line| &line[..25]).collect();
    assert_eq!(
        starts,
        ["1  warning  half-sentence", "2  info     open-sentence", "Checked 3 levels: 1 warni"]
    );
    assert_eq!(run.code, 1);
    assert_eq!(
        project.run("check --statistics --format json --min-severity warning").json(),
        [json!({ "code": "half-sentence", "severity": "warning", "count": 1 })]
    );
    project.run("check --statistics --format sarif").expect(2, "cannot go with --format sarif");
    let clean = Project::with("a.json", level(CLEAN));
    assert_eq!(clean.run("check --statistics").out, "Checked 1 level: all clean.\n");
}
