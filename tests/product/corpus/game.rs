//! The game's own answers, and levels from published packs.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{read_json, read_lines, run_on, shared, strings};
use crate::support::{Project, Run, check, level};

fn levels() -> Vec<PathBuf> {
    let paths = std::fs::read_dir(shared("corpus/game")).unwrap().map(|entry| entry.unwrap().path());
    let levels: Vec<_> = paths.filter(|path| path.extension().unwrap() == "l").collect();
    assert_eq!(levels.len(), 60);
    levels
}

fn warnings(run: &Run) -> BTreeSet<String> {
    let found = run.json().into_iter().filter(|finding| finding["severity"] != "info");
    found.map(|finding| format!("{} {}", finding["code"], finding["cells"])).collect()
}

fn answers(entry: &Value) -> [&Value; 2] {
    [&entry["rules"], &entry["cancelled"]]
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_case_of_the_grammar_is_exact() {
    let mut cases = read_lines("grammar/game-cases.jsonl");
    cases.retain(|case| case["quirk"] != true);
    let project = Project::new();
    for (index, case) in cases.iter().enumerate() {
        project.write(&format!("{index:04}.json"), level(&strings(&case["rows"]).join("\n")));
    }
    let found = project.run("rules --dialect game --format json").json();
    assert_eq!((found.len(), cases.len()), (1989, 1989));
    for (entry, case) in found.iter().zip(&cases) {
        assert_eq!(answers(entry), answers(case), "{}", case["id"]);
    }
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_level_converts_to_its_objects_and_keeps_its_rules() {
    let (known, mut compared) = (read_json(&shared("corpus/game/rules.json")), 0);
    for path in levels() {
        let native = run_on("convert", &path).out;
        let (converted, expected): (Value, _) =
            (serde_json::from_str(&native).unwrap(), read_json(&path.with_extension("expected.json")));
        let board = |level: &Value| {
            let objects = level["objects"].as_array().unwrap().iter();
            let placed: Vec<_> =
                objects.map(|object| [&object["kind"], &object["x"], &object["y"]]).collect();
            json!([level["width"], level["height"], placed])
        };
        assert_eq!(board(&converted), board(&expected), "{path:?}");
        let (own, source) = (warnings(&check(&native)), warnings(&run_on("check --format json", &path)));
        assert!(own.is_subset(&source), "{path:?}: {own:?}");
        let (before, after) = (
            run_on("rules --format json", &path).json(),
            Project::new().pipe("rules --format json -", &native).json(),
        );
        assert_eq!(answers(&before[0]), answers(&after[0]), "{path:?}");
        assert!(!crate::support::codes(&native).iter().any(|code| code.starts_with("un")), "{path:?}");
        if let Some(game) = known.get(path.file_name().unwrap().to_str().unwrap()) {
            assert_eq!(answers(&before[0]), answers(game), "{path:?}");
            compared += 1;
        }
    }
    assert_eq!(compared, 36);
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn published_levels_are_calm() {
    // The sampled maps come without their levels.
    let project = Project::with("babalint.toml", "[lints]\nmissing-level = \"off\"");
    let found =
        Run::of(project.command("check --config babalint.toml --format json").args(levels()), b"").json();
    assert!(found.iter().all(|finding| finding["severity"] != "error"));
    let warned: BTreeSet<_> = found
        .iter()
        .filter(|finding| finding["severity"] == "warning")
        .map(|finding| finding["path"].as_str())
        .collect();
    println!("game: {} of 60 levels have no warning", 60 - warned.len());
    // One has no player, and two have walls but no word WALL.
    assert!(warned.len() <= 3, "{warned:?}");
}
