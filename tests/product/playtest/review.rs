//! `babalint review`.

use serde_json::{Value, json};

use super::{FORD, TWO_WAYS, level};
use crate::support::{Project, VAST};

fn review(board: &str, keys: Value) -> Value {
    Project::new().pipe("review --states 200000 --format json -", level(board, keys)).json().remove(0)
}

fn spare(entry: &Value) -> Vec<&str> {
    entry["spare"].as_array().unwrap().iter().map(|spare| spare["what"].as_str().unwrap()).collect()
}

#[test]
fn each_way_is_told_by_the_rules_that_it_depends_on() {
    let entry = review(TWO_WAYS, json!({}));
    assert_eq!(
        (&entry["status"], &entry["moves"], &entry["shortest"]),
        (&json!("solved"), &json!("rudll"), &json!(true))
    );
    assert_eq!(entry["steps"], json!([{"at": 2, "forms": ["ROCK IS WIN"], "breaks": []}]));
    let ways = json!([
        {"moves": "rudll", "forms": ["ROCK IS WIN"], "breaks": []},
        {"moves": entry["ways"][1]["moves"], "forms": [], "breaks": ["WALL IS STOP"]},
        {"moves": entry["ways"][2]["moves"], "forms": ["WALL IS WIN"], "breaks": ["WALL IS STOP"]},
    ]);
    assert_eq!((&entry["ways"], &entry["all_ways"]), (&ways, &json!(true)));
}

#[test]
fn a_rule_that_only_happens_to_change_is_a_step_but_no_idea() {
    let board = "BABA IS YOU . . . / FLAG IS WIN . . . / . . . ROCK . . / . . baba IS flag . / . . . HOT . .";
    for physics in ["game", "keke"] {
        let entry = review(board, json!({"physics": physics}));
        assert_eq!(entry["steps"], json!([{"at": 1, "forms": [], "breaks": ["ROCK IS HOT"]}]));
        assert_eq!(entry["ways"][0], json!({"moves": "rr", "forms": [], "breaks": []}));
    }
}

#[test]
fn another_goal_is_another_way_even_beside_a_plain_walk() {
    let entry =
        review("BABA IS YOU . / FLAG IS WIN . / ROCK IS . . / . . WIN . / rock . baba flag", json!({}));
    assert_eq!(
        (&entry["ways"][0]["moves"], &entry["ways"][1]["forms"]),
        (&json!("r"), &json!(["ROCK IS WIN"]))
    );
}

#[test]
fn spare_things_are_those_that_change_no_least_number_of_moves() {
    let board = "BABA IS YOU HEDGE IS STOP / FLAG IS WIN WALL IS STOP / baba wall flag grass . hedge / . . . . . MELT";
    let entry = review(board, json!({}));
    assert_eq!(spare(&entry), ["HEDGE IS STOP", "hedge", "text:MELT"]);
    assert_eq!(
        entry["spare"][0],
        json!({"what": "HEDGE IS STOP", "cells": [[3, 0], [4, 0], [5, 0]], "proved": true})
    );
    let project = Project::with("a.json", level(board, json!({})));
    project
        .run("review")
        .expect(0, "Not needed: HEDGE IS STOP at (3, 0)")
        .expect(0, "4 moves, proved the fewest");
}

#[test]
fn what_the_budget_leaves_open_is_not_called_proved() {
    let text = level(&VAST.replace("rock flag", ". flag"), json!({"solution": "uuuuuurrrrrr"}));
    let entry = Project::new().pipe("review --states 30 --format json -", &text).json().remove(0);
    assert_eq!((&entry["shortest"], &entry["all_ways"]), (&json!(false), &json!(false)));
    assert!(entry["spare"].as_array().unwrap().iter().all(|spare| spare["proved"] == false), "{entry}");
    Project::new().pipe("review --states 30 -", &text).expect(0, "a shorter one may exist");
}

#[test]
fn a_pack_gets_a_table_and_only_unread_levels_fail() {
    let project = Project::with("a.json", level(TWO_WAYS, json!({"name": "x|y <b>@you"})));
    project.write("b.json", level(&FORD.replace("rock", "."), json!({"solution": "r"})));
    let before = project.read("a.json");
    project.run("review").expect(0, "Shortest win  Rule changes  Ways  Spare").expect(0, "unwinnable");
    project.run("review --format markdown").expect(0, "| `a.json: \"x\\|y <b>@you\"` | 5 | 1 | 3 |");
    project.run("review b.json").expect(0, "No win exists").expect(0, "The stored solution fails");
    assert_eq!(project.read("a.json"), before);
    project.write("c.json", &before[..before.len() - 9]).run("review").expect(1, "c.json");
}
