//! Hover, highlights, the outline and the lens.

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Project, clean_with, level, level_with, position_of};

/// Asks about the place of `needle` in `text`.
fn ask(text: &str, method: &str, needle: &str) -> Value {
    let project = Project::new();
    let mut client = Client::start(&project);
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
fn hover_on_an_object_lists_the_rules_that_reach_it() {
    let grid = "BABA IS GROUP / . / NOT GROUP IS WIN / . / GROUP IS YOU / . / NOT ALL IS HOT / baba rock";
    let text = level_with(r#""dialect": "game""#, grid);
    assert!(hover(&text, "\"baba").contains("```text\nBABA IS GROUP\nGROUP IS YOU\n```"));
    assert!(hover(&text, "\"rock").contains("```text\nNOT GROUP IS WIN\n```"));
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
