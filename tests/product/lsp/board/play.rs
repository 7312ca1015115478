//! Play, stored wins, and the moves that are worth watching.

use serde_json::json;

use super::{Desk, texts};
use crate::support::{Client, Project, apply_edits, level, level_with};

const PUZZLE: &str = "BABA IS YOU . / FLAG IS . . / . . WIN . / flag . baba .";
const WIN: &str = "udll";

#[test]
fn the_rules_follow_play_and_moves_after_the_end_are_dropped() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level(PUZZLE));
    let start = desk.ask("play", json!({ "moves": "" }));
    assert_eq!(json!([start["outcome"], start["you"], start["offer"]]), json!(["playing", [[2, 3]], null]));
    let pushed = desk.ask("play", json!({ "moves": "u" }));
    assert_eq!(
        json!([pushed["gained"], pushed["lost"], pushed["you"]]),
        json!([["FLAG IS WIN"], [], [[2, 2]]])
    );
    assert_eq!(texts(&pushed["rules"], "text"), ["BABA IS YOU", "FLAG IS WIN", "TEXT IS PUSH"]);
    let won = desk.ask("play", json!({ "moves": "udllrr", "theme": "dark" }));
    assert_eq!(json!([won["moves"], won["isOver"], won["caption"]]), json!([WIN, true, "Won in 4 moves."]));
    assert!(won["svg"].is_string());
}

#[test]
fn only_a_win_is_stored_and_it_is_offered_once() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level(PUZZLE));
    assert_eq!(desk.refusal(json!({ "type": "store", "moves": "ll" })), "Those moves do not win.");
    assert_eq!(desk.ask("play", json!({ "moves": WIN }))["offer"], "Store the solution");
    desk.make(json!({ "type": "store", "moves": "udllrr" }));
    assert!(desk.text.contains("\"solution\": \"udll\""), "{}", desk.text);
    assert_eq!(desk.ask("play", json!({ "moves": WIN }))["offer"], json!(null));
    assert_eq!(desk.ask("play", json!({ "moves": "ulld" }))["offer"], "Replace the stored 4 moves");
}

#[test]
fn the_win_of_a_game_file_goes_into_a_new_config() {
    let project = Project::new();
    project.write_game("pack/1level", PUZZLE, "");
    let mut client = Client::start(&project);
    let gesture = json!({ "type": "store", "moves": WIN });
    let edited = client.request(
        "babalint/edit",
        json!({ "uri": client.uri("pack/1level.l"), "version": null, "gesture": gesture }),
    );
    assert_eq!(edited["config"]["uri"], client.uri("babalint.toml"));
    project.write("babalint.toml", apply_edits("", &edited["config"]["edits"]));
    assert_eq!(project.read("babalint.toml"), "[[solution]]\nfile = \"pack/1level.l\"\nmoves = \"udll\"\n");
}

#[test]
fn a_level_that_cannot_be_played_says_why() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", "");
    for (text, reason) in [
        (level_with("\"physics\": \"none\"", PUZZLE), "physics"),
        (level(PUZZLE).replacen("\"x\": 1", "\"x\": ", 1), "Mend"),
    ] {
        let refusal = desk.reset(&text).reply("play", json!({ "moves": "u" }))["error"]["message"].take();
        assert!(refusal.as_str().unwrap().contains(reason), "{refusal}");
        assert_eq!(desk.ask("board", json!({}))["whyUnplayable"], refusal);
    }
}

#[test]
fn a_stored_solution_is_replayed_up_to_where_it_wins_or_fails() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level_with("\"solution\": \"u d l2 r9\"", PUZZLE));
    let stored = desk.ask("board", json!({}))["replays"][0].take();
    assert_eq!(json!([stored["kind"], stored["moves"]]), json!(["stored", WIN]));
    let drowns = "BABA IS YOU . / FLAG IS WIN . / WATER IS SINK . / baba . water flag";
    let broken =
        desk.reset(&level_with("\"solution\": \"rrr\"", drowns)).ask("board", json!({}))["replays"][0].take();
    assert_eq!(json!([broken["kind"], broken["moves"]]), json!(["broken", "rr"]));
    assert!(broken["ending"].as_str().unwrap().contains("sinks"), "{broken}");
}

#[test]
fn the_verdict_arrives_with_moves_that_play_as_it_says() {
    let project = Project::new();
    let mut desk = Desk::of_plugin(&project, &level_with("\"expect\": {\"moves\": 9}", PUZZLE));
    let board = desk.await_board(|board| board["replays"] != json!([]));
    assert_eq!(json!([board["verdict"]["tone"], board["verdict"]["short"]]), json!(["bad", "Store"]));
    assert_eq!(texts(&board["replays"], "kind"), ["found", "shortcut"]);
    for moves in texts(&board["replays"], "moves") {
        assert_eq!(desk.ask("play", json!({ "moves": moves }))["outcome"], "won");
    }
}

#[test]
fn each_of_several_solutions_is_a_replay_that_follows_edits() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level_with(r#""solution": ["udll", "ul"]"#, PUZZLE));
    let replays = desk.ask("board", json!({}))["replays"].take();
    assert_eq!(texts(&replays, "title")[..2], ["Stored solution 1", "Broken solution 2"]);
    desk.reset(&level_with(r#""solution": ["udll", "ulld"]"#, PUZZLE));
    let replay = desk.ask("play", json!({ "moves": "u", "replay": replays[1] }))["replay"].take();
    assert_eq!(json!([replay["title"], replay["moves"]]), json!(["Stored solution 2", "ulld"]));
}
