//! `babalint.toml` and word lists.

use crate::support::{CLEAN, Project, clean_with, level, level_with};

#[test]
fn the_nearest_config_applies_from_any_working_directory() {
    let project = Project::with("babalint.toml", "[lints]\nhalf-sentence = \"off\"");
    let half = level(&clean_with("ROCK IS ."));
    project
        .write("a/one.json", &half)
        .write("b/two.json", &half)
        .write("b/babalint.toml", "fail-on = \"error\"");
    project.run("check --format concise").expect(0, "b/two.json:14:14: warning[half-sentence]");
    project.run("check --fail-on warning").expect(1, "1 warning");
    project.run("check --config babalint.toml").expect(0, "all clean");
    crate::support::Run::of(project.command("check ../a/one.json").current_dir(project.path("b")), b"")
        .expect(0, "all clean");
    project.pipe("check --stdin-filename a/new.json", &half).expect(0, "all clean");
    project.pipe("check - --stdin-filename b/new.json", &half).expect(0, "--> b/new.json:14:14");
}

#[test]
fn flags_beat_a_level_which_beats_the_config() {
    let project = Project::with(
        "babalint.toml",
        "dialect = \"game\"\nextend-words = [{ name = \"ZOG\", role = \"property\" }]",
    );
    project.write("plain.json", level("KEKE HAS KEY / . / KEKE IS ZOG"));
    project.write(
        "own.json",
        level_with(
            r#""dialect": "classic", "words": [{"name": "ZOG", "role": "noun"}]"#,
            "KEKE HAS KEY / . / ZOG IS PUSH",
        ),
    );
    project.write("list.json", r#"[{"name": "ZOG", "role": "property"}]"#);
    assert_eq!(project.run("rules plain.json").out, "KEKE HAS KEY\nKEKE IS ZOG\n");
    assert_eq!(project.run("rules own.json").out, "TEXT IS PUSH\nZOG IS PUSH\n");
    assert_eq!(project.run("rules own.json --dialect game").out, "KEKE HAS KEY\nZOG IS PUSH\n");
    assert_eq!(project.run("rules own.json --words list.json").out, "TEXT IS PUSH\n");
}

#[test]
fn a_projects_word_list_replaces_the_built_in_one() {
    let project = Project::with(
        "babalint.toml",
        "\u{feff}words = 'content\\words.json'\r\nextend-objects = [\"shadow\"]\r\n",
    );
    let words =
        [("IS", "operator"), ("TEXT", "noun"), ("PUSH", "property"), ("SLIME", "noun"), ("YOU", "property")];
    let entries = words.map(|(name, role)| format!(r#"{{"name": "{name}", "role": "{role}", "colour": 3}}"#));
    project.write("content/words.json", format!("\u{feff}[{}]", entries.join(",\r\n")));
    project.write("a.json", level("SLIME AND TEXT IS YOU / slime shadow / . ROCK"));
    assert_eq!(project.run("rules").out, "SLIME IS YOU\nTEXT IS PUSH\nTEXT IS YOU\n");
    assert_eq!(project.codes(""), ["unknown-word"]);
}

#[test]
fn later_overrides_beat_earlier_ones() {
    let config = "[[override]]\nfiles = [\"tutorial/*\"]\nlints = { no-win = \"off\" }\n[[override]]\nfiles = [\"last.json\"]\nlints = { no-win = \"error\" }";
    let project = Project::with("babalint.toml", config);
    for path in ["tutorial/first.json", "tutorial/last.json", "other.json"] {
        project.write(path, level("BABA IS YOU / baba"));
    }
    project.run("check").expect(1, "Checked 3 levels: 1 error, 1 warning.");
}

#[test]
fn a_mistake_in_the_config_is_located_and_stops_the_run() {
    let project = Project::with("a.json", level(CLEAN));
    let cases = [
        ("dialet = \"game\"", "babalint.toml:1:1: unknown key `dialet`; did you mean `dialect`?"),
        ("fail_on = \"info\"", "did you mean `fail-on`?"),
        ("dialect = \"Game\"", "babalint.toml:1:11: unknown value `Game`; did you mean `game`?"),
        ("[lints]\nno-wni = \"off\"", "babalint.toml:2:1: there is no lint `no-wni`; did you mean `no-win`?"),
        ("[lints]\nno-win = \"warn\"", "did you mean `warning`?"),
        ("[[allow]]\nfile = \"a.json\"\ncode = \"half\"", "babalint.toml:3:8: there is no lint `half`"),
        ("[[allow]]\nfile = \"a.json\"", "missing key `code`"),
        ("exclude = \"drafts\"", "babalint.toml:1:11: invalid type"),
        ("exclude = [\"a[\"]", "babalint.toml:1:12: error parsing glob"),
        ("words = \"none.json\"", "babalint.toml:1:9: cannot read the word list `none.json`: no such file"),
        ("extend-words = [{ name = \"A\", role = \"nuon\" }]", "did you mean `noun`?"),
        ("dialect =\u{a0}\"game\"", "U+00A0 is not a plain space"),
        ("exclude = [\"../a\"]", "cannot reach outside"),
        ("dialect = game", "babalint.toml:1:11:"),
    ];
    for (config, expected) in cases {
        assert_eq!(project.write("babalint.toml", config).run("check").expect(2, expected).out, "");
    }
    project.write("babalint.toml", b"a\0=\x001\0").run("rules").expect(2, "save the file as UTF-8");
    project.run("check --config none.toml").expect(2, "none.toml:1:1: cannot read this config");
}

#[test]
fn a_mistake_in_a_word_list_is_located_and_stops_the_run() {
    let project = Project::with("a.json", level(CLEAN));
    let cases = [
        (
            r#"[{"name": "A", "role": "Noun"}]"#,
            "w.json:1:24: there is no role \"Noun\"; did you mean \"noun\"?",
        ),
        (r#"[{"name": "A"}]"#, "w.json:1:2: this word has no \"role\""),
        (r#"[{"name": "text:A", "role": "noun"}]"#, "without \"text:\""),
        (r#"[{"name": "A", "role": "noun"},]"#, "w.json:1:31: JSON allows no trailing comma"),
        (r#"{"A": "noun"}"#, "words are a list of entries"),
    ];
    for (list, expected) in cases {
        project.write("w.json", list).run("check a.json --words w.json").expect(2, expected);
    }
}

#[test]
fn an_override_applies_whatever_the_shape_of_its_pattern() {
    let project = Project::with("maps/one/a1.json", level("BABA IS YOU / baba"));
    let matching = [
        "*",
        "maps",
        "./maps/**",
        "a?.json",
        "**/one/*",
        "a[0-9].json",
        "{x,a1}.json",
        "maps\\\\one",
        "one/",
    ];
    for pattern in matching.into_iter().chain(["a2.json", "/one", "!a1.json"]) {
        project.write(
            "babalint.toml",
            format!("[[override]]\nfiles = [\"b*\", \"{pattern}\"]\nlints = {{ no-win = \"off\" }}"),
        );
        assert_eq!(project.codes("").is_empty(), matching.contains(&pattern), "{pattern}");
    }
}

#[test]
fn a_new_level_is_in_the_words_of_its_project() {
    let project = Project::with("babalint.toml", "words = \"words.json\"\nfail-on = \"info\"");
    let nouns = r#"[{"name": "HERO", "role": "noun"}, {"name": "EXIT", "role": "noun"}, {"name": "YOU", "role": "property"}]"#;
    for (name, words, rule) in [("a", nouns, "HERO IS YOU"), ("b", "[]", "BABA IS YOU")] {
        project.write("words.json", words).run(&format!("new {name}.json")).expect(0, "Wrote");
        project.run(&format!("check {name}.json")).expect(0, "all clean");
        project.run(&format!("rules {name}.json")).expect(0, rule);
    }
}
