//! Which files count as levels, and the exit codes.

use crate::support::{CLEAN, Project, Run, level};

fn reported(project: &Project, arguments: &str) -> Vec<String> {
    let found = project.run(&format!("check --format json {arguments}")).json();
    let mut paths: Vec<_> =
        found.iter().map(|finding| finding["path"].as_str().unwrap().to_owned()).collect();
    paths.dedup();
    paths
}

#[test]
fn a_file_is_a_level_by_its_shape_even_when_half_typed() {
    let project = Project::with("ok.json", r#"{"width": 1, "height": 1, "objects": []}"#);
    let levels = [
        ("a.json", r#"{"objects": [{"kind": "te"#),
        ("b.JSON", r#"{"width": 1, "height": 1, "objcts": [{"kind": "baba", "x": 0, "y": 0}]}"#),
        ("c.json", r#"{"width": 1, "height": 1, "objects": ["#),
        ("d.json", r#"{"levels": [{"ascii": "_"}]}"#),
        ("levels/deep/e.json", ""),
        ("levels/f.json", "{\"a\": "),
    ];
    let others = [
        ("package.json", r#"{"name": "x", "kind": "module"}"#),
        ("broken.json", "{\"a\": "),
        ("empty.json", ""),
        ("canvas.json", r#"{"width": 1, "height": 1, "objects": [{"type": "rect"}]}"#),
        ("list.json", r#"{"items": [{"kind": "Pod"}], "levels": [1, 2]}"#),
        ("levels/index.json", r#"["a.json"]"#),
        ("notes.txt", r#"{"objects": [{"kind": 1}]}"#),
    ];
    for (path, text) in levels.into_iter().chain(others) {
        project.write(path, text);
    }
    assert_eq!(reported(&project, ""), levels.map(|(path, _)| path));
    project.run("check package.json").expect(1, "this is not a level");
}

#[test]
fn walks_honour_gitignore_and_the_config_but_a_named_file_is_checked() {
    let project = Project::with(".gitignore", "build/\n");
    project.write("babalint.toml", "exclude = [\"drafts/**\"]\ninclude = [\"maps/**\", \"*.level\"]");
    for path in
        ["build/a.json", "drafts/a.json", ".cache/a.json", "node_modules/a/a.json", "kept.json", "b.level"]
    {
        project.write(path, level("YUO"));
    }
    project
        .write("maps/odd.json", "{}")
        .write("maps/picture.png", "png")
        .write("package.json", "{}")
        .write("README.md", "#");
    assert_eq!(reported(&project, ""), ["b.level", "kept.json", "maps/odd.json"]);
    assert_eq!(
        reported(&project, "./drafts/a.json build/a.json kept.json kept.json"),
        ["./drafts/a.json", "build/a.json", "kept.json"]
    );
    assert_eq!(
        reported(&project, "--force-exclude drafts/a.json package.json README.md kept.json"),
        ["kept.json"]
    );
    project.run("check --force-exclude drafts/a.json package.json").expect(0, "");
}

#[test]
fn a_gitignore_above_the_repository_does_not_apply() {
    let project = Project::with(".gitignore", "*\n");
    project
        .write("game/a.json", level(CLEAN))
        .git("init -q game")
        .run("check game")
        .expect(0, "Checked 1 level");
}

#[test]
fn exit_codes_tell_findings_from_failures() {
    let project = Project::with("package.json", "{}");
    project.run("check").expect(2, "no level found");
    project.run("rules").expect(2, "no level found");
    project.write("ok.json", level(CLEAN)).run("check").expect(0, "Checked 1 level: all clean.");
    project.run("check --no-such-flag").expect(2, "unexpected argument");
    project.write("info.json", level(&CLEAN.replace("FLAG", "BABA"))).run("check").expect(0, "1 info");
    project.run("check --fail-on info").expect(1, "1 info");
    project
        .run("check none.json info.json")
        .expect(2, "cannot read none.json: no such file or directory")
        .expect(2, "instant-win");
    project.write("typo.json", level("YUO")).run("rules typo.json").expect(0, "TEXT IS PUSH");
    project
        .write("cut.json", &level(CLEAN)[..200])
        .run("rules cut.json")
        .expect(1, "BABA IS YOU")
        .expect(1, "invalid-json");
}

#[test]
fn force_exclude_skips_all_that_a_walk_skips() {
    let project = Project::with(".gitignore", "made/\n*.old.json\n");
    project.write(".ignore", "!kept.old.json\n!.shown\n").write("babalint.toml", "exclude = [\"vendor\"]");
    project.write("vendor/babalint.toml", "");
    let kept = [".shown/a.json", "kept.old.json"];
    let skipped = ["made/deep/a.json", "a.old.json", ".cache/a.json", "node_modules/a.json", "vendor/a.json"];
    for path in kept.iter().chain(&skipped) {
        project.write(path, level("YUO"));
    }
    assert_eq!(reported(&project, ""), kept);
    assert_eq!(
        reported(&project, &format!("--force-exclude made {} {}", kept.join(" "), skipped.join(" "))),
        kept
    );
    project.pipe("check --force-exclude --stdin-filename made/b.json", level("YUO")).expect(0, "");
}

#[test]
fn under_force_exclude_a_config_or_its_word_list_stands_for_its_levels() {
    let project = Project::with("game/babalint.toml", "words = \"words.json\"");
    project.write("game/words.json", "[]").write("game/a.json", level(CLEAN)).write("b.json", level("YUO"));
    for named in ["game/babalint.toml", "game/words.json game/a.json"] {
        assert_eq!(reported(&project, &format!("--force-exclude {named}")), ["game/a.json"]);
    }
}

#[test]
fn ignore_files_that_differ_between_machines_have_no_say() {
    let project = Project::with(".ignore", "a.json\n");
    project.write("home/git/ignore", "a.json\n").write("game/a.json", level(CLEAN)).git("init -q game");
    project.write("game/.git/info/exclude", "a.json\n");
    Run::of(project.command("check game").env("XDG_CONFIG_HOME", project.path("home")), b"")
        .expect(0, "Checked 1 level");
    project.write("pack/babalint.toml", "").write("pack/a.json", level(CLEAN));
    project.run("check pack").expect(0, "Checked 1 level");
}

#[test]
fn no_ignore_file_opens_the_folder_of_git() {
    let project = Project::with(".gitignore", "*\n!*/\n!*.json\n");
    project.write(".git/a.json", level("YUO")).write("a.json", level("YUO"));
    assert_eq!(reported(&project, ""), ["a.json"]);
}
