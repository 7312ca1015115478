//! What users have stored with an earlier release opens, whole, in this one.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Project;

/// The lints that the first release did not have.
const LATER_LINTS: [&str; 7] = [
    "broken-solution",
    "lost-at-start",
    "won-at-start",
    "idle-expect",
    "unread-key",
    "unchecked-solution",
    "inert-object",
];

/// A copy of a project in `tests/data`, and what its release said of it.
fn stored(name: &str) -> (Project, Value) {
    let (data, project) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"), Project::new());
    let mut folders = vec![data.join(name)];
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let inside = path.strip_prefix(data.join(name)).unwrap().to_str().unwrap().to_owned();
            match path.is_dir() {
                true => folders.push(path),
                false => _ = project.write(&inside, std::fs::read(path).unwrap()),
            }
        }
    }
    (
        project,
        serde_json::from_slice(&std::fs::read(data.join(format!("{name}.expected.json"))).unwrap()).unwrap(),
    )
}

/// The findings of the lints that the first release had.
fn old_findings(project: &Project, path: &str) -> Value {
    let line = |finding: &Value| {
        let (text, start) = (|key: &str| finding[key].as_str().unwrap(), &finding["start"]);
        format!("{} {} {}:{}", text("severity"), text("code"), start["line"], start["column"])
    };
    let is_old = |finding: &&Value| !LATER_LINTS.contains(&finding["code"].as_str().unwrap());
    project.run(&format!("check --format json {path}")).json().iter().filter(is_old).map(line).collect()
}

#[test]
fn a_project_of_version_1_keeps_its_findings_and_one_line_of_config_answers_for_its_keys() {
    let (project, expected) = stored("stored-project");
    assert_eq!(old_findings(&project, "."), expected["."]["findings"]);
    assert!(project.codes("").contains(&"unread-key".into()));

    let own_keys = r#"own-keys = ["solution", "expect", "physics", "facing", "means"]"#;
    let config = format!("{own_keys}\n{}", project.read("babalint.toml"));
    let mut codes = project.write("babalint.toml", &config).codes("");
    codes.retain(|code| LATER_LINTS.contains(&&**code));
    assert_eq!(codes, ["lost-at-start", "won-at-start"]);
}

#[test]
fn a_project_of_version_1_keeps_its_exit_codes_with_the_later_lints_off() {
    let (project, expected) = stored("stored-project");
    let off = LATER_LINTS.map(|code| format!("{code} = \"off\"\n")).concat();
    project
        .write("babalint.toml", project.read("babalint.toml").replace("[lints]", &format!("[lints]\n{off}")));
    for (path, expected) in expected.as_object().unwrap() {
        let exit = ["error", "warning", "info"]
            .map(|least| project.run(&format!("check --fail-on {least} {path}")).code);
        assert_eq!(&json!({ "exit": exit, "findings": old_findings(&project, path) }), expected, "{path}");
    }
}

#[test]
fn a_project_of_version_2_gets_the_same_answers_from_every_command() {
    let (project, expected) = stored("stored-project-2");
    for (command, expected) in expected.as_object().unwrap() {
        let run = project.run(&format!("{command} --format json"));
        let keys = || expected["entries"][0].as_object().unwrap().keys();
        let part = |entry: &Value| Value::from_iter(keys().map(|key| (key.clone(), entry[key].clone())));
        let entries: Value = run.json().iter().map(part).collect();
        let found = json!({ "exit": run.code, "entries": entries }).to_string().replace("\\\\", "/");
        assert_eq!(&serde_json::from_str::<Value>(&found).unwrap(), expected, "{command}");
    }
}
