//! `--fix` and `--diff`.

use crate::support::{CLEAN, Layout, Project, clean_with, level, level_in, level_with};

#[test]
fn safe_fixes_settle_and_leave_every_other_byte() {
    for layout in Layout::ALL {
        let clean = format!("\u{feff}{}", level_in(layout, CLEAN));
        let space = if clean.contains(": ") { " " } else { "" };
        let broken = clean
            .replace("text:YOU", "text: you")
            .replace("text:WIN", "Text:WIN")
            .replace("\"flag\"", "'Flag'")
            .replace("\"width\"", "width")
            .replacen("},", "}", 1)
            .replacen(&format!("\"x\":{space}1"), &format!("\"X\":{space}\"1\""), 1)
            .replacen(&format!("\"y\":{space}2"), &format!("\"y\":{space}2,"), 1);
        let project = Project::with("a.json", &broken);
        project.run("check").expect(1, "fixable with --fix");
        project.run("check --fix").expect(0, "Checked 1 level: all clean.");
        assert_eq!(project.read("a.json"), clean);
        assert_eq!(project.pipe("check --fix -", &broken).expect(0, "Fixed").out, clean);
        assert_eq!(project.pipe("check --fix -", &clean).out, clean);
        project.pipe("check --fix --force-exclude -", &clean).expect(2, "cannot skip it");
    }
}

#[test]
fn a_guess_is_never_applied() {
    let text =
        level(&clean_with("'ROCK' IS PUHS / rock+rock rokc")).replace("\"width\"", "/* mine */ \"width\"");
    let project = Project::with("a.json", &text);
    project.run("check --fix").expect(1, "2 errors, 3 warnings.");
    assert_eq!(project.read("a.json"), text);
}

#[test]
fn a_file_in_another_encoding_is_not_rewritten() {
    let bytes = [b"{\"name\": \"caf\xe9\",", &level("'text:baba'").as_bytes()[1..]].concat();
    let project = Project::with("a.json", &bytes);
    project.run("check --fix --add-allow").expect(1, "not UTF-8");
    assert_eq!(std::fs::read(project.path("a.json")).unwrap(), bytes);
    let input = std::fs::File::open(project.path("a.json")).unwrap();
    let output = project.command("check --fix -").stdin(input).output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(1), bytes));
}

#[test]
fn stale_marks_go_with_their_key() {
    let project = Project::with("a.json", level_with(r#""allow": ["no-win", "no-you", "near-miss"]"#, CLEAN));
    project.run("check --fix").expect(0, "Fixed 3 findings.");
    assert_eq!(project.read("a.json"), level(CLEAN));
}

#[test]
fn diff_prints_a_patch_and_writes_nothing() {
    let broken = level(CLEAN).replace("YOU", "you");
    let project = Project::with("a.json", &broken);
    let run = project.run("check --diff");
    run.expect(1, "-    {\"kind\": \"text:you\", \"x\": 2, \"y\": 0},\n+    {\"kind\": \"text:YOU\"")
        .expect(1, "Would fix 1 finding.");
    assert_eq!(project.read("a.json"), broken);
    project
        .write("fix.patch", &run.out)
        .git("apply -p0 fix.patch")
        .run("check --diff")
        .expect(0, "Nothing to change.");
    assert_eq!(project.read("a.json"), level(CLEAN));
}

#[test]
fn values_that_may_be_one_are_not_split() {
    for value in [r#""the ""best"" one""#, r#"["a ""b"" c"]"#, "[1 000]"] {
        let text = level_with(&format!("\"note\": {value}"), CLEAN);
        assert_eq!(Project::new().pipe("check --fix -", &text).expect(1, "invalid-json").out, text);
    }
}

#[test]
fn standard_input_comes_back_whatever_goes_wrong() {
    let text = level(CLEAN).replace("YOU", "you");
    assert_eq!(Project::new().pipe("check --fix --level 3 -", &text).expect(2, "--level").out, text);
    let project = Project::with("babalint.toml", "not toml");
    assert_eq!(project.pipe("check --fix -", &text).expect(2, "babalint.toml:1").out, text);
}

#[test]
fn a_file_that_would_still_not_parse_is_left_alone() {
    let text = level_with(r#""note": [1 000], "list": [1,]"#, CLEAN);
    let project = Project::with("a.json", &text);
    project.run("check --fix").expect(1, "a.json was left alone: it would still not parse");
    assert_eq!(project.read("a.json"), text);
}

#[test]
fn one_level_of_a_set_is_fixed_alone() {
    let entry = r#"{"ASCII": "_____\n_B12_\n_b.f_\n_F13_\n_____"}"#;
    let set = format!("{{\"levels\": [{entry}, {entry}, {entry}]}}");
    let project = Project::with("set.json", &set);
    project.run("check --fix --level 0 set.json").expect(0, "Fixed 1 finding.");
    assert_eq!(project.read("set.json"), set.replacen("ASCII", "ascii", 1));
}

#[test]
fn the_patch_gives_what_the_fix_gives() {
    let clean = level_with("\"name\": \"a\u{85}b\"", CLEAN);
    let texts =
        [clean.replace('\n', "\r"), clean.replace('\n', "\r\n"), format!("\u{feff}{}", clean.trim_end())];
    for (name, clean) in ["a.json", "no\u{a0}break.json", "two words.json"].into_iter().zip(texts) {
        let project = Project::with(name, clean.replace("BABA", "baba").replace("\"flag", "\"Flag"));
        project.write("fix.patch", project.run("check --diff").out).git("apply -p0 fix.patch");
        assert_eq!(project.read(name), clean);
    }
}
