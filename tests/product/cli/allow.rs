//! Saying "this is intended".

use std::process::Stdio;

use super::keke::SET;
use crate::support::{CLEAN, Layout, Project, clean_with, codes, findings, level, level_in, level_with};

fn two_halves() -> String {
    clean_with("ROCK IS . / . / . . . . . KEY IS")
}

#[test]
fn a_mark_silences_its_own_object_or_its_level() {
    let text = level(&two_halves());
    assert_eq!(codes(&text), ["open-sentence", "half-sentence"]);
    assert_eq!(
        codes(text.replace(r#""text:KEY""#, r#""text:KEY", "allow": ["half-sentence"]"#)),
        ["open-sentence"]
    );
    assert_eq!(
        codes(text.replace(r#""text:ROCK""#, r#""text:ROCK", "allow": ["half-sentence"]"#)),
        ["unused-allow", "open-sentence", "half-sentence"]
    );
    assert_eq!(codes(level_with(r#""allow": ["half-sentence", "open-sentence"]"#, &two_halves())), [""; 0]);
}

#[test]
fn a_stale_mark_is_reported_unless_its_finding_may_be_hidden() {
    assert_eq!(
        findings(level_with(r#""allow": ["no-wni"]"#, CLEAN)),
        ["3:26 unused-allow: there is no lint `no-wni`; did you mean `no-win`?"]
    );
    assert_eq!(codes(level_with(r#""allow": ["no-win"]"#, "BABA IS YUO")), ["unknown-word"]);
    assert_eq!(codes(level_with(r#""allow": ["loose-word"]"#, CLEAN)), [""; 0]);
    let project = Project::with("babalint.toml", "\n[[allow]]\nfile = \"a.json\"\ncode = \"no-win\"");
    project
        .write("a.json", level(CLEAN))
        .run("check")
        .expect(1, "line 3 of the config allows `no-win` in this file");
}

#[test]
fn the_config_allows_by_file_level_and_cell() {
    let project = Project::with("sets/set.json", SET);
    for (keys, expected) in
        [("", 0), ("level = 1", 0), ("level = 1\ncell = [2, 4]", 0), ("level = 0", 2), ("cell = [0, 0]", 2)]
    {
        project.write(
            "babalint.toml",
            format!("[[allow]]\nfile = \"./sets/set.json\"\ncode = \"half-sentence\"\n{keys}"),
        );
        assert_eq!(project.codes("").len(), expected, "{keys}");
    }
}

#[test]
fn add_allow_marks_in_the_layout_of_the_file() {
    let marks = [
        r#""y": 4, "allow": ["half-sentence"]}"#,
        r#""y":4,"allow":["half-sentence"]}"#,
        "\"y\": 4,\r\n\t\t\t\"allow\": [\"half-sentence\"]\r\n\t\t}",
    ];
    let keys = [
        "  \"allow\": [\"no-win\"],\n  \"objects\"",
        r#","allow":["no-win"],"objects""#,
        "\t\"allow\": [\"no-win\"],\r\n\t\"objects\"",
    ];
    for ((layout, mark), key) in Layout::ALL.into_iter().zip(marks).zip(keys) {
        let project =
            Project::with("a.json", level_in(layout, &clean_with("ROCK IS .").replace("WIN", "HOT")));
        project
            .run("check --add-allow")
            .expect(0, "Marked 2 findings as intended.\nChecked 1 level: all clean.");
        let text = project.read("a.json");
        assert!(text.contains(mark) && text.contains(key), "{text}");
        project.run("check --add-allow").expect(0, "all clean");
        assert_eq!(project.read("a.json"), text);
    }
}

#[test]
fn add_allow_leaves_errors_and_what_would_not_fail() {
    let project = Project::with("a.json", level(&two_halves()));
    project.write("b.json", level(&clean_with("YUO"))).run("check --add-allow").expect(1, "Marked 1 finding");
    assert_eq!(project.codes(""), ["open-sentence", "unknown-word"]);
    project.run("check --add-allow --fail-on info a.json").expect(0, "all clean");
}

#[test]
fn add_allow_turns_a_pack_green_in_one_command() {
    for (place, config) in
        [("--add-allow", "# ours\r\nfail-on = \"info\""), ("--add-allow=config", "allow = [\n]\n[lints]\n")]
    {
        let project = Project::with("babalint.toml", config);
        // The scenery hides that nothing is YOU, until it is accepted.
        let scenery = level_with(r#""allow": ["near-miss"]"#, "FLAG IS WIN / shadow");
        project
            .write("a.json", &scenery)
            .write("set.json", SET)
            .run(&format!("check {place}"))
            .expect(0, "all clean");
        project.run("check").expect(0, "all clean");
        assert_eq!(project.read("set.json"), SET);
        assert_eq!(project.read("a.json") == level("FLAG IS WIN / shadow"), place.ends_with("config"));
        assert!(project.read("babalint.toml").starts_with(&config[..8]));
        project
            .write("set.json", SET.replace("_G14_", "_G1._"))
            .run("check")
            .expect(1, "GOOP IS has no word after it");
    }
}

#[test]
fn add_allow_removes_stale_entries_and_those_of_files_that_are_gone() {
    let kept = "[[allow]]\nfile = \"b.json\"\ncode = \"no-win\"\n";
    let stale = ["a", "gone"].map(|name| kept.replace('b', name));
    let inline = |name| format!("\n  {{ file = \"{name}.json\", code = \"no-win\" }},");
    let cases = [
        (format!("{}\n{kept}{}", stale[0], stale[1]), kept.to_owned()),
        (
            format!("allow = [{}{}{}\n]", inline("a"), inline("b"), inline("gone")),
            format!("allow = [{}\n]", inline("b")),
        ),
    ];
    for (before, after) in cases {
        let project = Project::with("babalint.toml", before);
        project.write("a.json", level(CLEAN)).write("b.json", level("BABA IS YOU / baba"));
        project
            .run("check")
            .expect(1, "this [[allow]] names no file")
            .expect(1, "--> babalint.toml:")
            .expect(1, "2 warnings");
        project.run("check b.json").expect(0, "all clean");
        project
            .run("check --add-allow")
            .expect(0, "Removed the stale `no-win` entry for \"a.json\" from babalint.toml.")
            .expect(0, "\"gone.json\"");
        assert_eq!(project.read("babalint.toml"), after);
    }
}

#[test]
fn an_allowed_fault_still_fails_the_commands_that_need_the_whole_level() {
    let project = Project::with(
        "a.json",
        level_with(r#""allow": ["invalid-level"]"#, CLEAN).replacen("\"x\": 1", "\"x\": null", 1),
    );
    project.run("check").expect(0, "all clean");
    project.run("rules").expect(1, "invalid-level");
    assert_eq!(project.run("convert a.json").expect(1, "invalid-level").out, "");
}

#[test]
fn add_allow_keeps_entries_that_are_no_lint_code_and_names_what_it_removes() {
    let project = Project::with("a.json", level_with(r#""allow": ["undo", "no-win", "restart"]"#, CLEAN));
    project.run("check --add-allow").expect(0, "Removed the stale mark `no-win` from a.json.");
    assert_eq!(project.read("a.json"), level_with(r#""allow": ["undo", "restart"]"#, CLEAN));
    project.run("check").expect(0, "all clean");
}

#[test]
fn add_allow_for_one_level_spares_the_entries_of_others() {
    let stale = "[[allow]]\nfile = \"set.json\"\ncode = \"no-you\"\nlevel = 0\n";
    let project = Project::with("babalint.toml", stale);
    project.write("set.json", SET).run("check --add-allow --level 1 set.json").expect(1, "Marked 1 finding");
    assert!(project.read("babalint.toml").starts_with(stale));
}

#[test]
fn runs_at_the_same_time_all_keep_their_entries() {
    let project = Project::new();
    let start = |index| {
        project.write(&format!("{index}.json"), SET);
        project.command(&format!("check --add-allow {index}.json")).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut run in (0..16).map(start).collect::<Vec<_>>() {
        assert!(run.wait().unwrap().success());
    }
    project.run("check").expect(0, "all clean");
}
