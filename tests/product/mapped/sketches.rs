//! Files that end in `.baba`.

use super::{board, findings};
use crate::support::{CLEAN, Project, level};

const SKETCH: &str = "\
BABA   IS        YOU
FLAG   IS        WIN
baba:< rock+tile flag:v
";

#[test]
fn a_sketch_is_a_level_with_no_config_and_survives_both_conversions() {
    let project = Project::with("a.baba", format!("\n{SKETCH}  \n"));
    project.run("check").expect(0, "Checked 1 level");
    let native = project.run("convert a.baba").out;
    assert!(native.contains(r#"{"kind": "baba", "x": 0, "y": 2, "facing": "left"}"#), "{native}");
    assert_eq!(project.pipe("convert --to baba -", native).out, SKETCH);
}

#[test]
fn a_typo_is_found_at_its_symbol_and_fixed_there() {
    let project = Project::with("a.baba", SKETCH.replace("flag:v", "Flag:v"));
    assert!(findings(&project)[0].starts_with("3:18 unknown-object"));
    project.run("check --fix").expect(0, "Fixed 1");
    assert_eq!(project.read("a.baba"), SKETCH);
}

#[test]
fn what_a_sketch_cannot_hold_is_said() {
    let project =
        Project::with("a.json", level(CLEAN).replacen('{', r#"{"dialect": "game", "solution": "rr","#, 1));
    project
        .run("convert --to baba a.json")
        .expect(0, "a sketch has no place for this level's dialect and solution");
    project.write("a.json", level("'text:you' x").replace("\"x\", ", "\"red key\", "));
    project.run("convert --to baba a.json").expect(2, "the name `red key` at (1, 0) cannot be written");
    assert_eq!(board(project.write("a.json", level("'text:you'")), "a.json"), "text:you");
}

#[test]
fn new_writes_a_sketch_for_that_ending() {
    let project = Project::new();
    project.run("new a.baba").expect(0, "Wrote a.baba");
    assert!(board(&project, "a.baba").starts_with("BABA IS YOU . . . FLAG IS WIN / "));
}

#[test]
fn a_facing_that_is_none_of_the_four_signs_is_reported() {
    for symbol in ["flag:V", "flag:left", "flag:dwon", "flag:<<"] {
        assert_eq!(
            Project::with("a.baba", SKETCH.replace("flag:v", symbol)).codes(""),
            ["unread-key"],
            "{symbol}"
        );
    }
}
