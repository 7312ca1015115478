//! A level is reported however it is damaged, and is never taken for some other file.

use crate::support::game_file::files;
use crate::support::{CLEAN, Project, level};

const CONFLICT: &str = "a merge conflict is still open here";
const SET: &str = r#"{"levels": [{"ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"}]}"#;

fn conflicted(text: &str) -> String {
    format!("<<<<<<< HEAD\n{text}\n||||||| base\n=======\n{text}\n>>>>>>> theirs\n")
}

#[test]
fn a_merge_conflict_is_one_error_in_every_format() {
    let config = "[[format]]\nfiles = ['*.txt']\ntype = 'lines'\nignore = ['<*', '=*', '>*', '|*']\n\
                  [[format]]\nfiles = ['*.room']\ntype = 'grid'\n[[format]]\nfiles = ['*.own']\ntype = 'json'";
    let object = r#"    {"kind": "baba", "x": 0, "y": 2},"#;
    for (path, text, code) in [
        ("maps/a.json", conflicted(&level(CLEAN)), "invalid-json"),
        ("a.json", level(CLEAN).replace(object, &conflicted(object)), "invalid-json"),
        ("set.json", conflicted(SET).replace('\n', "\r\n"), "invalid-json"),
        ("a.own", conflicted(r#"{"objects": []}"#), "invalid-json"),
        ("a.baba", format!("BABA IS YOU\n{}", conflicted("baba . .")), "invalid-level"),
        ("a.txt", conflicted("baba 0 0"), "invalid-level"),
        ("a.room", conflicted("b.f"), "invalid-level"),
    ] {
        let project = Project::with(path, text);
        project.write("babalint.toml", config).run("check").expect(1, CONFLICT);
        assert_eq!(project.codes(""), [code], "{path}");
    }
    let (board, metadata) = files("a", CLEAN);
    Project::with("a.l", board).write("a.ld", conflicted(&metadata)).run("check").expect(1, CONFLICT);
    Project::with("babalint.toml", conflicted("dialect = 'game'")).run("check").expect(2, CONFLICT);
}

#[test]
fn a_walk_reports_a_level_whose_damage_hides_its_shape() {
    let clean = level(CLEAN);
    for text in [
        format!("```json\n{clean}```"),
        format!("export const level = {clean}"),
        format!("Level one\n{SET}"),
        clean[1..].to_owned(),
        clean[clean.find("text:IS").unwrap()..].to_owned(),
        clean[..clean.find("objects").unwrap() + 3].to_owned(),
        format!("\"{}\"", clean.replace('"', "\"\"")),
        SET.replace("levels", "levles"),
        SET.replace("ascii", "acsii"),
    ] {
        let found = Project::with("maps/a.json", &text).codes("");
        assert!(found.iter().any(|code| code.starts_with("invalid-")), "{found:?} in {text}");
    }
}

#[test]
fn other_json_is_left_alone_even_when_it_is_damaged() {
    let project = Project::with("a.json", level(CLEAN));
    project.write("package.json", conflicted(r#"{"name": "x", "kind": "module"}"#));
    project.write("window.json", r#"{"width": 1, "height": 1, "title": "a", "#);
    project.write("fixture.json", format!("// A test.\n{{\"input\": {}}}", level(CLEAN)));
    project.write("list.json", r#"{"labels": [{"name": "bug"}], "level": [{"asci": 1}]}"#);
    project.run("check").expect(0, "Checked 1 level: all clean");
}

#[test]
fn new_writes_no_json_under_the_name_of_a_games_file() {
    let project = Project::new();
    for name in ["x.l", "x.ld", "X.L"] {
        project.run(&format!("new {name}")).expect(2, "end the name in .json or .baba");
        assert!(!project.path(name).exists());
    }
}
