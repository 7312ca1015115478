//! Completion.

use serde_json::{Value, json};

use crate::support::{Client, Layout, Project, apply_edits, codes, level, level_in, level_with, position_of};

/// The items at the place of `needle` in `text`.
fn complete_with(start: Value, text: &str, needle: &str) -> Value {
    let project = Project::new();
    let mut client = Client::start_with(&project, start);
    client.open("a.json", text);
    let reply = client.about("a.json", "completion", json!({ "position": position_of(text, needle) }));
    reply.get("items").unwrap_or(&reply).clone()
}

fn complete(text: &str, needle: &str) -> Value {
    complete_with(json!({ "capabilities": {} }), text, needle)
}

#[test]
fn completion_puts_first_what_forms_a_rule_there() {
    let base = level_with(
        r#""dialect": "game", "words": [{"name": "AARD", "role": "noun"}]"#,
        "BABA IS YOU / baba / FLAG IS @ / . / KEKE HAS %",
    );
    for (typed, cursor) in [("\"\"", "\"kind\": \"|\""), ("\"text:W", "text:W|"), ("", "\"kind\": |,")] {
        let text = base.replace("\"text:@\"", typed);
        let first = &complete(&text, cursor)[0];
        assert_eq!([&first["label"], &first["detail"]], ["text:WIN", "spells FLAG IS WIN"], "{typed}");
        assert_eq!(apply_edits(&text, &json!([first["textEdit"]])), base.replace('@', "WIN"));
    }
    let items = complete(&base, "text:|%");
    let detail = |label: &str| {
        items.as_array().unwrap().iter().find(|item| item["label"] == label).unwrap()["detail"].clone()
    };
    assert_eq!(
        [detail("text:AARD"), detail("text:HOT"), detail("aard")],
        ["spells KEKE HAS AARD", "property", "object"]
    );
}

#[test]
fn snippets_give_a_new_object_and_a_whole_level() {
    for (layout, cursor) in [
        (Layout::Lines, "},|\n"),
        (Layout::Lines, "}\n|  ]"),
        (Layout::Minified, "}|]"),
        (Layout::Spread, "[|\r"),
    ] {
        let text = level_in(layout, "baba rock .");
        let item = &complete(&text, cursor)[0];
        let edits: Vec<_> =
            item["additionalTextEdits"].as_array().into_iter().flatten().chain([&item["textEdit"]]).collect();
        let changed: Value = serde_json::from_str(&apply_edits(&text, &json!(edits))).unwrap();
        assert_eq!(changed["objects"].as_array().unwrap().len(), 3);
    }
    assert_eq!(codes(complete("", "|")[0]["textEdit"]["newText"].as_str().unwrap()), [""; 0]);
    assert_eq!(complete("{\"kind\": \"\"}", ": \"|"), Value::Null);
}

#[test]
fn a_word_is_found_by_its_name_in_small_letters() {
    let base = level("FLAG IS @ / . / %");
    let first_match = |slot: &str, typed: &str| {
        let text = base.replace(&format!("text:{slot}"), typed);
        let items = complete(&text, &format!("{typed}|\""));
        let mut items = items.as_array().unwrap().iter();
        items.find(|item| item["filterText"].as_str().unwrap().starts_with(typed)).unwrap()["label"].clone()
    };
    assert_eq!(
        [first_match("@", "win"), first_match("@", "wi"), first_match("@", "text:wi")],
        ["text:WIN"; 3]
    );
    assert_eq!([first_match("@", "rock"), first_match("%", "rock")], ["text:ROCK", "rock"]);
    assert_eq!([first_match("%", "win"), first_match("%", "ROCK")], ["text:WIN", "text:ROCK"]);
}

#[test]
fn beside_an_editors_own_values_ours_match_exactly_from_the_quote() {
    let text = level("FLAG IS @").replace("text:@", "w");
    let start = json!({ "capabilities": {}, "initializationOptions": { "syntaxDiagnostics": false } });
    let first = &complete_with(start, &text, "\"w|\"")[0];
    assert_eq!(first["filterText"], "\"w");
    assert_eq!(apply_edits(&text, &json!([first["textEdit"]])), level("FLAG IS WIN"));
}

#[test]
fn a_snippet_stops_at_the_kind_on_the_next_tile_and_is_indented_once() {
    let text = level_in(Layout::Spread, "BABA . / IS / .");
    let snippets = |mode: Value| {
        let completion = json!({ "completionItem": { "snippetSupport": true }, "insertTextMode": mode });
        let options = json!({ "clientCommands": ["editor.action.triggerSuggest"] });
        let start = json!({ "capabilities": { "textDocument": { "completion": completion } }, "initializationOptions": options });
        complete_with(start, &text, "|]")
    };
    let items = snippets(Value::Null);
    let lines = |item: &Value| {
        Vec::from_iter(item["textEdit"]["newText"].as_str().unwrap().lines().map(str::to_owned))
    };
    let trimmed = Vec::from_iter(lines(&items[0]).iter().map(|line| line.trim().to_owned()));
    assert_eq!(trimmed, ["{", "\"kind\": \"$1\",", "\"x\": ${2:0},", "\"y\": ${3:2}", "}"]);
    assert_eq!(items[0]["command"]["command"], "editor.action.triggerSuggest");
    assert_eq!(lines(&items[0])[4], "}");
    assert!(lines(&snippets(json!(1))[0])[4].starts_with(char::is_whitespace));
    assert_eq!(items[0]["filterText"], items[1]["filterText"], "Neovim needs two matches to show its menu");
}
