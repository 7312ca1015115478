//! Mapped files under the commands that find, compare and change levels.

use super::{LEGEND, mapped};
use crate::support::{Project, Run};

const LEVEL: &str = "BIY\nFIW\nb.f\n";

#[test]
fn a_walk_a_hook_and_standard_input_all_take_mapped_files_and_no_others() {
    let project = mapped(&format!("type = 'grid'\n{LEGEND}"), LEVEL);
    project.write("sub/b.own", LEVEL).write("notes.txt", "BIY");
    project.run("check").expect(0, "Checked 2 levels");
    project.run("check --force-exclude notes.txt a.own").expect(0, "Checked 1 level");
    project.pipe("rules - --stdin-filename c.own", LEVEL).expect(0, "FLAG IS WIN");
}

#[test]
fn diff_compares_mapped_files_and_sketches_with_a_revision() {
    let project = mapped(&format!("type = 'grid'\n{LEGEND}"), LEVEL);
    project.write("b.baba", "ROCK IS PUSH").write("gone.own", "BIW");
    project.git("init -q").git("add .").git("commit -qm first");
    project.write("a.own", "BIY\nFI.\nb.f\n").write("b.baba", "ROCK IS STOP");
    std::fs::remove_file(project.path("gone.own")).unwrap();
    let out = project.run("diff --rev HEAD").out;
    assert!(["FLAG IS WIN", "ROCK IS STOP", "BABA IS WIN"].iter().all(|rule| out.contains(rule)), "{out}");
}

#[test]
fn a_mark_goes_in_the_config() {
    let level = "B 0 0\r\nI 1 0\r\nY 2 0\r\nb   0 1 # start\r\n";
    let project = mapped(&format!("type = 'lines'\n{LEGEND}"), level);
    project.run("check --add-allow").expect(0, "babalint.toml");
    assert_eq!((project.read("a.own"), project.codes("")), (level.to_owned(), vec![]));
}

#[test]
fn our_own_mapped_project_is_clean_and_its_solutions_hold() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/pond");
    let run = |arguments| Run::of(Project::new().command(arguments).current_dir(folder), b"");
    run("check").expect(0, "Checked 2 levels in 1 file: all clean");
    let solved = run("solve --strict --states 200000 --format json");
    assert!(solved.code == 0 && solved.json().iter().all(|level| level["stored"] == "wins"), "{solved:?}");
}

#[test]
fn a_solution_is_replaced_under_the_formats_own_key() {
    let level = r#"{"best": "l", "rows": [["B", "I", "Y"], ["F", "I", "W"], ["b", ".", "f"]]}"#;
    let project =
        mapped(&format!("type = 'json'\nobjects = 'rows.{{y}}.{{x}}'\nsolution = 'best'\n{LEGEND}"), level);
    project.run("solve --write").expect(0, "Stored 1 solution in a.own");
    assert_eq!(project.read("a.own"), level.replace("\"l\"", "\"rr\""));
}
