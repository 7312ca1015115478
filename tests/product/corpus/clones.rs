//! One level of each of twenty other projects, in its own format.

use super::{read_json, run_on, shared, strings};
use crate::support::Project;

/// The rules and the number of objects of the one level in a folder.
fn reading(folder: &std::path::Path) -> (Vec<String>, usize) {
    let native: Option<serde_json::Value> = serde_json::from_str(&run_on("convert", folder).out).ok();
    let mut rules: Vec<String> = run_on("rules", folder).out.lines().map(str::to_owned).collect();
    rules.sort();
    (rules, native.map_or(0, |native| native["objects"].as_array().unwrap().len()))
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_project_gives_its_rules_and_its_number_of_objects() {
    let expected = read_json(&shared("corpus/clones/expected.json"));
    assert_eq!(expected.as_array().unwrap().len(), 20);
    for project in expected.as_array().unwrap() {
        let (rules, objects) = reading(&shared("corpus/clones").join(project["folder"].as_str().unwrap()));
        assert_eq!(rules, strings(&project["rules"]), "{}", project["folder"]);
        assert_eq!(objects, project["objects"], "{}", project["folder"]);
    }
}

/// A draft is judged with the project's own words and dialect, which are no part of the table.
#[test]
#[ignore = "needs BABALINT_SHARED"]
fn most_drafted_tables_need_no_edit_or_only_their_legend() {
    let (mut as_drafted, mut with_legend) = (0, 0);
    for clone in read_json(&shared("corpus/clones/expected.json")).as_array().unwrap() {
        let folder = shared("corpus/clones").join(clone["folder"].as_str().unwrap());
        let name = clone["path"].as_str().unwrap().rsplit('/').next().unwrap();
        let project = Project::with(&format!("levels/{name}"), std::fs::read(folder.join(name)).unwrap());
        crate::support::Run::of(project.command("init --format-of").arg(format!("levels/{name}")), b"");
        let (drafted, own) =
            (project.read("babalint.toml"), std::fs::read_to_string(folder.join("babalint.toml")).unwrap());
        let table = &drafted[drafted.find("\n[[format]]").unwrap()..];
        let table = &table[..table.find("\n[lints]").unwrap_or(table.len())];
        let is_right = |table: &str| {
            project.write("babalint.toml", own.split("[[format]]").next().unwrap().to_owned() + table);
            reading(project.root()) == reading(&folder)
        };
        let legend = own.lines().find(|line| line.starts_with("legend")).unwrap_or_default();
        if is_right(table) {
            as_drafted += 1;
        } else if is_right(&format!("{}\n{legend}", table.split("[format.legend]").next().unwrap())) {
            with_legend += 1;
        } else {
            println!("{} needs more:{table}", clone["folder"]);
        }
    }
    println!("{as_drafted} need no edit, and {with_legend} only their legend");
    assert!(as_drafted >= 13 && as_drafted + with_legend == 20);
}
