//! Hints, and the word that no win is left.

use serde_json::{Value, json};

use super::Desk;
use crate::support::{Project, level, level_with};

/// WIN must be pushed up. Pushed to the right, it is stuck against the edge.
const PUZZLE: &str = "BABA IS YOU . / FLAG IS . . / . . WIN . / flag . baba .";

#[test]
fn hints_lead_to_a_win_from_wherever_the_player_is() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level(PUZZLE));
    assert_eq!(desk.ask("hint", json!({ "moves": "" }))["text"], "Hint: go up, and aim to form FLAG IS WIN.");
    let (mut moves, mut known) = ("ll".to_owned(), json!(""));
    while desk.ask("play", json!({ "moves": moves }))["outcome"] == "playing" {
        let hint = desk.ask("hint", json!({ "moves": moves, "known": known }));
        moves.push(hint["text"].as_str().unwrap().strip_prefix("Hint: go ").unwrap().chars().next().unwrap());
        assert!(known == "" || known == hint["win"], "the hints keep to one route");
        known = hint["win"].clone();
    }
    assert_eq!(known, moves);
}

#[test]
fn a_dead_end_is_told_by_the_move_that_made_it() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level(PUZZLE));
    assert_eq!(desk.ask("outlook", json!({ "moves": "lu" })), Value::Null);
    assert_eq!(desk.ask("outlook", json!({ "moves": "udll" })), Value::Null);
    let puzzle = desk.ask("board", json!({}))["puzzle"].take();
    assert_eq!(
        desk.ask("outlook", json!({ "moves": "lurll" })),
        json!({ "puzzle": puzzle, "text": "No win is left after move 3.", "moves": "lur" })
    );
    assert!(desk.ask("hint", json!({ "moves": "lurll" }))["text"].as_str().unwrap().contains("Undo"));
    assert_ne!(
        desk.reset(&level(&PUZZLE.replace("flag .", ". flag"))).ask("board", json!({}))["puzzle"],
        puzzle
    );
}

#[test]
fn advice_on_what_cannot_be_played_says_why() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", "");
    for (keys, moves, reason) in
        [(r#""physics": "none""#, "u", "physics"), (r#""name": "a""#, "u?", "no moves")]
    {
        for method in ["hint", "outlook"] {
            let reply = desk.reset(&level_with(keys, PUZZLE)).reply(method, json!({ "moves": moves }));
            assert!(reply["error"]["message"].as_str().unwrap().contains(reason), "{reply}");
        }
    }
}
