//! Code actions.

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Layout, Project, apply_edits, clean_with, level, level_in, position_of};

fn actions(client: &mut Client, text: &str, only: Value) -> Vec<Value> {
    client.open("a.json", text);
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } });
    client
        .about(
            "a.json",
            "codeAction",
            json!({ "range": range, "context": { "diagnostics": [], "only": only } }),
        )
        .as_array()
        .unwrap()
        .clone()
}

/// The text of `file` after the action with this title.
#[track_caller]
fn after(client: &mut Client, text: &str, title: &str, (file, old): (&str, &str)) -> String {
    let actions = actions(client, text, Value::Null);
    let titles: Vec<_> = actions.iter().map(|action| &action["title"]).collect();
    let action = actions
        .iter()
        .find(|action| action["title"] == title)
        .unwrap_or_else(|| panic!("no {title} in {titles:?}"));
    apply_edits(old, &action["edit"]["changes"][client.uri(file)])
}

#[test]
fn each_fix_gives_the_level_that_was_meant_in_its_own_layout() {
    let cases = [
        ("ROCK IS PUHS", "Change to PUSH", "ROCK IS PUSH"),
        ("'ROCK' IS PUSH", "Change to text:ROCK", "ROCK IS PUSH"),
        ("rokc", "Change to rock", "rock"),
        ("rock+rock", "Remove this copy", "rock"),
        ("ROCK IS .", "Add PUSH at (2, 4)", "ROCK IS PUSH"),
        (". ROCK IS", "Add STOP at (3, 4), and grow the board to 4 × 5", ". ROCK IS STOP"),
        ("ROCK IS . / . . HOT / .", "Move HOT to (2, 4)", "ROCK IS HOT / . / ."),
        (
            "ROCK IS . / . / . . . . . / . HOT / .",
            "Move HOT to (2, 4)",
            "ROCK IS HOT / . / . . . . . / . / .",
        ),
        (". . . . ROCK IS . / . / . . . . HOT", "Swap x and y", ". . . . ROCK IS HOT / . / ."),
    ];
    let project = Project::new();
    let mut client = Client::start(&project);
    for (layout, (rows, title, meant)) in
        Layout::ALL.into_iter().flat_map(|layout| cases.map(|case| (layout, case)))
    {
        let text = level_in(layout, &clean_with(rows));
        assert_eq!(
            after(&mut client, &text, title, ("a.json", &text)),
            level_in(layout, &clean_with(meant)),
            "{title}"
        );
    }
}

#[test]
fn each_fix_clears_its_finding() {
    let off_board = level("BABA IS YOU . . / baba . . . flag / FLAG IS WIN")
        .replace("\"x\": 4, \"y\": 1", "\"x\": 1, \"y\": 4");
    let cases = [
        (level(&clean_with("PUSH IS ROCK")), "Swap the ends to spell ROCK IS PUSH"),
        (level(&clean_with("ROCK . HOT / . IS / .")), "Move IS to (1, 4)"),
        (level(&clean_with("SLIME IS HOT / slime")), "Add SLIME to the lexicon as a noun"),
        (level(&clean_with("ROCK IS .")), "Mark this half-sentence as intended"),
        (level("BABA IS YOU / baba"), "Mark this no-win as intended"),
        (
            r#"{"levels": [{"ascii": "_____\n_B12_\n_b.._\n_____"}]}"#.into(),
            "Mark this no-win as intended, for this level",
        ),
        (off_board.clone(), "Swap x and y"),
        (off_board, "Grow the board to 5 × 5"),
        (level(CLEAN).replace("objects", "objcts"), "Write \"objects\""),
        (level(CLEAN).replace("\"width\"", "/* a */ \"width\""), "Remove the comment"),
        (level(CLEAN).replacen("0},", "0", 1).replacen("0\n", "0,\n", 1), "Add the '}'"),
    ];
    let project = Project::new();
    let mut client = Client::start(&project);
    for (text, title) in cases {
        let fixed = after(&mut client, &text, title, ("a.json", &text));
        client.change("a.json", Value::Null, &fixed);
        assert_eq!(client.codes("a.json"), [""; 0], "{title}");
    }
}

#[test]
fn some_actions_edit_the_word_list_or_the_config() {
    let (words, config) = ("[\n  {\"name\": \"BABA\", \"role\": \"noun\"}\n]\n", "words = \"words.json\"\n");
    let project = Project::with("words.json", words);
    let mut client = Client::start(project.write("babalint.toml", config));
    let list = after(
        &mut client,
        &level("SLIME"),
        "Add SLIME to the lexicon as a noun, in words.json",
        ("words.json", words),
    );
    assert_eq!(list, words.replace("}\n", "},\n  {\"name\": \"SLIME\", \"role\": \"noun\"}\n"));
    let set = r#"{"levels": [{"ascii": "_____\n_B12_\n_b.._\n_____"}]}"#;
    let marked =
        after(&mut client, set, "Mark this no-win as intended, in babalint.toml", ("babalint.toml", config));
    assert_eq!(marked, format!("{config}\n[[allow]]\nfile = \"a.json\"\ncode = \"no-win\"\nlevel = 0\n"));
}

#[test]
fn fix_all_does_what_the_command_line_does_and_names_its_version() {
    let project = Project::new();
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": { "workspace": { "workspaceEdit": { "documentChanges": true } }, "textDocument": { "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } } } } }),
    );
    let clean = level(&clean_with("YUO"));
    for text in [
        clean.replace("YOU", "you").replace("WIN", "win"),
        clean.replace("\"text:YOU\", \"x\": 2", "\"text:you\", \"X\": \"2\""),
    ] {
        let actions = actions(&mut client, &text, json!(["source.fixAll"]));
        let change = &actions[0]["edit"]["documentChanges"][0];
        assert_eq!((actions.len(), apply_edits(&text, &change["edits"])), (1, clean.clone()));
        assert_eq!(change["textDocument"]["version"], client.version());
    }
    assert_eq!(actions(&mut client, &clean, json!(["source"])), [Value::Null; 0]);
}

#[test]
fn an_edit_to_another_file_is_followed_by_a_word_about_saving_it() {
    let project = Project::with("words.json", "[]");
    let mut client = Client::start(project.write("babalint.toml", "words = \"words.json\""));
    let offered = actions(&mut client, &level("SLIME"), Value::Null);
    for action in &offered {
        let is_elsewhere = action["edit"]["changes"][client.uri("a.json")].is_null();
        assert_eq!(action["command"].is_object(), is_elsewhere, "{action}");
    }
    let action = offered.iter().find(|action| action["command"].is_object()).unwrap();
    client.request("workspace/executeCommand", action["command"].clone());
    let message = client.wait(|message| message["method"] == "window/showMessage");
    assert!(
        message["params"]["message"]
            .as_str()
            .unwrap()
            .contains("words.json was changed in the editor. Save it")
    );
}

#[test]
fn a_missing_comma_is_mended_from_where_an_editor_shows_it() {
    let (project, clean) = (Project::new(), level(CLEAN));
    let mut client = Client::start(&project);
    for (gap, cursor) in [("0},", "|{\"kind\": \"text:IS"), ("YOU\",", "|\"x\": 2")] {
        let text = clean.replacen(gap, gap.trim_end_matches(','), 1);
        client.open("a.json", &text);
        let range = json!({ "start": position_of(&text, cursor), "end": position_of(&text, cursor) });
        let offered = client.about(
            "a.json",
            "codeAction",
            json!({ "range": range, "context": { "diagnostics": [], "only": ["quickfix"] } }),
        );
        assert_eq!(apply_edits(&text, &offered[0]["edit"]["changes"][client.uri("a.json")]), clean);
    }
}
