//! A project's own formats, and our notation for sketches.

mod drafts;
mod editor;
mod padding;
mod reading;
mod sketches;
mod tables;
mod tools;
mod unread;

use crate::support::Project;

const LEGEND: &str = r#"legend = { "." = "", b = "baba", f = "flag", B = "text:BABA", F = "text:FLAG", I = "text:IS", Y = "text:YOU", W = "text:WIN" }"#;

/// A project whose config maps `a.own` with these keys.
fn mapped(keys: &str, level: impl AsRef<[u8]>) -> Project {
    let project = Project::with("babalint.toml", format!("[[format]]\nfiles = [\"*.own\"]\n{keys}\n"));
    project.write("a.own", level);
    project
}

/// The board as a sketch on one line.
#[track_caller]
fn board(project: &Project, arguments: &str) -> String {
    let run = project.run(&format!("convert --to baba {arguments}"));
    assert_eq!(run.code, 0, "{run:?}");
    run.out
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" / ")
}

/// Each finding as `line:column code: message`.
fn findings(project: &Project) -> Vec<String> {
    let line = |finding: &serde_json::Value| {
        let (start, text) = (&finding["start"], |key: &str| finding[key].as_str().unwrap().to_owned());
        format!("{}:{} {}: {}", start["line"], start["column"], text("code"), text("message"))
    };
    project.run("check --format json").json().iter().map(line).collect()
}
