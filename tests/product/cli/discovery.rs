//! Which files count as levels, and the exit codes.

use crate::support::{CLEAN, INFO, Project, Run, level};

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
    project.write("info.json", level(INFO)).run("check").expect(0, "1 info");
    project.run("check --fail-on info").expect(1, "1 info");
    project
        .run("check none.json info.json")
        .expect(2, "cannot read none.json: no such file or directory")
        .expect(2, "open-sentence");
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

#[test]
fn a_gitignore_never_hides_a_level_that_git_tracks() {
    let project = Project::with(".gitignore", "made/\n*.old.json\n");
    let tracked = ["a.old.json", "made/deep/a.json"];
    let untracked = ["b.old.json", "made/b.json", "made/deep/b.json", "made/other/a.json"];
    for path in tracked.iter().chain(&untracked) {
        project.write(path, level("YUO"));
    }
    project.git("init -q").git(&format!("add -f {}", tracked.join(" ")));
    assert_eq!(reported(&project, ""), tracked);
    let all = [&tracked[..], &untracked].concat().join(" ");
    assert_eq!(reported(&project, &format!("--force-exclude {all}")), tracked);
    assert_eq!(reported(&project, "made/deep"), ["made/deep/a.json", "made/deep/b.json"]);
}

#[test]
fn braces_are_a_choice_in_a_config_and_in_an_ignore_file() {
    let project = Project::with("babalint.toml", "exclude = [\"{a,b}.json\"]");
    project.write(".ignore", "{c,d}.json\n");
    "abcde".chars().for_each(|name| _ = project.write(&format!("{name}.json"), level("YUO")));
    assert_eq!(reported(&project, ""), ["e.json"]);
}

#[test]
fn under_force_exclude_a_shared_word_list_or_an_ignore_file_stands_for_its_levels() {
    let project = Project::with("game/babalint.toml", "words = \"../shared/list.json\"");
    project.write("shared/list.json", "[]").write("game/a.json", level(CLEAN)).write("b.json", level("YUO"));
    project.write("game/.gitignore", "").write("other/babalint.toml", "not a config");
    for named in ["shared/list.json", "game/.gitignore"] {
        assert_eq!(reported(&project, &format!("--force-exclude {named}")), ["game/a.json"]);
    }
    project.run("check --force-exclude other/babalint.toml").expect(2, "other/babalint.toml:1:");
}

#[test]
fn an_excluded_folder_that_is_named_is_not_skipped_in_silence() {
    let project = Project::with("babalint.toml", "exclude = [\"drafts\"]");
    project.write("drafts/a.json", level("YUO")).write("a.json", level(CLEAN));
    project.run("check a.json drafts").expect(0, "the config excludes drafts");
}

#[test]
fn a_level_number_that_checks_nothing_is_never_green() {
    let set = r#"{"levels": [{"ascii": "_______\n_B12___\n_F13bf_\n_______"}, {"ascii": "___\n_b_\n___"}]}"#;
    let project = Project::with("a.json", set);
    for arguments in ["--level 2", "--level 2 --force-exclude a.json"] {
        project.run(&format!("check {arguments}")).expect(2, "no file has a level 2");
    }
    project.write("b.json", &set[..set.find("}, {").unwrap() + 1]);
    assert!(reported(&project, "--level 1").contains(&"b.json".into()));
}

#[test]
fn a_missing_file_fails_the_junit_report_of_solve_too() {
    let project = Project::with("a.json", level(CLEAN));
    assert!(!project.run("solve --format junit a.json").expect(0, "<testcase").out.contains("<failure"));
    project.run("solve --format junit a.json none.json").expect(2, "<failure");
}
