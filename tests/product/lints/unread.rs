//! Keys that cannot be read, and keys that the config sets aside.

use serde_json::json;

use crate::support::{CLEAN, Client, Project, codes, findings, level, level_with};

const GATE: &str = "BABA IS YOU . / FLAG IS WIN . / . / . WALL IS STOP / baba wall . flag";

/// `CLEAN` with more members in its first object.
fn with_object_keys(keys: &str) -> String {
    level(CLEAN).replacen("\"y\": 0}", &format!("\"y\": 0, {keys}}}"), 1)
}

fn with_word(keys: &str) -> String {
    level_with(&format!(r#""words": [{{"name": "ZAP", "role": "property", {keys}}}]"#), CLEAN)
}

fn in_set(keys: &str) -> String {
    format!(r#"{{"levels": [{{"ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____", {keys}}}]}}"#)
}

#[test]
fn a_slip_with_one_reading_is_reported_and_mended() {
    let of_level = [
        (r#""soluton": "rr""#, r#""solution": "rr""#),
        (r#""Solution ": "rr""#, r#""solution": "rr""#),
        (r#""Expect": {"moves": 2}"#, r#""expect": {"moves": 2}"#),
        (r#""expected": {"moves": 2}"#, r#""expect": {"moves": 2}"#),
        (r#""expect": {"move": 2}"#, r#""expect": {"moves": 2}"#),
        (r#""physics": "Keke""#, r#""physics": "keke""#),
        (r#""phisics": "none""#, r#""physics": "none""#),
        (r#""dialet": "game""#, r#""dialect": "game""#),
    ];
    let mut cases: Vec<[String; 2]> = Vec::new();
    for (typed, meant) in of_level {
        cases.extend([[level_with(typed, CLEAN), level_with(meant, CLEAN)], [in_set(typed), in_set(meant)]]);
    }
    cases.extend(
        [r#""facing": "dwon""#, r#""facng": "down""#]
            .map(|typed| [typed, r#""facing": "down""#].map(with_object_keys)),
    );
    cases.extend(
        [r#""means": "DEFAET""#, r#""mean": "DEFEAT""#]
            .map(|typed| [typed, r#""means": "DEFEAT""#].map(with_word)),
    );
    for [typed, meant] in cases {
        let project = Project::with("a.json", &typed);
        assert_eq!(project.codes(""), ["unread-key"], "{typed}");
        project.run("check --fix").expect(0, "all clean");
        assert_eq!(project.read("a.json"), meant);
    }
}

#[test]
fn a_value_with_no_one_reading_is_reported_and_left_alone() {
    let of_level = [
        r#""solution": "rrx""#,
        r#""solution": 3"#,
        r#""solution": "l", "solution": "rr""#,
        r#""solution": "rr", "soluton": "rr""#,
        r#""solutions": 3"#,
        r#""expect": "FLAG IS WIN""#,
        r#""expect": {"moves": 2, "note": "x"}"#,
        r#""expect": {"moves": "few"}"#,
        r#""expect": {"forms": [1]}"#,
        r#""physics": {"gravity": 9.8}"#,
    ];
    let texts = of_level.map(|keys| level_with(keys, CLEAN)).into_iter();
    let facings = [r#""facing": 3"#, r#""facing": "west""#, r#""facing": [1, 0]"#].map(with_object_keys);
    for text in texts.chain(facings).chain([r#""means": 7"#, r#""means": "BABA""#].map(with_word)) {
        let project = Project::with("a.json", &text);
        assert_eq!(project.codes(""), ["unread-key"], "{text}");
        project.run("check --fix").expect(1, "1 warning.");
        assert_eq!(project.read("a.json"), text);
    }
}

#[test]
fn empty_values_and_an_engines_other_keys_are_no_slips() {
    let keys = r#""solution": "", "expect": null, "physics": null, "game": "x", "worlds": [1], "resolution": 3, "names": []"#;
    assert_eq!(codes(level_with(keys, CLEAN)), [""; 0]);
    assert_eq!(codes(with_object_keys(r#""facing": null, "color": 1, "spacing": 2"#)), [""; 0]);
}

#[test]
fn a_format_of_your_own_has_its_keys_and_facings_checked() {
    let config = "[[format]]\nfiles = ['*.lvl']\ntype = 'json'\nobjects = 'things.*'\nkind = 'k'\nx = 'x'\ny = 'y'\n\
                  facing = 'heading'\nsolution = 'answer'\n\n\
                  [[format]]\nfiles = ['*.txt']\ntype = 'lines'\nline = '{kind} {x} {y} {facing}'";
    let json = |keys: &str, facing: &str| {
        format!(r#"{{{keys}, "things": [{{"k": "rock", "x": 0, "y": 0, {facing}}}]}}"#)
    };
    let right = json(r#""answer": """#, r#""heading": "down""#);
    for (name, typed, meant) in [
        ("a.lvl", json(r#""Answer": """#, r#""heading": "down""#), Some(&*right)),
        ("a.lvl", json(r#""answer": """#, r#""heading": "dwon""#), Some(&right)),
        ("a.lvl", json(r#""answer": """#, r#""heding": "down""#), None),
        ("a.lvl", json(r#""answer": "rx""#, r#""heading": "down""#), None),
        ("a.txt", "rock 0 0 lfet\n".into(), Some("rock 0 0 left\n")),
    ] {
        let project = Project::with("babalint.toml", config);
        assert_eq!(project.write(name, &typed).codes(""), ["unread-key"], "{typed}");
        project.run("check --fix");
        assert_eq!(project.read(name), meant.unwrap_or(&typed));
    }
}

#[test]
fn a_word_lists_meaning_is_reported_in_the_levels_that_have_the_word() {
    let project = Project::with("more.json", r#"[{"name": "KILL", "role": "property", "means": "DEFAET"}]"#);
    project.write("a.json", level(CLEAN)).write("b.json", level(&format!("{CLEAN} / ROCK IS KILL")));
    project.write("babalint.toml", "extend-words = 'more.json'").run("check a.json").expect(0, "all clean");
    project.run("check b.json").expect(1, "entry for KILL").expect(1, "did you mean `DEFEAT`?");
    project
        .write("babalint.toml", "extend-words = 'more.json'\nown-keys = ['means']")
        .run("check")
        .expect(0, "all clean");
}

#[test]
fn every_front_end_and_format_reports_it() {
    let text = level_with(r#""solution": "rr", "expect": {"moves": 2, "note": "x"}"#, CLEAN);
    let project = Project::with("a.json", &text);
    for format in ["human", "json", "github", "junit"] {
        project.run(&format!("check --format {format}")).expect(1, "unread-key");
        let run = project.run(&format!("solve --format {format}"));
        assert!(run.code == 1 && run.out.contains("unread-key"), "{run:?}");
    }
    project.run("solve").expect(1, "proved: every win takes at least 2 moves");
    project.run("play --stored").expect(1, "warning[unread-key]");
    project.run("play a.json --moves rr").expect(0, "warning[unread-key]");
    assert_eq!(project.run("play --stored --format json").json()[0]["findings"][0]["code"], "unread-key");
    project.run("convert a.json").expect(0, "warning[unread-key]");

    let mut client = Client::start(&project);
    client.open("a.json", &text.replace(r#""note": "x""#, r#""form": []"#));
    client.expect("a.json", &["unread-key"]);
    let range = json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let actions =
        client.about("a.json", "codeAction", json!({ "range": range, "context": { "diagnostics": [] } }));
    assert_eq!(actions[0]["title"], "Write \"forms\"");
}

#[test]
fn one_rule_is_a_list_of_one_in_a_level_and_in_the_config() {
    let breakable = "BABA IS YOU . / baba . . flag / . FLAG IS WIN / .";
    let project = Project::with("a.json", level_with(r#""expect": {"breaks": "FLAG IS WIN"}"#, breakable));
    project.write("b.json", level(breakable));
    project.write("babalint.toml", "[[solution]]\nfile = 'b.json'\nexpect.breaks = 'FLAG IS WIN'");
    project.run("check").expect(0, "all clean");
    project.run("solve").expect(1, "2 with a shortcut");
}

#[test]
fn an_expect_that_tests_nothing_is_reported_and_never_proved() {
    for (expect, message) in [
        (r#""breaks": ["WALL IS STPO"]"#, "STPO is no word; did you mean WALL IS STOP?"),
        (r#""forms": ["ROCK IS WNI"]"#, "WNI is no word; did you mean ROCK IS WIN?"),
        (r#""breaks": ["ROCK IS STOP"]"#, "it is not in force at the start"),
        (r#""forms": ["flag  is win"]"#, "it is in force from the start"),
    ] {
        let text = level_with(&format!(r#""expect": {{{expect}}}"#), GATE);
        let found = findings(&text);
        assert!(
            found.len() == 1 && found[0].contains("idle-expect") && found[0].ends_with(message),
            "{found:?}"
        );
        let run = Project::with("a.json", text).run("solve --states 20000 --format json");
        let entry = &run.expect(1, "idle-expect").json()[0];
        assert_eq!(entry["proved"], json!([]), "{expect}");
    }
}

#[test]
fn a_solution_that_cannot_be_read_is_neither_overwritten_nor_doubled() {
    for keys in [r#""solution": "rrx""#, r#""soluton": "rr""#] {
        for text in [level_with(keys, CLEAN), in_set(keys)] {
            let project = Project::with("a.json", &text);
            project.run("solve --write").expect(2, "a.json was left alone: its solution cannot be read");
            assert!(project.read("a.json") == text && !project.path("babalint.toml").exists());
        }
    }
}

#[test]
fn an_own_key_is_never_read_or_written() {
    let keys =
        r#""solution": "l", "physics": "none", "allow": 7, "words": "many", "dialect": "Scots", "Expect": 1"#;
    let text = level_with(keys, &format!("{CLEAN} / . / ROCK IS .")).replacen(
        "\"y\": 0}",
        "\"y\": 0, \"facing\": \"up\"}",
        1,
    );
    let project = Project::with("a.json", &text);
    project.write(
        "babalint.toml",
        r#"own-keys = ["solution", "physics", "allow", "words", "dialect", "facing", "Expect"]"#,
    );
    assert_eq!(project.codes(""), ["half-sentence"]);
    assert!(!project.run("convert a.json").out.contains("facing"));
    project.run("solve --write").expect(0, "Stored 1 solution in babalint.toml.");
    project.run("check --add-allow").expect(0, "Marked 1 finding");
    assert_eq!(project.read("a.json"), text);
    project
        .write("babalint.toml", "own-keys = ['x']")
        .run("check")
        .expect(2, "1:13: no level can be read without `x`");
}
