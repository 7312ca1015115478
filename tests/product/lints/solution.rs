//! A stored solution: what is said when it fails, and what it explains when it wins.

use serde_json::json;

use crate::support::{CLEAN, Project, check, codes, level, level_with};

fn solved(moves: &str, grid: &str) -> String {
    level_with(&format!(r#""dialect": "game", "solution": "{moves}""#), grid)
}

/// Each case is the moves, the rows below `BABA IS YOU` and `FLAG IS WIN`, and the message after its opening words.
#[track_caller]
fn fail_with(cases: &[(&str, &str, &str)]) {
    for (moves, rows, expected) in cases {
        let found = check(solved(moves, &format!("BABA IS YOU . . . / FLAG IS WIN / {rows}"))).json();
        let message = found
            .iter()
            .find(|finding| finding["code"] == "broken-solution")
            .map(|finding| &finding["message"]);
        let opening = if expected.starts_with("move") { "goes wrong at" } else { "does not win;" };
        assert_eq!(message, Some(&json!(format!("the solution {opening} {expected}"))), "{rows}");
    }
}

#[test]
fn a_lost_player_is_named_with_its_move_and_its_cause() {
    fail_with(&[
        ("rrr", "WATER IS SINK / baba . water flag", "move 2: baba sinks in the water at (2, 3)"),
        ("rr", "SKULL IS DEFEAT / baba skull flag", "move 1: baba is defeated by the skull at (1, 3)"),
        ("rr", "LAVA IS HOT / BABA IS MELT / baba lava flag", "move 1: baba melts on the lava at (1, 4)"),
        ("rr", "BABA IS WEAK / baba rock flag", "move 1: baba is WEAK, and breaks on the rock at (1, 3)"),
        ("ll", "BABA IS . ROCK baba / flag", "move 1: baba turns into rock at (3, 2)"),
        ("ll", "BABA IS NOT . YOU baba / flag", "move 1: BABA IS NOT YOU is formed, and cancels BABA IS YOU"),
        ("ll", "LEVEL IS . WEAK baba / flag", "move 1: the level destroys itself, as LEVEL IS WEAK"),
        (
            "lrr",
            "WATER IS SINK / baba . water flag",
            "move 3: baba sinks in the water at (2, 3); earlier, on move 1, baba walks left into the edge of the board at (0, 3)",
        ),
    ]);
    let messages = |moves, grid| check(solved(moves, grid)).out;
    let pushed = messages("wdd", ". . baba / BABA IS YOU / . / FLAG IS WIN / flag");
    assert!(pushed.contains("move 2: baba pushes YOU to (2, 2), which breaks BABA IS YOU"), "{pushed}");
    let nobody = messages("rr", "KEKE IS YOU / FLAG IS WIN / baba . flag");
    assert!(
        nobody.contains("nothing is YOU at the start, nor after any move: the board has no keke"),
        "{nobody}"
    );
}

#[test]
fn a_step_that_cannot_be_taken_is_blamed_for_what_follows() {
    let end = "after the last move baba stands at (1, 4), 3 tiles from the flag at (4, 4), which is WIN";
    fail_with(&[
        (
            "rrrr",
            "WALL IS STOP / . / baba . wall . flag",
            &format!("move 2: baba walks into the wall at (2, 4), which is STOP; {end}"),
        ),
        (
            "rrrr",
            "WALL IS STOP / ROCK IS PUSH / baba rock . wall flag",
            &format!(
                "move 2: baba cannot push the rock at (2, 4), as the wall at (3, 4) is in the way; {end}"
            ),
        ),
    ]);
}

#[test]
fn a_missing_goal_is_traced_to_its_cause() {
    fail_with(&[
        ("rrrrrrr", "baba", "after the last move nothing is WIN where baba stands: the board has no flag"),
        (
            "r",
            "baba . flag",
            "after the last move baba stands at (1, 2), 1 tile from the flag at (2, 2), which is WIN",
        ),
        (
            "r",
            "FLAG IS FLOAT / baba flag",
            "after the last move baba is on the flag at (1, 3), which is WIN, but only one of them is FLOAT",
        ),
        (
            "r",
            "FLAG IS NOT WIN / baba flag",
            "after the last move nothing is WIN where baba stands: FLAG IS NOT WIN cancels FLAG IS WIN",
        ),
        (
            "rrr",
            "FLAG IS PUSH / WATER IS SINK / baba flag . water",
            "move 2: the flag sinks with the water at (3, 4), and from then on nothing is WIN",
        ),
    ]);
    let messages = |moves, grid| check(solved(moves, grid)).out;
    let broken = messages("dr", "BABA IS YOU / . . . / baba . flag / FLAG IS WIN / .");
    assert!(
        broken.contains("move 1: baba pushes FLAG to (0, 4), which breaks FLAG IS WIN, and from then on"),
        "{broken}"
    );
    let half = messages("r", "BABA IS YOU / baba flag / . / . IS WIN");
    assert!(half.contains("nothing is WIN where baba stands: IS WIN lacks a word at (0, 3)"), "{half}");
    let loose = messages("r", "BABA IS YOU / baba flag / . / . . WIN");
    assert!(loose.contains("the word WIN at (2, 3) is in no rule"), "{loose}");
}

#[test]
fn the_finding_lies_on_the_solution_and_fails_the_check() {
    let project = Project::with("a.json", solved("r", CLEAN));
    let found = &project.run("check --format json").json()[0];
    assert_eq!((&found["severity"], &found["start"]), (&json!("error"), &json!({ "line": 3, "column": 47 })));
    project.run("check --add-allow").expect(1, "broken-solution");
    assert_eq!(project.read("a.json"), solved("r", CLEAN));
    assert_eq!(
        codes(level_with(r#""solution": "rr", "allow": ["broken-solution"]"#, CLEAN)),
        ["unused-allow"]
    );
}

#[test]
fn what_cannot_be_judged_is_counted_and_its_mark_is_not_stale() {
    let pads = "BABA IS YOU / FLAG IS WIN / TILE IS TELE / baba tile . tile . tile";
    let cases = [
        (solved("l", &format!("{CLEAN} / BABA IS CHILL")), "a rule with CHILL is in force at the start"),
        (solved("rd", &format!("{pads} / . . . flag")), "with other luck"),
        (solved("rd", &format!("{pads} / . . . . . flag")), "with other luck"),
        (solved("r", CLEAN).replace("\"width\": 3", "\"width\": 1000000"), "it passes a limit at the start"),
    ];
    for (text, cause) in cases {
        let marked = text.replace("\"solution\"", "\"allow\": [\"broken-solution\"], \"solution\"");
        assert_eq!([codes(&text), codes(marked)], [["unchecked-solution"]; 2], "{text}");
        let project = Project::with("a.json", text);
        project.run("check").expect(0, cause).expect(0, "Checked 1 level: 1 info; 1 solution not checked.");
        project.run("check --min-severity error").expect(0, "1 solution not checked");
    }
    assert_eq!(codes(level_with(r#""solution": "r", "physics": "none""#, CLEAN)), [""; 0]);
}

#[test]
fn luck_that_cannot_change_the_result_excuses_nothing() {
    let sealed = "WALL IS STOP / LOVE IS TELE / wall wall wall wall / love+rock love+keke love love";
    let grid = format!("BABA IS YOU / FLAG IS WIN / baba . . flag / {sealed}");
    assert_eq!(codes(solved("wwrrr", &grid)), [""; 0]);
    let project = Project::with("a.json", solved("wwrr", &grid));
    project.run("check").expect(1, "error[broken-solution]");
    project.run("play --stored").expect(1, "1 tile from the flag");
    assert_eq!(project.run("solve --states 100 --format json").expect(1, "").json()[0]["stored"], "fails");
}

#[test]
#[ignore = "slow: it spends a whole file's budget"]
fn long_solutions_do_not_keep_a_later_one_from_being_judged() {
    let movers = r"_k.k.k.k.k.k.k.k.k.k._\n".repeat(6);
    let (edge, rules) = ("_".repeat(22), "_B12.F13.K17........._");
    let entry = |moves| {
        format!(
            r#"{{"ascii": "{edge}\n{rules}\n_{0}_\n{movers}_b..................f_\n{edge}", "solution": "{moves}"}}"#,
            ".".repeat(20)
        )
    };
    let long = entry("w99000r19");
    let set = format!(r#"{{"levels": [{long}, {long}, {long}, {long}, {}]}}"#, entry("l"));
    let found = check(set).json();
    let of =
        |level: usize| found.iter().find(|finding| finding["level"] == level).map(|finding| &finding["code"]);
    assert_eq!([of(3), of(4)], [Some(&json!("unchecked-solution")), Some(&json!("broken-solution"))]);
}

#[test]
fn an_error_silences_the_lints_that_play() {
    assert_eq!(codes(solved("rr", &CLEAN.replace("WIN", "WNI"))), ["unknown-word"]);
    assert_eq!(codes(solved("r", CLEAN).replace("}\n  ]", "},\n  ]")), ["invalid-json"]);
    assert_eq!(codes(level("BABA IS YOU / FLAG IS WIN / baba+flag . YUO")), ["unknown-word"]);
    assert_eq!(codes(solved("r", &format!("{CLEAN} / shadow"))), ["broken-solution", "unknown-object"]);
}

#[test]
fn a_winning_solution_explains_only_what_it_uses() {
    let cases = [
        ("BABA IS YOU . / . / FLAG IS . . / . . WIN / . flag baba", "uld", "open-sentence"),
        ("BABA IS YOU . / . / FLAG . WIN / . IS / flag baba", "udl", "near-miss"),
        ("BABA IS YOU / FLAG IS WIN / . / . baba . / PUSH IS ROCK / . flag / .", "dd", "backwards-sentence"),
        ("BABA IS YOU / FLAG IS WIN / . / . baba . / PUSH IS STOP / . flag / .", "dd", "malformed-sentence"),
        ("BABA IS YOU / FLAG IS WIN / . / . baba . / ROCK IS . / . flag / .", "dd", "half-sentence"),
        (
            "BABA IS YOU / . . . . . . . / FLAG IS WIN AND . . . / . / . . . . . flag / . . . . HOT / . . . . baba",
            "uuurd",
            "malformed-sentence",
        ),
        ("BABA IS YOU / FLAG IS WIN / ROCK IS BABA / rock . flag", "wrr", "no-you"),
    ];
    for (grid, moves, code) in cases {
        assert_eq!(codes(level(grid)), [code]);
        assert_eq!(codes(solved(moves, grid)), [""; 0], "{code}");
        assert_eq!(
            codes(level_with(&format!(r#""solution": "{moves}", "allow": ["{code}"]"#), grid)),
            [""; 0]
        );
        assert_eq!(codes(solved("w", grid)), ["broken-solution", code]);
    }
    assert_eq!(codes(solved("rr", &format!("{CLEAN} / . / ROCK IS ."))), ["half-sentence"]);
}

#[test]
fn a_keke_level_is_played_as_its_engine_plays_it() {
    // There STOP beats PUSH.
    let set = |keys| {
        format!(
            r#"{{"levels": [{{"ascii": "______\n_B12._\n_F13._\n_R15._\n_R16._\n_brf._\n______", "solution": "rr"{keys}}}]}}"#
        )
    };
    check(set("")).expect(1, "move 1: baba cannot push the rock at (1, 4), which is STOP");
    assert_eq!(codes(set(r#", "physics": "game""#)), [""; 0]);
}

#[test]
fn no_solution_asks_for_one_where_it_is_turned_on() {
    let project = Project::with("babalint.toml", "[lints]\nno-solution = \"warning\"");
    let of = |keys| project.write("a.json", level_with(keys, CLEAN)).codes("");
    assert_eq!([of(r#""name": "a""#), of(r#""solution": """#)], [["no-solution"]; 2]);
    assert_eq!(of(r#""solution": "go right""#), ["unread-key"]);
    assert_eq!([of(r#""solution": "rr""#), of(r#""physics": "none""#)], [[""; 0]; 2]);
}

#[test]
fn an_object_that_is_word_spells_for_every_lint() {
    let grid = "ROCK IS WORD . / . / rock IS YOU / . / FLAG IS WIN flag / . / . rock";
    assert_eq!(codes(level(grid)), [""; 0]);
    assert_eq!(codes(level_with(r#""allow": ["no-you"]"#, grid)), [""; 0]);
    assert_eq!(codes(level(&grid.replace("WORD", "PUSH"))), ["no-you", "half-sentence"]);
    let icon = level_with(r#""dialect": "game""#, "LEVEL IS WORD / . / level IS PUSH");
    assert_eq!(crate::support::rules(icon), ["LEVEL IS PUSH", "LEVEL IS WORD"]);
}
