//! Both dialects, section by section of `docs/dialects.md`.

use serde_json::{Value, json};

use crate::support::{Project, level, level_with, rules};

/// Each case is a board, `=>`, and its rules parted by `;`. A rule that starts with `✗` is cancelled.
#[track_caller]
fn check(dialect: &str, cases: &[&str]) {
    let project = Project::new();
    let cases: Vec<_> = cases.iter().map(|case| case.split_once("=>").unwrap()).collect();
    for (index, (grid, _)) in cases.iter().enumerate() {
        project.write(&format!("{index:02}.json"), level(grid));
    }
    let entries = project.run(&format!("rules --format json --dialect {dialect}")).json();
    assert_eq!(entries.len(), cases.len());
    for ((grid, expected), entry) in cases.iter().zip(entries) {
        let expected = expected.split(';').map(str::trim).filter(|rule| !rule.is_empty());
        let base = (dialect == "classic").then_some("TEXT IS PUSH");
        let mut all: Vec<_> = expected.clone().map(|rule| rule.trim_start_matches('✗')).chain(base).collect();
        let mut cancelled: Vec<_> = expected.filter_map(|rule| rule.strip_prefix('✗')).collect();
        all.sort();
        cancelled.sort();
        assert_eq!([&entry["rules"], &entry["cancelled"]], [&json!(all), &json!(cancelled)], "{grid}");
    }
}

#[test]
fn what_both_dialects_share() {
    let cases = [
        "KEKE IS MOVE => KEKE IS MOVE",
        "KEKE / IS / MOVE => KEKE IS MOVE",
        "MOVE IS KEKE =>",
        "KEKE . IS MOVE =>",
        "KEKE rock IS MOVE =>",
        "KEKE+rock IS MOVE => KEKE IS MOVE",
        "KEKE NOT IS MOVE =>",
        "KEY IS DOOR IS SHUT => KEY IS DOOR; DOOR IS SHUT",
        "HOT AND KEY IS OPEN AND => KEY IS OPEN",
        "KEY AND AND DOOR IS OPEN => DOOR IS OPEN",
        "NOT NOT KEY AND NOT DOOR IS NOT NOT NOT HOT => KEY IS NOT HOT; NOT DOOR IS NOT HOT",
        "NOT+WALL KEY IS HOT => KEY IS HOT; NOT KEY IS HOT",
        "KEY+DOOR IS HOT+SINK => KEY IS HOT; KEY IS SINK; DOOR IS HOT; DOOR IS SINK",
        ". ICE . / KEY IS HOT / . MELT . => KEY IS HOT; ICE IS MELT",
        "KEY IS HOT / KEY IS NOT HOT => ✗KEY IS HOT; KEY IS NOT HOT",
        "KEY IS DOOR . KEY IS KEY => ✗KEY IS DOOR; KEY IS KEY",
    ];
    check("classic", &cases);
    check("game", &cases);
}

#[test]
fn classic_reads_outward_from_every_is() {
    check(
        "classic",
        &[
            "KEY IS ICE AND DOOR IS HOT => KEY IS ICE; KEY IS DOOR; ICE IS HOT; DOOR IS HOT",
            "KEY IS HOT AND IS SINK => KEY IS HOT",
            "KEY ON ICE IS HOT => ICE IS HOT",
            "KEY HAS ICE =>",
            "NOT+XYZ KEY IS HOT => NOT KEY IS HOT",
            "'text:key' IS HOT =>",
        ],
    );
}

#[test]
fn game_words_accept_their_own_arguments() {
    check(
        "game",
        &[
            "KEY HAS ICE => KEY HAS ICE",
            "KEY HAS HOT =>",
            "KEY WRITE HOT AND ICE => KEY WRITE HOT; KEY WRITE ICE",
            "KEY FACING UP IS HOT => KEY FACING UP IS HOT",
            "KEY FACING SINK IS HOT =>",
            "KEY FEELING SINK IS HOT => KEY FEELING SINK IS HOT",
        ],
    );
}

#[test]
fn game_stacks_give_every_pick() {
    check(
        "game",
        &[
            "KEY IS+MAKE ICE+HOT => KEY IS ICE; KEY IS HOT; KEY MAKE ICE",
            "KEY ON+NEAR ICE+BOX IS HOT => KEY ON ICE IS HOT; KEY ON BOX IS HOT; KEY NEAR ICE IS HOT; KEY NEAR BOX IS HOT",
            "IDLE+ICE KEY IS HOT => IDLE KEY IS HOT; KEY IS HOT",
        ],
    );
}

#[test]
fn game_sentences_and_their_rule_strings() {
    check(
        "game",
        &[
            "KEY AND ICE IS HOT AND HAS BOX => KEY IS HOT; KEY HAS BOX; ICE IS HOT; ICE HAS BOX",
            "IDLE AND NOT LONELY KEY IS HOT => IDLE AND NOT LONELY KEY IS HOT",
            "KEY ON ICE AND BOX AND NOT NEAR NOT ME IS HOT => KEY ON ICE AND BOX AND NOT NEAR NOT ME IS HOT",
            "KEY AND NOT ON ICE IS HOT => KEY NOT ON ICE IS HOT",
            "KEY AND NOT NOT ON ICE IS HOT => KEY ON ICE IS HOT",
            "KEY AND ON ICE IS HOT => ICE IS HOT",
            "KEY IS HOT AND NOT HAS ICE => KEY IS HOT",
        ],
    );
}

#[test]
fn game_readings_restart_where_they_stop() {
    check(
        "game",
        &[
            "KEY IS ICE AND DOOR IS HOT => KEY IS ICE; KEY IS DOOR; DOOR IS HOT",
            "KEY IS NOT ICE HAS BOX => KEY IS NOT ICE; NOT ICE HAS BOX",
            "KEY IS HOT NOT ICE IS SINK => KEY IS HOT; NOT ICE IS SINK",
            "KEY IS ICE NEAR BOX IS HOT => KEY IS ICE; ICE NEAR BOX IS HOT",
            "KEY IS NOT ICE NOT NEAR BOX IS HOT => KEY IS NOT ICE; ICE NOT NEAR BOX IS HOT",
            "KEY ON ICE NEAR BOX IS HOT => ICE NEAR BOX IS HOT",
            "OFTEN IDLE KEY IS HOT => IDLE KEY IS HOT",
            "KEY FEELING NOT ICE IS HOT => ICE IS HOT",
            "KEY MAKE ICE AND HOT AND BOX => KEY MAKE ICE",
        ],
    );
}

#[test]
fn game_letters_and_notes() {
    check(
        "game",
        &[
            "K E Y IS H O T => KEY IS HOT",
            "BA BA I S HOT => BABA IS HOT",
            "Q K E Y IS HOT => KEY IS HOT",
            "K E Y Q IS HOT =>",
            "Y E K IS HOT =>",
            "C+B A T IS HOT => BAT IS HOT; CAT IS HOT",
            "F O R T R E E IS HOT => TREE IS HOT",
            "S T A T U E A R M IS HOT => ARM IS HOT",
            "KEY PLAY D FLAT 4 => KEY PLAY DFLAT4",
            "KEY PLAY G AND E => KEY PLAY G; KEY PLAY E",
            "KEY IS G =>",
        ],
    );
}

#[test]
fn game_cancels_through_implied_rules() {
    check(
        "game",
        &[
            "KEY ON ICE IS HOT . KEY IS NOT HOT => ✗KEY ON ICE IS HOT; KEY IS NOT HOT",
            "KEY IS HOT . KEY ON ICE IS NOT HOT => KEY IS HOT; KEY ON ICE IS NOT HOT",
            "KEY WRITE ICE . KEY IS NOT TEXT => ✗KEY WRITE ICE; KEY IS NOT TEXT",
            "KEY IS KEY AND REVERT AND GROUP => KEY IS KEY; ✗KEY IS REVERT; KEY IS GROUP",
            "KEY IS KEY AND ICE . IDLE KEY IS NOT KEY => KEY IS KEY; KEY IS ICE; IDLE KEY IS NOT KEY",
            "ALL IS NOT HOT . KEY IS HOT . TEXT IS HOT => ALL IS NOT HOT; ✗KEY IS HOT; TEXT IS HOT",
            "NOT KEY IS NOT HOT . KEY AND ICE IS HOT => NOT KEY IS NOT HOT; KEY IS HOT; ✗ICE IS HOT",
            "NOT ALL IS NOT HOT . TEXT IS HOT => NOT ALL IS NOT HOT; ✗TEXT IS HOT",
            "KEY MIMIC ICE . ICE IS NOT HOT . KEY IS HOT => KEY MIMIC ICE; ICE IS NOT HOT; ✗KEY IS HOT",
            "KEY IS GROUP AND HOT . GROUP IS NOT HOT => KEY IS GROUP; ✗KEY IS HOT; GROUP IS NOT HOT",
            "KEY IS GROUP . KEY AND ICE IS HOT . NOT GROUP IS NOT HOT => KEY IS GROUP; KEY IS HOT; ✗ICE IS HOT; NOT GROUP IS NOT HOT",
        ],
    );
}

#[test]
fn a_level_defines_verbs_and_overrides_roles() {
    let words: Value = json!([
        { "name": "OWNS", "role": "verb", "accepts": { "roles": ["property"], "words": ["KEY"] } },
        { "name": "EAT", "role": "property" },
    ]);
    let text = level_with(&format!(r#""dialect": "game", "words": {words}"#), "ME OWNS KEY AND EAT AND ICE");
    assert_eq!(rules(text), ["ME OWNS EAT", "ME OWNS KEY"]);
}
