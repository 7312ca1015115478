//! Which level is shown, and what is said about it.

use serde_json::json;

use super::{Desk, texts};
use crate::support::{CLEAN, Client, Project, level, position_of};

#[test]
fn the_board_follows_the_cursor_and_outlives_damage() {
    let (project, text) = (Project::new(), level(CLEAN).replace("\"width\": 3", "\"width\": "));
    let board = Desk::new(&project, "a.json", &text)
        .ask("board", json!({ "position": position_of(&text, "text:WIN") }));
    assert_eq!(
        json!([board["selected"], board["damaged"], board["width"], board["rules"][1]["text"]]),
        json!([5, true, 3, "FLAG IS WIN"])
    );
    assert!(board["lines"].to_string().contains("focus"));
}

#[test]
fn a_level_of_a_set_is_chosen_by_index_or_by_place() {
    let set = r#"{"levels": [{"ascii": "_____\n_B12_\n_____"},
        {"ascii": "_____\n_F13_\n_____"}]}"#;
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", set);
    for place in
        [json!({ "level": 1 }), json!({ "position": position_of(set, "F13") }), json!({ "level": 7 })]
    {
        let board = desk.ask("board", place);
        assert_eq!(
            json!([board["title"], board["levelCount"], board["rules"][0]["text"]]),
            json!(["level 1", 2, "FLAG IS WIN"])
        );
    }
}

#[test]
fn a_game_file_is_read_from_the_disk_and_other_files_say_why_they_have_no_board() {
    let project = Project::with("babalint.toml", "exclude = [\"old.json\"]");
    project.write_game("1level", "BABA IS YOU baba", "");
    let mut client = Client::start(&project);
    client.open("old.json", &level(CLEAN));
    client.open("other.json", "{}");
    let mut board =
        |name| client.request("babalint/board", json!({ "uri": client.uri(name), "theme": "high-contrast" }));
    let game = board("1level.l");
    assert_eq!(
        json!([game["title"], game["version"], game["rules"][0]["text"]]),
        json!(["my level", null, "BABA IS YOU"])
    );
    assert_eq!(texts(&game["findings"], "code"), ["no-win"]);
    assert!(game["whyReadOnly"].is_string() && game["svg"].as_str().unwrap().starts_with("<svg"));
    for (name, reason) in [("old.json", "exclude"), ("other.json", "level"), ("2level.l", "read")] {
        let board = board(name);
        assert!(board["reason"].as_str().unwrap().contains(reason), "{board}");
    }
}

#[test]
fn offers_start_with_what_forms_a_rule_and_go_on_with_what_the_board_holds() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level("BABA IS . / gizmo . ."));
    assert_eq!(texts(&desk.ask("offers", json!({})), "label")[..2], ["baba", "gizmo"]);
    let pictured = desk.ask("offers", json!({ "theme": "light" }));
    let offers = pictured.as_array().unwrap().iter();
    for (kind, picture) in offers.map(|offer| (offer["kind"].as_str().unwrap(), offer["picture"].as_str())) {
        assert_eq!(
            picture.is_some_and(|svg| roxmltree::Document::parse(svg).is_ok()),
            !kind.starts_with("text:")
        );
    }
    assert_ne!(pictured[0]["picture"], desk.ask("offers", json!({ "theme": "dark" }))[0]["picture"]);
    let best = &desk.ask("offers", json!({ "cell": [2, 0] }))[0];
    assert!(
        best["formsRule"] == true && best["detail"].as_str().unwrap().starts_with("spells BABA IS "),
        "{best}"
    );
}
