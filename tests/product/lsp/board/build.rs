//! Gestures, and the edits that they become.

use serde_json::{Value, json};

use super::{Desk, shape, texts, tile};
use crate::support::{CLEAN, Layout, Project, apply_edits, level, level_in};

fn paint(brush: &str, shape: Value) -> Value {
    json!({ "type": "paint", "brush": brush, "shape": shape })
}

fn delete(selection: Value) -> Value {
    json!({ "type": "delete", "selection": selection })
}

fn carry(selection: Value, by: [i64; 2]) -> Value {
    json!({ "type": "move", "selection": selection, "by": by })
}

fn lines(change: &str, line: &str, at: i64, count: i64) -> Value {
    json!({ "type": change, "line": line, "at": at, "count": count })
}

fn sentence(x: i64, y: i64) -> Value {
    json!({ "type": "sentence", "cell": [x, y] })
}

#[test]
fn a_gesture_is_one_edit_in_the_layout_of_the_file() {
    let cases = [
        ("baba . / . .", carry(tile(0, 0), [1, 1]), ". . / . baba"),
        ("baba . .", paint("is you", tile(1, 0)), "baba IS YOU"),
        ("baba rock key", delete(shape("line", [0, 0], [1, 0])), ". . key"),
        ("baba rock key", delete(tile(1, 0)), "baba . key"),
        ("baba rock key", paint("wall", shape("line", [1, 0], [2, 0])), "baba wall wall"),
        ("baba rock key", lines("remove", "column", 1, 1), "baba key"),
        ("baba / rock", lines("insert", "row", 1, 2), "baba / . / . / rock"),
        ("baba rock / key .", json!({ "type": "resize", "width": 3, "height": 1 }), "baba rock ."),
    ];
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", "");
    for layout in Layout::ALL {
        for (before, gesture, expected) in &cases {
            desk.reset(&level_in(layout, before)).make(gesture.clone());
            assert_eq!(desk.text, level_in(layout, expected), "{gesture}");
        }
    }
    desk.reset(&level("baba")).make(delete(tile(0, 0)));
    desk.make(paint("baba", tile(0, 0)));
    assert_eq!(desk.text, level("baba"));
}

#[test]
fn strokes_selections_and_copies_reach_the_right_tiles() {
    const EMPTY: &str = ". . . . / . . . . / . . . .";
    const CROSS: &str = "BABA IS YOU . / IS . . . / WIN rock . .";
    let stacked =
        json!({ "type": "paint", "brush": "a", "shape": shape("area", [0, 0], [2, 0]), "stack": true });
    let pasted = json!([{ "kind": "a", "x": 7, "y": 8 }, { "kind": "b", "x": 8, "y": 7 }]);
    let cases = [
        (EMPTY, paint("a", shape("box", [3, 2], [0, 0])), "a a a a / a . . a / a a a a"),
        (EMPTY, paint("a", shape("area", [2, 1], [9, 9])), ". . . . / . . a a / . . a a"),
        (EMPTY, paint("a", shape("line", [0, 0], [3, 2])), "a . . . / . a a . / . . . a"),
        (
            EMPTY,
            paint("a", json!({ "type": "path", "cells": [[0, 2], [0, 0], [2, 0]] })),
            "a a a . / a . . . / a . . .",
        ),
        (EMPTY, paint("Rock is PUSH", shape("line", [1, 0], [1, 1])), ". ROCK . . / . IS . . / . PUSH . ."),
        (". .", paint("win", tile(0, 0)), "WIN ."),
        (". .", paint("ROCK", tile(0, 0)), "ROCK ."),
        (". .", paint("text:ROCK", tile(0, 0)), "ROCK ."),
        ("a b .", stacked, "a b+a a"),
        (CROSS, carry(sentence(2, 0), [1, 0]), ". BABA IS YOU / IS . . . / WIN rock . ."),
        (CROSS, delete(sentence(0, 0)), ". . . . / . . . . / . rock . ."),
        ("BABA IS . rock", delete(sentence(1, 0)), ". . . rock"),
        (
            "a b . .",
            json!({ "type": "copy", "selection": shape("area", [0, 0], [1, 0]), "by": [2, 0] }),
            "a b a b",
        ),
        (". . . / . . .", json!({ "type": "paste", "things": pasted, "at": [1, 0] }), ". . b / . a ."),
    ];
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", "");
    for (before, gesture, expected) in cases {
        desk.reset(&level(before)).make(gesture.clone());
        assert_eq!(desk.grid(), expected, "{gesture}");
    }
}

#[test]
fn what_is_in_hand_passes_over_other_things_and_turns() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level("baba wall ."));
    let mut held = desk.ask("select", json!({ "selection": tile(0, 0) }));
    assert_eq!(texts(&held, "kind"), ["baba"]);
    for _ in 0..2 {
        held = desk.make(carry(json!({ "type": "things", "things": held }), [1, 0]))["selection"].take();
    }
    assert_eq!(desk.grid(), ". wall baba");
    for facing in ["down", "left", "up", "right"] {
        desk.make(json!({ "type": "turn", "selection": tile(2, 0) }));
        assert_eq!(desk.ask("select", json!({ "selection": tile(2, 0) }))[0]["facing"], facing);
    }
}

#[test]
fn an_object_far_off_the_board_can_come_back_but_go_no_further() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level("baba .").replace("\"x\": 0", "\"x\": 3"));
    assert_eq!(desk.refusal(carry(tile(3, 0), [1, 0])), "That tile is off the board.");
    desk.make(carry(tile(3, 0), [-1, 0]));
    desk.make(carry(tile(2, 0), [-1, 0]));
    assert_eq!(desk.text, level(". baba"));
}

#[test]
fn a_gesture_that_cannot_be_made_says_why() {
    let project = Project::new();
    let mut desk = Desk::new(&project, "a.json", &level(CLEAN));
    let gone = json!({ "type": "things", "things": [{ "kind": "key", "x": 0, "y": 0 }] });
    for (gesture, reason) in [
        (carry(tile(0, 0), [i64::MAX, 0]), "off the board"),
        (carry(gone, [1, 0]), "no longer there"),
        (paint("a", shape("line", [i64::MIN, i64::MAX], [i64::MAX, 0])), "at most 10,000 tiles"),
        (paint("baba is you", tile(1, 0)), "do not fit"),
        (paint(" ", tile(0, 0)), "brush"),
        (lines("remove", "column", 0, 3), "from 1 to"),
        (lines("insert", "row", i64::MAX, 1), "off the board"),
        (delete(sentence(9, 9)), "No sentence"),
    ] {
        let refusal = desk.refusal(gesture);
        assert!(refusal.contains(reason), "{refusal}");
    }
    let outdated = json!({ "version": desk.client.version() - 1, "gesture": delete(tile(0, 0)) });
    assert_eq!(desk.reply("edit", outdated)["error"]["code"], -32801);

    desk.reset(&level(CLEAN).replacen("\"x\": 1", "\"x\": ", 1));
    assert!(desk.refusal(lines("insert", "row", 0, 1)).starts_with("Mend the text first"));
    desk.reset(r#"{"levels": [{"ascii": "____\n_b._\n____"}]}"#);
    assert_eq!(desk.refusal(carry(tile(0, 0), [1, 0])), desk.ask("board", json!({}))["whyReadOnly"]);
}

#[test]
fn marks_in_the_config_stay_with_what_they_are_about() {
    let config = |x, y| {
        format!("# Meant.\n[[allow]]\nfile = \"a.json\"\ncode = \"unknown-object\"\ncell = [{x}, {y}]\n")
    };
    let only = |kind| json!({ "type": "things", "things": [{ "kind": kind, "x": 1, "y": 0 }] });
    let project = Project::with("babalint.toml", config(1, 0));
    let mut desk = Desk::new(&project, "a.json", "");
    for (gesture, expected) in [
        (carry(only("gizmo"), [1, 1]), Some(config(2, 1))),
        (carry(only("text:WIN"), [1, 1]), None),
        (lines("insert", "column", 0, 2), Some(config(3, 0))),
        (lines("insert", "column", 2, 1), None),
    ] {
        let edited = desk.reset(&level(". gizmo+WIN . / . . .")).make(gesture.clone());
        let after = edited["config"].get("edits").map(|edits| apply_edits(&config(1, 0), edits));
        assert_eq!(after, expected, "{gesture}");
    }
}

#[test]
fn a_mapped_grid_is_edited_in_place_and_says_what_it_cannot_hold() {
    let config = "[[format]]\nfiles = [\"*.map\"]\ntype = \"grid\"\nlegend = { \".\" = \"\", b = \"baba\", w = \"wall\" }\n";
    let project = Project::with("babalint.toml", config);
    let mut desk = Desk::new(&project, "a.map", "bw.\r\n...\r\n");
    assert!(desk.refusal(carry(tile(0, 0), [1, 0])).ends_with('.'));
    desk.make(carry(shape("area", [0, 0], [1, 0]), [1, 0]));
    desk.make(paint("wall", shape("line", [0, 1], [2, 1])));
    desk.make(lines("insert", "row", 1, 1));
    assert_eq!(desk.text, ".bw\r\n...\r\nwww\r\n");
}

#[test]
fn an_edit_of_one_level_spares_the_others_of_its_set() {
    let config = "[[format]]\nfiles = [\"*.map\"]\ntype = \"grid\"\nstart = \"=\"\nlegend = { b = \"baba\", g = \"gizmo\" }\n\
        [[allow]]\nfile = \"a.map\"\ncode = \"unknown-object\"\ncell = [1, 0]\n";
    let project = Project::with("babalint.toml", config);
    let mut desk = Desk::new(&project, "a.map", "=\nbg\n=\nbg\n");
    let version = desk.client.version();
    let edit =
        |level| json!({ "version": version, "level": level, "gesture": lines("remove", "column", 0, 1) });
    let [first, gone] = [0, 2].map(edit);
    assert!(desk.ask("edit", first)["config"].is_null());
    assert_eq!(desk.reply("edit", gone)["error"]["message"], "That level is no longer in the file.");
}
