//! Mapped files in an editor.

use serde_json::json;

use super::{LEGEND, mapped};
use crate::support::{Client, apply_edits, position_of};

#[test]
fn hints_and_a_typos_fix_land_on_the_authors_own_line() {
    let text = "B 0 0\r\nI 1 0\r\nY 2 0\r\nF 0 1\r\nI 1 1\r\nText_Wni 2 1 # goal\r\nb 0 2\r\nf 2 2\r\n";
    let legend = LEGEND.replace(", W = \"text:WIN\"", "");
    let project = mapped(&format!("type = 'lines'\nword = 'Text_{{name}}'\n{legend}"), "");
    let mut client = Client::start(&project);
    client.open("a.own", text);
    let hint = client.hints("a.own").remove(0);
    assert_eq!([&hint["label"], &hint["position"]["line"]], [&json!("→ BABA IS YOU"), &json!(1)]);

    let diagnostics = client.diagnostics("a.own");
    let range = diagnostics[0]["range"].clone();
    assert_eq!(range["start"], position_of(text, "|Text_Wni"));
    let context = json!({ "diagnostics": diagnostics });
    let actions = client.about("a.own", "codeAction", json!({ "range": range, "context": context }));
    let edit = &actions[0]["edit"];
    let edits = edit["documentChanges"]
        .get(0)
        .map_or(&edit["changes"][client.uri("a.own")], |change| &change["edits"]);
    assert_eq!(apply_edits(text, edits), text.replace("Wni", "Win"));
}

#[test]
fn each_sentence_of_a_sketch_has_its_hint_on_its_row() {
    let project = crate::support::Project::new();
    let mut client = Client::start(&project);
    client.open("a.baba", "BABA IS YOU . FLAG IS WIN\nbaba . . . . . flag\n");
    let hints = client.hints("a.baba");
    let on_first_row = hints.iter().filter(|hint| hint["position"]["line"] == 0);
    let labels: String = on_first_row.map(|hint| hint["label"].as_str().unwrap()).collect();
    assert!(labels.contains("BABA IS YOU") && labels.contains("FLAG IS WIN"), "{hints:?}");
    // A hint within a row would push its tiles out of their columns.
    assert!(hints.iter().all(|hint| hint["position"]["character"] == 25), "{hints:?}");
}

#[test]
fn hover_and_outline_count_rows_as_the_file_does() {
    let text = "B 0 2\nI 1 2\nY 2 2\nb 1 0\n";
    let project = mapped(&format!("type = 'lines'\ny-up = true\n{LEGEND}"), "");
    let mut client = Client::start(&project);
    client.open("a.own", text);
    let hover =
        client.about("a.own", "hover", json!({ "position": position_of(text, "|b 1 0") })).to_string();
    assert!(hover.contains("at (1, 0)"), "{hover}");
    let outline = client.about("a.own", "documentSymbol", json!({})).to_string();
    assert!(outline.contains("at (0, 2)"), "{outline}");
}
