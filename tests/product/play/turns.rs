//! Plays the tables in this folder. A line is a case:
//!
//! `name | sentences | room | moves | room afterwards | ending`
//!
//! The board has a row for each sentence, then the room, and is as wide as its widest row. The room
//! afterwards may be `=` for unchanged, `gone` for a board with nothing left, or several joined by `or`.
//! The ending is the outcome, the unplayed word, `at N` if moves were left, and `by chance`. Without
//! one, the level is still being played.

use serde_json::{Value, json};

use crate::support::{rules, sketch};

struct Case<'a> {
    name: &'a str,
    sentences: &'a str,
    room: &'a str,
    moves: &'a str,
    afterwards: &'a str,
    ending: &'a str,
}

impl<'a> Case<'a> {
    fn parse(line: &'a str) -> Self {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let [name, sentences, room, moves, afterwards, ref ending @ ..] = fields[..] else {
            panic!("too few fields in `{line}`")
        };
        Self { name, sentences, room, moves, afterwards, ending: ending.first().unwrap_or(&"playing") }
    }

    fn level(&self, room: &str) -> Value {
        sketch::level(&format!("{} / {room}", self.sentences.replace(',', " /")))
    }

    fn fault(&self, entry: &Value) -> Option<String> {
        let mut ending = entry["outcome"].as_str().unwrap().to_owned();
        ending.extend(entry["unplayed"].as_str().map(|word| format!(" {word}")));
        ending.extend((entry["at"] != self.moves.len()).then(|| format!(" at {}", entry["at"])));
        ending.extend((entry["chance"] == true).then_some(" by chance"));
        let board = sketch::of(entry);
        let fits = |room| match room {
            "gone" => board.is_empty(),
            "=" => board == sketch::of(&self.level(self.room)),
            _ => board == sketch::of(&self.level(room)),
        };
        let is_right = ending == self.ending && self.afterwards.split(" or ").any(fits);
        (!is_right).then(|| format!("{}: got {board} | {ending}", self.name))
    }
}

/// Every level gets the members of `keys`.
fn holds(table: &str, keys: Value) {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let cases: Vec<Case> = lines.map(Case::parse).collect();
    let entries = sketch::replay_all(cases.iter().map(|case| {
        let mut level = case.level(case.room);
        level["solution"] = case.moves.into();
        level.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        level
    }));
    let faults: Vec<String> =
        cases.iter().zip(&entries).filter_map(|(case, entry)| case.fault(entry)).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn things_move() {
    holds(include_str!("movement.txt"), json!({}));
}

#[test]
fn things_change_grow_die_and_win() {
    holds(include_str!("effects.txt"), json!({}));
}

#[test]
fn rules_hold_for_whom_and_when_they_should() {
    holds(include_str!("rules.txt"), json!({}));
}

#[test]
fn kekes_turn_is_its_own() {
    holds(include_str!("keke.txt"), json!({ "physics": "keke", "dialect": "classic" }));
}

#[test]
fn a_word_plays_as_what_it_means_or_not_at_all() {
    let words = json!([
        { "name": "SLIME", "role": "noun" },
        { "name": "Ooze", "role": "noun" },
        { "name": "GROUP4", "role": "noun" },
        { "name": "GROUP_HAS", "role": "noun" },
        { "name": "STICKY", "role": "property" },
        { "name": "KILL", "role": "property", "means": "DEFEAT" },
        { "name": "SHINY", "role": "property", "means": "nothing" },
        { "name": "HOLDS", "role": "verb", "means": "HAS" },
        { "name": "ATOP", "role": "infix", "means": "ON" },
    ]);
    holds(include_str!("words.txt"), json!({ "words": words }));
}

#[test]
fn rules_and_play_agree_on_an_object_that_is_word_and_stacked_on_a_not() {
    let level = sketch::level("KEY IS WORD / NOT+key ROCK IS YOU / rock").to_string();
    assert_eq!(rules(level), ["KEY IS WORD", "NOT ROCK IS YOU", "ROCK IS YOU"]);
}
