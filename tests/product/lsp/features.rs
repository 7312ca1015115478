//! Hover, highlights, completion, the outline and the lens.

use serde_json::{Value, json};

use crate::support::{
    CLEAN, Client, Layout, Project, apply_edits, clean_with, codes, level, level_in, level_with, position_of,
};

/// Asks about the place of `needle` in `text`.
fn ask(text: &str, method: &str, needle: &str) -> Value {
    let project = Project::new();
    let features = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let mut client = Client::start_with(&project, json!({ "capabilities": { "textDocument": features } }));
    client.open("a.json", text);
    client.about("a.json", method, json!({ "position": position_of(text, needle), "context": { "includeDeclaration": false, "triggerKind": 1 } }))
}

fn hover(text: &str, needle: &str) -> String {
    ask(text, "hover", needle)["contents"]["value"].as_str().unwrap().to_owned()
}

#[test]
fn hover_gives_the_role_the_rules_and_a_picture() {
    let text = level(&clean_with("KEY AND ICE IS HOT / . / . YUO"));
    let expected = "`YOU` at (2, 0) is a property.\n\n```text\nBABA IS YOU\n```\n\n```text\n   0     1   2     3  4\n0 [BABA  IS »YOU ] ·  ·\n";
    assert!(hover(&text, "text:YOU").starts_with(expected), "{}", hover(&text, "text:YOU"));
    assert!(hover(&text, "text:ICE").contains("```text\nICE IS HOT\n```"));
    assert!(hover(&text, "text:AND").contains("```text\nKEY IS HOT\nICE IS HOT\n```"));
    assert!(
        hover(&text, "\"baba").starts_with("`baba` at (0, 2) is an object.\n\n```text\nBABA IS YOU\n```")
    );
    assert!(hover(&text, "text:YUO").contains("**unknown-word**: Text that is not in the lexicon."));
    assert_eq!(ask(&text, "hover", "width"), Value::Null);
}

#[test]
fn text_from_a_level_stays_inside_code_in_a_hover() {
    let markdown = hover(&level("'text:```[a](b)<i>'"), "text:");
    assert!(
        markdown.starts_with("```` ```[a](b)<i> ```` at (0, 0)") && markdown.contains("````text\n"),
        "{markdown}"
    );
}

#[test]
fn highlights_and_references_are_the_words_of_the_sentence() {
    let text = level(CLEAN);
    let lines = |method| {
        json!(
            ask(&text, method, "text:WIN")
                .as_array()
                .unwrap()
                .iter()
                .map(|found| &found["range"]["start"]["line"])
                .collect::<Vec<_>>()
        )
    };
    assert_eq!([lines("documentHighlight"), lines("references")], [json!([7, 8, 9]), json!([7, 8])]);
    assert_eq!(ask(&text, "documentHighlight", "\"baba"), Value::Null);
}

#[test]
fn completion_puts_first_what_forms_a_rule_there() {
    let base = level_with(
        r#""dialect": "game", "words": [{"name": "AARD", "role": "noun"}]"#,
        "BABA IS YOU / baba / FLAG IS @ / . / KEKE HAS %",
    );
    for (typed, cursor) in [("\"\"", "\"kind\": \"|\""), ("\"text:W", "text:W|"), ("", "\"kind\": |,")] {
        let text = base.replace("\"text:@\"", typed);
        let first = &ask(&text, "completion", cursor)[0];
        assert_eq!([&first["label"], &first["detail"]], ["text:WIN", "spells FLAG IS WIN"], "{typed}");
        assert_eq!(apply_edits(&text, &json!([first["textEdit"]])), base.replace('@', "WIN"));
    }
    let items = ask(&base, "completion", "text:|%");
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
        let item = &ask(&text, "completion", cursor)[0];
        let edits: Vec<_> =
            item["additionalTextEdits"].as_array().into_iter().flatten().chain([&item["textEdit"]]).collect();
        let changed: Value = serde_json::from_str(&apply_edits(&text, &json!(edits))).unwrap();
        assert_eq!(changed["objects"].as_array().unwrap().len(), 3);
    }
    assert_eq!(codes(ask("", "completion", "|")[0]["textEdit"]["newText"].as_str().unwrap()), [""; 0]);
    assert_eq!(ask("{\"kind\": \"\"}", "completion", ": \"|"), Value::Null);
}

#[test]
fn the_outline_lists_sentences_and_the_lens_counts_rules() {
    let names = |symbols: &Value| {
        json!(symbols.as_array().unwrap().iter().map(|symbol| &symbol["name"]).collect::<Vec<_>>())
    };
    assert_eq!(names(&ask(&level(CLEAN), "documentSymbol", "{")), json!(["→ BABA IS YOU", "→ FLAG IS WIN"]));
    let set = r#"{"levels": [{"name": "One", "ascii": "_____\n_B12_\n_____"}, {"ascii": "___\n_b_\n___"}]}"#;
    let symbols = ask(set, "documentSymbol", "{");
    assert_eq!(
        [names(&symbols), names(&symbols[0]["children"])],
        [json!(["level 0, \"One\"", "level 1"]), json!(["→ BABA IS YOU"])]
    );
    let lens = &ask(&level(CLEAN), "codeLens", "{")[0]["command"];
    assert_eq!([&lens["title"], &lens["command"]], ["3 rules · Open the board", "babalint.openBoard"]);
}
