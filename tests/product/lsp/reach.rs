//! What can never be broken, what can form, and where a word can go.

use serde_json::{Value, json};

use crate::support::{Client, Project, level, level_with, position_of};

/// The first row can never move. WIN can, and so can make ROCK IS WIN.
const GRID: &str = "BABA IS YOU . . . / . / . FLAG IS WIN / . / ROCK IS . / . / baba rock flag";
const REFRESH: &str = "workspace/inlayHint/refresh";

fn start(project: &Project) -> Client {
    let capabilities = json!({ "workspace": { "inlayHint": { "refreshSupport": true } } });
    Client::start_with(project, json!({ "capabilities": capabilities, "trace": "messages" }))
}

/// Follows the server's requests to fetch the hints again, until they are these.
fn await_labels(client: &mut Client, labels: [&str; 2]) {
    while client.labels("a.json") != labels {
        client.wait(|message| message["method"] == REFRESH);
    }
}

#[test]
fn a_permanent_sentence_gets_its_mark_and_keeps_it_until_an_edit_frees_it() {
    let project = Project::new();
    let mut client = start(&project);
    client.open("a.json", &level(GRID));
    assert_eq!(client.labels("a.json"), ["→ BABA IS YOU", "→ FLAG IS WIN"]);
    let marked = ["→ BABA IS YOU ∞", "→ FLAG IS WIN"];
    client.wait(|message| message["method"] == REFRESH);
    assert_eq!(client.hints("a.json")[0]["tooltip"], "BABA IS YOU  ∞ can never be broken");

    client.backlog.clear();
    client.change("a.json", Value::Null, &level(&GRID.replace("rock flag", "flag rock")));
    assert_eq!(client.labels("a.json"), marked);
    client.wait(|message| message["params"]["message"] == "marks finished");
    client.await_full_check("a.json");
    assert_eq!(client.labels("a.json"), marked);
    assert!(client.backlog.iter().all(|message| message["method"] != REFRESH), "no mark has changed");

    client.change("a.json", Value::Null, &level(&format!(". / . {GRID}")));
    assert_eq!(client.labels("a.json"), marked);
    // A save starts a new check, and the editor does not ask for hints again by itself.
    client.notify("textDocument/didSave", json!({ "textDocument": { "uri": client.uri("a.json") } }));
    await_labels(&mut client, ["→ BABA IS YOU", "→ FLAG IS WIN"]);
}

#[test]
fn hover_lists_the_rules_that_a_word_could_be_part_of() {
    let project = Project::new();
    let mut client = start(&project);
    let mut hover = |text: &str, needle| {
        client.open("a.json", text);
        let hover = client.about("a.json", "hover", json!({ "position": position_of(text, needle) }));
        hover["contents"]["value"].as_str().unwrap().to_owned()
    };
    let text = level(GRID);
    let you = hover(&text, "text:YOU");
    assert!(you.ends_with("could ever be part of:\n\nBABA IS YOU  ∞ can never be broken"), "{you}");
    let win = hover(&text, "text:WIN");
    assert!(win.contains("\nROCK IS WIN") && !win.contains('∞'), "{win}");
    assert!(!hover(&text, "\"rock").contains("part of"));
    assert!(
        hover(&level(&GRID.replacen("/ . /", "/ HOT /", 1)), "text:HOT")
            .contains("can never be part of a working rule")
    );
    assert!(hover(&level_with(r#""physics": "none""#, GRID), "text:WIN").contains("cannot tell"));
    assert!(hover(&crowded(), "text:IS\", \"x\": 3").contains("\n… and "));
}

fn crowded() -> String {
    level(
        "BABA IS YOU . . . . . . / . / . . . IS / . / . ROCK . KEKE . FLAG . KEY / . / . WIN . PUSH . STOP . HOT / . / baba",
    )
}

#[test]
fn the_board_says_what_is_permanent_what_can_form_and_where_a_word_can_go() {
    let project = Project::new();
    let mut client = start(&project);
    let mut ask = |text: &str, method: &str, selection: Value| {
        client.open("a.json", text);
        client.request(method, json!({ "uri": client.uri("a.json"), "selection": selection }))
    };
    let text = level(GRID);
    let board = ask(&text, "babalint/board", Value::Null);
    assert_eq!([&board["rules"][0]["permanent"], &board["rules"][1]["permanent"]], [true, false]);
    let can_form = board["canForm"]["rules"].as_array().unwrap();
    assert!(
        can_form.contains(&json!("ROCK IS WIN")) && !can_form.contains(&json!("FLAG IS WIN")),
        "{can_form:?}"
    );

    let many = ask(&crowded(), "babalint/board", Value::Null)["canForm"].take();
    assert_eq!(many["rules"].as_array().unwrap().len(), 30);
    assert!(many["note"].as_str().unwrap().starts_with("… and "), "{many}");
    let unplayed = level_with(r#""dialect": "game""#, &format!("{GRID} / . / . KEKE IS YOU2"));
    let unbounded = ask(&unplayed, "babalint/board", Value::Null);
    assert!(
        unbounded["canForm"]["note"].as_str().unwrap().starts_with("No bound"),
        "{}",
        unbounded["canForm"]
    );
    assert_eq!(unbounded["rules"][0]["permanent"], false);

    let mut tiles = |x, y| ask(&text, "babalint/reach", json!({ "type": "cells", "cells": [[x, y]] }));
    assert_eq!([tiles(2, 0), tiles(1, 6)], [json!([[2, 0]]), json!([])]);
    let of_win = tiles(3, 2);
    assert!(of_win.as_array().unwrap().contains(&json!([2, 4])), "{of_win}");
}
