//! What a finding advises: its cause, its cures, and where its mark goes.

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Project, clean_with, codes, findings, level, level_with};

#[test]
fn a_new_mark_hides_no_later_mistake_in_a_crossing_rule() {
    let crossing = clean_with(". WALL . / . IS PUSH / . STOP . / .");
    for place in ["--add-allow", "--add-allow=config"] {
        let project = Project::with("a.json", level(&crossing));
        project.run(&format!("check --physics none {place}")).expect(0, "Marked 1 finding");
        project.write("a.json", project.read("a.json").replace("text:WALL", "wall"));
        project.run("check").expect(1, "IS STOP has no word above it").expect(1, "inert-object");
    }
    let old_mark =
        level(&crossing).replace(r#""x": 1, "y": 5"#, r#""x": 1, "y": 5, "allow": ["half-sentence"]"#);
    assert_eq!(codes(old_mark), [""; 0]);
}

#[test]
fn a_word_that_only_a_mistake_leaves_loose_finishes_nothing() {
    let board = |you: &str| format!("BABA IS {you} / . / KEY IS WIN / . / ROCK IS . / baba");
    assert_eq!(codes(level(&board("YUO"))), ["unknown-word", "half-sentence"]);
    assert_eq!(codes(level(&board("'YOU'"))), ["unknown-object", "half-sentence"]);
    let off_board = level(&board("YOU")).replace(r#""x": 2, "y": 0"#, r#""x": 3, "y": 0"#);
    assert_eq!(codes(off_board), ["out-of-bounds", "half-sentence"]);

    // Where the mistake itself passes, the level stays as green as it was.
    assert_eq!(codes(level_with(r#""allow": ["unknown-word"]"#, &board("YUO"))), ["open-sentence"]);
    let project = Project::with("babalint.toml", "[lints]\nunknown-word = \"info\"");
    assert_eq!(project.write("a.json", level(&board("YUO"))).codes(""), ["unknown-word", "open-sentence"]);
}

#[test]
fn a_half_sentence_names_the_words_of_rules_that_fit_and_how_to_mark_it() {
    let found = findings(level_with(r#""physics": "none""#, &clean_with(". IS PUSH")));
    assert!(
        found[0].contains("add a noun at (0, 4). If the player is to bring FLAG or BABA out of its rule"),
        "{found:?}"
    );
    assert!(found[0].contains("--add-allow"), "{found:?}");
    assert!(
        findings(level(&clean_with("IS PUSH")))[0].ends_with("move the sentence to make room for a noun")
    );
}

#[test]
fn a_malformed_sentence_names_the_word_at_fault() {
    let cases = [
        ("KEY IS HOT AND PUSH IS ROCK IS STOP", "PUSH is a property, so it cannot be a subject"),
        ("PUSH IS STOP", "PUSH is a property, so it cannot be a subject; IS needs a noun before it"),
        ("ROCK NOT IS PUSH", "NOT cannot stand just before IS; put it after IS, or before the noun"),
        ("ROCK AND IS PUSH", "IS needs a noun before it, not AND"),
        ("ROCK IS AND PUSH", "IS needs a property or a noun after it, not AND"),
        ("ROCK HAS NOT HOT", "HAS does not take HOT, which is a property"),
        ("K E Y HAS HOT", "HAS does not take HOT, which is a property"),
        ("Q Z IS HOT", "IS needs a noun before it, and the letters there spell none"),
    ];
    for (rows, cause) in cases {
        let found = findings(level_with(r#""dialect": "game""#, &clean_with(rows)));
        assert!(found[0].contains("malformed-sentence") && found[0].contains(cause), "{rows}: {found:?}");
    }
}

#[test]
fn a_converted_level_has_no_warning_that_its_source_lacks() {
    let cases = [
        (clean_with("rock+rock . KEY+STOP"), "", [""; 0].as_slice()),
        (clean_with("STOP IS KEY / . . IS / . . PUSH"), "", &[]),
        ("ROCK IS PUSH / rock edge".into(), "[general]\nleveltype=1\n", &[]),
        ("BABA IS YOU / baba+baba".into(), "", &["no-win"]),
    ];
    for (grid, more, expected) in cases {
        let project = Project::new();
        assert_eq!(project.write_game("a", &grid, more).codes("a.l"), expected, "{grid}");
        assert_eq!(codes(project.run("convert a.l").out), expected, "{grid}");
    }

    let project = Project::with("babalint.toml", "[[allow]]\nfile = \"a.l\"\ncode = \"half-sentence\"");
    let converted = project.write_game("a", &clean_with("rock+rock / ROCK IS ."), "").run("convert a.l").out;
    project.write("a.json", &converted).run("check").expect(0, "all clean");
    let mut edited: Value = serde_json::from_str(&converted).unwrap();
    edited["objects"].as_array_mut().unwrap().push(json!({ "kind": "baba", "x": 0, "y": 2 }));
    assert_eq!(codes(edited.to_string()), ["duplicate-object"]);
}

#[test]
fn a_door_is_a_way_out_and_a_mark_that_it_explains_is_not_stale() {
    let project = Project::new();
    let door = "[general]\nspecials=1\n[specials]\n0X=1\n0Y=2\n0data=level,b,0\n";
    project.write_game("a", "BABA IS YOU / baba", door).write_game("b", CLEAN, "");
    project.run("check").expect(0, "all clean");
    project
        .write("babalint.toml", "[[allow]]\nfile = \"a.l\"\ncode = \"no-win\"")
        .run("check")
        .expect(0, "all clean");
}

#[test]
fn findings_have_a_limit_and_a_limit_comes_first() {
    let project = Project::new();
    let objects = vec![r#"{"kind":"baba","x":0,"y":0}"#; 250_002].join(",");
    project.write("a.json", format!(r#"{{"width": 1, "height": 1, "objects": [{objects}]}}"#));
    let out = project.run("check").expect(1, "more findings than the limit of 250,000").out.clone();
    assert!(out.starts_with("error[limit-exceeded]"), "{}", &out[..200]);

    let late = level(&clean_with("YUO"))
        .replace("\n  ]", &format!("], \"a\": {}{}", "[".repeat(200), "]".repeat(200)));
    assert_eq!(codes(late), ["limit-exceeded", "unknown-word"]);
}

fn cures(text: &str) -> Vec<String> {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", text);
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } });
    let actions = client.about(
        "a.json",
        "codeAction",
        json!({ "range": range, "context": { "diagnostics": [], "only": ["quickfix"] } }),
    );
    let titles =
        actions.as_array().unwrap().iter().map(|action| action["title"].as_str().unwrap().to_owned());
    titles.filter(|title| !title.starts_with("Mark")).collect()
}

#[test]
fn an_object_off_the_board_can_be_removed_and_the_board_grows_only_within_reason() {
    let at = |grid: &str, place: &str| level(grid).replace(r#""x": 1, "y": 0"#, place);
    assert_eq!(cures(&at("wall wall", r#""x": -1, "y": 0"#)), ["Remove it", "Move it to (0, 0)"]);
    let below = at("rock wall", r#""x": 0, "y": 5"#);
    assert_eq!(cures(&below), ["Grow the board to 2 × 6", "Move it to (0, 0)", "Remove it"]);
    let no_width = cures(&below.replace(r#""width": 2"#, r#""width": 0"#));
    assert!(no_width.contains(&"Remove it".into()) && !no_width.concat().contains("Grow"), "{no_width:?}");
}
