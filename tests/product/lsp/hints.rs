//! Inlay hints.

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Layout, Project, level, level_in, level_with, position_of};

fn hints(text: &str) -> Vec<Value> {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", text);
    client.hints("a.json")
}

fn labels(text: &str) -> Vec<String> {
    hints(text).iter().map(|hint| hint["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_sentence_stands_beside_its_is_in_any_layout() {
    for (layout, place) in [
        (Layout::Lines, r#""x": 1, "y": 1},|"#),
        (Layout::Minified, r#""x":1,"y":1},|"#),
        (Layout::Spread, "text:IS\",|"),
    ] {
        let text = level_in(layout, ". FLAG . / BABA IS YOU / . WIN .");
        let found: Vec<_> =
            hints(&text).iter().map(|hint| json!([hint["label"], hint["position"]])).collect();
        assert_eq!(
            found,
            [
                json!(["↓ FLAG IS WIN", position_of(&text, place)]),
                json!(["→ BABA IS YOU", position_of(&text, place)])
            ]
        );
    }
}

#[test]
fn labels_are_short_and_say_what_is_cancelled() {
    let cases = [
        ("BABA AND ROCK IS PUSH AND STOP", vec!["→ BABA AND ROCK IS PUSH AND STOP"]),
        (
            "BABA AND ROCK AND KEKE AND WALL IS PUSH AND STOP AND HOT",
            vec!["→ BABA AND ROCK +2 IS PUSH AND STOP +1"],
        ),
        ("BABA+ROCK IS NOT NOT YOU", vec!["→ BABA/ROCK IS YOU"]),
        ("LONELY KEKE ON ICE HAS KEY AND IS HOT", vec!["→ LONELY KEKE ON ICE HAS KEY AND IS HOT"]),
        ("KEY IS HOT / . / KEY IS NOT HOT", vec!["→ KEY IS HOT ✗ cancelled", "→ KEY IS NOT HOT"]),
    ];
    for (grid, expected) in cases {
        assert_eq!(labels(&level_with(r#""dialect": "game""#, grid)), expected);
    }
    assert_eq!(
        hints(&level("KEY AND ICE IS HOT"))[0]["tooltip"]["value"],
        "```text\nKEY IS HOT\nICE IS HOT\n```"
    );
}

#[test]
fn the_hints_of_one_line_fit_vs_code_and_lose_no_rule() {
    let text =
        level_in(Layout::Minified, "BABA IS YOU / FLAG IS WIN / ROCK IS PUSH / WALL IS STOP / KEY IS OPEN");
    assert_eq!(labels(&text), ["→ BABA IS YOU", "→ FLAG IS WIN", "+3 more"]);
    assert_eq!(hints(&text)[2]["tooltip"]["value"], "```text\nROCK IS PUSH\nWALL IS STOP\nKEY IS OPEN\n```");

    let project = Project::new();
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": {}, "initializationOptions": { "hintLineWidth": 120 } }),
    );
    client.open("a.json", &text);
    assert_eq!(client.labels("a.json").len(), 5);
}

#[test]
fn a_keke_levels_rules_stand_at_its_ascii() {
    let set = "{\"levels\": [\n{\"ascii\": \"_____\\n_B12_\\n_F13_\\n_____\"},\n{\"ascii\": \"___\\n_K_\\n_1_\\n_7_\\n___\"}]}";
    let found: Vec<_> = hints(set)
        .iter()
        .map(|hint| json!([hint["label"], hint["position"]["line"], hint["position"]["character"]]))
        .collect();
    assert_eq!(
        json!(found),
        json!([["→ BABA IS YOU", 1, 10], ["→ FLAG IS WIN", 1, 10], ["↓ KEKE IS MOVE", 2, 10]])
    );
}

#[test]
fn hints_keep_to_the_range_and_outlive_a_half_typed_object() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open(
        "a.json",
        &level(CLEAN).replace("{\"kind\": \"text:FLAG\"", "{\"kind\": \"te\n{\"kind\": \"text:FLAG\""),
    );
    assert_eq!(client.labels("a.json"), ["→ BABA IS YOU", "→ FLAG IS WIN"]);
    let range = json!({ "start": { "line": 7, "character": 0 }, "end": { "line": 11, "character": 0 } });
    assert_eq!(client.about("a.json", "inlayHint", json!({ "range": range })).as_array().unwrap().len(), 1);
}

/// The lines that have hints, as an editor of 45 columns shows them.
fn in_sight(text: &str) -> Vec<String> {
    let project = Project::new();
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": {}, "initializationOptions": { "hintColumns": 45 } }),
    );
    client.open("a.json", text);
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for hint in client.hints("a.json").iter().rev() {
        let [line, column] =
            ["line", "character"].map(|key| hint["position"][key].as_u64().unwrap() as usize);
        let pad = |side: &str| if hint[side] == true { " " } else { "" };
        lines[line].insert_str(
            column,
            &[pad("paddingLeft"), hint["label"].as_str().unwrap(), pad("paddingRight")].concat(),
        );
    }
    let seen = lines.iter().map(|line| line.replace('\t', "    ").chars().take(45).collect::<String>());
    seen.filter(|line| !line.is_ascii()).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn in_a_narrow_editor_every_hint_is_whole_and_in_sight() {
    let grid = "BABA IS YOU / . / ROCK AND WALL IS PUSH AND STOP";
    assert_eq!(
        in_sight(&level(grid)),
        [r#"→ BABA IS YOU {"kind": "text:IS", "x": 1,"#, r#"→ ROCK AND WALL IS PUSH AND STOP {"kind":"#]
    );
    let spread = in_sight(&level_in(Layout::Spread, grid));
    assert_eq!(spread[0], r#""kind": "text:IS", → BABA IS YOU"#);
    assert!(spread[1].starts_with("→ ROCK AND WALL IS PUSH AND STOP"));
    assert!(
        in_sight(&level_in(Layout::Minified, grid))[0].starts_with("→ BABA IS YOU → ROCK +1 IS PUSH +1 {")
    );

    let level =
        json!({ "id": 1, "author": "x".repeat(50), "ascii": "_____\n_B12_\n_F13_\n_R16_\n_K17_\n_____" });
    let one_line = in_sight(&format!("{{\"levels\": [\n\t{level}\n]}}"));
    assert!(one_line[0].starts_with("→ BABA IS YOU → FLAG IS WIN +2 more "), "{one_line:?}");
    let indented = in_sight(&format!("{:#}", json!({ "levels": [level] })));
    assert_eq!(indented, ["{ → BABA IS YOU → FLAG IS WIN", "\"id\": 1, → ROCK IS STOP → KEKE IS MOVE"]);
}
