//! The requests behind the live board.

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Layout, Project, apply_edits, level, level_in, position_of};

fn gesture(client: &mut Client, version: i64, gesture: &Value) -> Value {
    let id = client
        .ask("babalint/edit", json!({ "uri": client.uri("a.json"), "version": version, "gesture": gesture }));
    client.reply_to(id)
}

#[test]
fn the_board_follows_the_cursor_and_outlives_damage() {
    let (project, text) = (Project::new(), level(CLEAN).replace("\"width\": 3", "\"width\": "));
    let mut client = Client::start(&project);
    client.open("a.json", &text);
    let board = client.request(
        "babalint/board",
        json!({ "uri": client.uri("a.json"), "position": position_of(&text, "text:WIN"), "theme": "light" }),
    );
    assert_eq!(
        json!([board["selected"], board["damaged"], board["width"], board["rules"][1]["text"]]),
        json!([5, true, 3, "FLAG IS WIN"])
    );
    assert!(board["svg"].as_str().unwrap().contains("class=\"focus\""));
}

#[test]
fn a_gesture_is_one_edit_in_the_layout_of_the_file() {
    let cases = [
        ("baba . / . .", json!({ "type": "move", "object": 0, "x": 1, "y": 1 }), ". . / . baba"),
        ("baba .", json!({ "type": "add", "kind": "text:IS", "x": 1, "y": 0 }), "baba IS"),
        ("baba rock key", json!({ "type": "remove", "object": 0 }), ". rock key"),
        ("baba rock key", json!({ "type": "remove", "object": 1 }), "baba . key"),
        ("baba rock key", json!({ "type": "remove", "object": 2 }), "baba rock ."),
    ];
    let project = Project::new();
    let mut client = Client::start(&project);
    let mut after = |text: &str, made: &Value| {
        client.open("a.json", text);
        let version = client.version();
        apply_edits(text, &gesture(&mut client, version, made)["result"])
    };
    for layout in Layout::ALL {
        for (before, made, expected) in &cases {
            assert_eq!(after(&level_in(layout, before), made), level_in(layout, expected));
        }
    }
    let emptied = after(&level("baba"), &json!({ "type": "remove", "object": 0 }));
    assert_eq!(after(&emptied, &json!({ "type": "add", "kind": "baba", "x": 0, "y": 0 })), level("baba"));
}

#[test]
fn a_gesture_is_refused_on_changed_text_off_the_board_and_in_a_set() {
    let project = Project::new();
    let mut client = Client::start(&project);
    let to = |x| json!({ "type": "move", "object": 0, "x": x, "y": 0 });
    client.open("a.json", &level(CLEAN));
    client.change("a.json", Value::Null, &level(CLEAN));
    assert_eq!(gesture(&mut client, 1, &to(1))["error"]["code"], -32801);
    assert_eq!(gesture(&mut client, 2, &to(3))["error"]["message"], "That tile is off the board.");
    client.open("a.json", r#"{"levels": [{"ascii": "____\n_b._\n____"}]}"#);
    assert_eq!(gesture(&mut client, 3, &to(1))["error"]["message"], "Only a native level can be edited.");
}
