//! What the lints, `rules --possible`, `diff` and `solve` know of where a player can ever get.

use serde_json::{Value, json};

use crate::support::{Project, codes, findings, sketch};

/// Three rules in the top corner, behind a wall, and then these rows.
fn walled(rows: &str) -> Value {
    let top = "BABA IS YOU wall . / FLAG IS WIN wall . / WALL IS STOP wall . / wall wall wall wall .";
    sketch::level(&format!("{top} / {rows}"))
}

fn with(mut level: Value, key: &str, value: Value) -> String {
    level[key] = value;
    level.to_string()
}

fn bounds(level: &str) -> Value {
    Project::new().pipe("rules --possible --format json -", level).json().remove(0)
}

const ROOM: &str = ". . . . . / . ROCK IS PUSH . / . . . SINK . / baba rock . . flag";

#[test]
fn rules_are_permanent_possible_or_ruled_out() {
    for physics in ["game", "keke"] {
        let entry = bounds(&with(walled(ROOM), "physics", json!(physics)));
        assert_eq!(entry["permanent"], json!(["BABA IS YOU", "FLAG IS WIN", "WALL IS STOP"]));
        let possible = ["BABA IS YOU", "FLAG IS WIN", "ROCK IS PUSH", "ROCK IS SINK", "WALL IS STOP"];
        assert_eq!(entry["possible"], json!(possible));
    }
    assert_eq!(
        Project::new().pipe("rules --possible -", walled(ROOM).to_string()).out,
        "BABA IS YOU  (permanent)\nFLAG IS WIN  (permanent)\nROCK IS PUSH\nWALL IS STOP  (permanent)\n\n\
         Can form:\n  ROCK IS SINK\n"
    );
    let plain = Project::new().pipe("rules --format json -", walled(ROOM).to_string()).json();
    assert!(plain[0].get("possible").is_none());
}

#[test]
fn a_rule_that_a_loose_word_can_overrule_or_negate_is_not_permanent() {
    let permanent = |rows| bounds(&sketch::level(rows).to_string())["permanent"].clone();
    let room =
        |word| format!("BABA IS YOU . . / . . . . . / . baba {word} . . / . . . . . / . . ROCK IS STOP");
    assert_eq!(permanent(room("KEY").leak()), json!(["BABA IS YOU", "ROCK IS STOP"]));
    for word in ["NOT", "LONELY"] {
        assert_eq!(permanent(room(word).leak()), json!(["BABA IS YOU"]), "{word}");
    }
}

#[test]
fn turning_one_mover_does_not_turn_another() {
    let level = |outside: &str| {
        let rules = "BABA IS YOU . . / WALL IS STOP . . / KEKE IS MOVE AND PUSH";
        let yard = format!(". . {outside} . . / . FLAG IS WIN . / . . . . . / wall wall wall wall wall");
        sketch::level(&format!("{rules} / {yard} / . . . . . / . keke baba . flag / . . . . .")).to_string()
    };
    let keeps_goal =
        |outside| bounds(&level(outside))["permanent"].as_array().unwrap().contains(&json!("FLAG IS WIN"));
    assert_eq!([keeps_goal("keke"), keeps_goal("keke:^")], [true, false]);
}

#[test]
fn nothing_follows_once_all_words_are_gone() {
    let room = ". . . . . / . TEXT . ROCK . / . . IS . . / baba . . . flag / . . . . .";
    let entry = bounds(&walled(room).to_string());
    assert_eq!(entry["permanent"], json!([]));
    let possible = ["BABA IS YOU", "FLAG IS WIN", "ROCK IS TEXT", "TEXT IS ROCK", "WALL IS STOP"];
    assert_eq!(entry["possible"], json!(possible));
}

#[test]
fn one_word_is_not_both_ends_of_a_rule() {
    let can_form = |rows: &str| {
        bounds(&walled(rows).to_string())["possible"].as_array().unwrap().contains(&json!("FLAG IS FLAG"))
    };
    assert!(!can_form(". . . . . / . FLAG IS . . / . . . . . / baba . . . flag"));
    assert!(can_form(". . . . . / . FLAG IS . . / . . . FLAG . / baba . . . flag"));
}

#[test]
fn what_cannot_be_bounded_has_no_bound() {
    let huge = with(walled(ROOM), "width", json!(4000));
    let unplayed = with(walled(ROOM), "physics", json!("none"));
    let [phantom, empty, unknown] = [("SINK", "PHANTOM"), ("ROCK", "EMPTY"), ("SINK", "SNIK")]
        .map(|(old, new)| walled(&ROOM.replace(old, new)).to_string());
    for level in [huge, unplayed, phantom, empty, unknown] {
        let entry = bounds(&level);
        assert_eq!((&entry["permanent"], &entry["possible"]), (&json!([]), &Value::Null), "{level}");
        Project::new().pipe("rules --possible -", level).expect(0, "No bound");
    }
}

#[test]
fn no_win_says_why_and_solve_agrees_at_once() {
    for (rows, reason) in [
        (
            "BABA IS YOU . WIN / . . . . . / . FLAG . . . / baba . . . flag",
            "WIN at (4, 0) can never move, and no IS can reach the tile before or above it",
        ),
        (
            "BABA IS YOU / FLAG IS WIN / baba . .",
            "only FLAG can ever be WIN, and the board can never have a `flag`",
        ),
        (
            "BABA IS YOU / FLAG IS WIN / WALL IS STOP / baba wall flag",
            "nothing that can be YOU can ever touch the flag at (2, 3)",
        ),
        (
            "BABA IS YOU / FLAG IS WIN / WATER IS SINK / baba water flag",
            "nothing that can be YOU can ever touch the flag at (2, 3)",
        ),
        (
            "BABA IS YOU / FLAG IS WIN / FLAG IS FLOAT / baba . flag",
            "nothing that can be YOU can ever touch the flag at (2, 3)",
        ),
    ] {
        let level = sketch::level(rows).to_string();
        let found = findings(&level);
        assert!(
            found.iter().any(|line| line.ends_with(&format!("no-win: the level cannot be won: {reason}"))),
            "{found:?}"
        );
        Project::new().pipe("solve --states 1 -", &level).expect(1, reason);
    }
}

#[test]
fn no_win_spares_a_level_that_has_a_way() {
    for rows in [
        "BABA IS YOU . / FLAG IS WIN . / WATER IS SINK . / ROCK IS PUSH wall / baba rock water flag",
        "BABA IS YOU / FLAG IS WIN / KEY IS BONUS / WALL IS STOP / baba+key wall flag",
        "BABA IS YOU . / FLAG IS WIN . / WALL IS STOP . / LOVE IS TELE wall / baba love wall love+flag",
    ] {
        assert!(!codes(sketch::level(rows).to_string()).contains(&"no-win".into()), "{rows}");
    }
}

#[test]
fn a_gap_is_a_warning_only_where_no_player_can_fill_it() {
    let found = |rows| findings(walled(rows).to_string());
    let open = found("ROCK IS . . SINK / . . . . . / . . PUSH . . / baba . . . flag");
    assert!(
        matches!(&open[..], [only] if only.contains("open-sentence") && only.contains("PUSH")),
        "{open:?}"
    );

    let blocked = found("ROCK IS . wall . / wall wall PUSH wall . / . wall wall . . / baba . . . flag");
    let message = "half-sentence: ROCK IS has no word after it, and no word can ever be pushed to (2, 4)";
    assert!(matches!(&blocked[..], [only] if only.contains(message)), "{blocked:?}");

    let borrowed = found("ROCK IS . . . / . . . . . / . KEY IS PUSH . / baba . . . flag");
    let message = "would finish it at (2, 4), if taken out of its rule";
    assert!(
        matches!(&borrowed[..], [only] if only.contains("open-sentence") && only.contains(message)),
        "{borrowed:?}"
    );
}

#[test]
fn only_words_that_can_get_there_are_named() {
    let found = findings(walled("ROCK IS . . . / . . . . . / . . PUSH . . / baba . flag . SINK").to_string());
    assert!(found[0].ends_with("PUSH would finish it at (2, 4)") && !found[0].contains("SINK"), "{found:?}");
}

#[test]
fn a_word_that_is_one_tile_off_for_good_is_a_warning() {
    let rows = "ROCK . PUSH wall . / wall IS wall . . / . wall . . . / baba . . . flag";
    let found = findings(walled(rows).to_string());
    let message = "half-sentence: IS at (1, 5) is one tile from spelling ROCK IS PUSH, but it can never be pushed there";
    assert!(matches!(&found[..], [only] if only.contains(message)), "{found:?}");
    assert_eq!(codes(walled(&rows.replace(". wall . . .", ". . . . .")).to_string()), ["near-miss"]);
}

#[test]
fn an_expect_that_no_win_can_meet_is_idle() {
    let found = |expect| findings(with(walled(ROOM), "expect", expect)).join("\n");
    assert!(found(json!({ "forms": ["ROCK IS WIN"] })).contains("no moves can ever form it"));
    assert!(found(json!({ "breaks": ["WALL IS STOP"] })).contains("no moves can ever break it"));
    assert!(!found(json!({ "forms": ["ROCK IS SINK"], "breaks": ["ROCK IS PUSH"] })).contains("idle-expect"));
}

#[test]
fn solve_proves_an_expect_with_no_search() {
    let mut level = sketch::level("BABA IS YOU . / . . . . / FLAG IS . . / . . WIN . / flag . baba .");
    level["solution"] = json!("ulld");
    let level = with(level, "expect", json!({ "forms": ["FLAG IS WIN"] }));
    let level = level.replace("\"width\":4", "\"width\":40").replace("\"height\":5", "\"height\":40");
    let entry = Project::new().pipe("solve --states 1 --format json -", &level).json().remove(0);
    assert_eq!(entry["proved"], json!([]), "the words can also spell BABA IS WIN");

    let mut level = walled("ROCK IS . . . / . . WIN . . / rock . baba . .");
    level["solution"] = json!("ulld");
    let level = with(level, "expect", json!({ "forms": ["ROCK IS WIN"] }));
    let entry = Project::new().pipe("solve --states 1 --format json -", level).json().remove(0);
    assert_eq!((&entry["proved"], &entry["states"]), (&json!(["forms ROCK IS WIN"]), &json!(0)));
}

#[test]
fn diff_says_what_a_moved_wall_lets_the_player_do() {
    let old = "BABA IS YOU . . / WALL IS STOP . . / . . . . . / . ROCK . baba . / wall wall wall wall wall / . . . . . / . FLAG IS WIN . / flag . . . .";
    let project = Project::with("old.json", sketch::level(old).to_string());
    project.write("new.json", sketch::level(&old.replacen("wall wall", "wall .", 1)).to_string());
    project
        .run("diff old.json new.json")
        .expect(0, "! FLAG IS WIN can now be broken")
        .expect(0, "! ROCK IS WIN can now form");
    project.run("diff new.json old.json").expect(0, "! ROCK IS WIN can no longer form");
    let entry = project.run("diff old.json new.json --format json").json().remove(0);
    assert!(
        entry["now_possible"].as_array().unwrap().contains(&json!("ROCK IS WIN"))
            && entry["gained"] == json!([])
    );
    project.run("diff old.json old.json").expect(0, "No rule changed");
}

#[test]
fn a_property_that_comes_through_mimic_can_rule_out_a_win() {
    let board = "BABA IS YOU / FLAG IS WIN / WALL IS STOP / FLAG MIMIC KEKE / KEKE IS FLOAT / wall wall wall / baba . flag";
    assert_eq!(crate::support::codes(crate::support::sketch::level(board).to_string()), ["no-win"]);
}
