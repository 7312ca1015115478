//! What each lint says, and which lint gets a mistake.

use crate::support::{CLEAN, Project, check, clean_with, codes, findings, level, level_with};

/// Each case is some rows below a clean level, `=>`, and the codes that they earn.
#[track_caller]
fn below_clean(keys: &str, cases: &[&str]) {
    for (rows, expected) in cases.iter().map(|case| case.split_once("=>").unwrap()) {
        let text = level_with(keys, &format!("{} / . . . . . . . . . .", clean_with(rows)));
        assert_eq!(codes(text), expected.split_whitespace().collect::<Vec<_>>(), "{rows}");
    }
}

const CLASSIC: &str = r#""dialect": "classic""#;
const GAME: &str = r#""dialect": "game""#;

#[test]
fn each_broken_level_has_its_lint_and_no_other_and_the_pack_is_clean() {
    let project = Project::with(
        "babalint.toml",
        "[[override]]\nfiles = [\"loose-word.json\"]\nlints = { loose-word = \"info\" }\n\
         [[override]]\nfiles = [\"no-solution.json\"]\nlints = { no-solution = \"info\" }",
    );
    let levels = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    for entry in std::fs::read_dir(levels.join("broken")).unwrap().map(Result::unwrap) {
        project.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    let found = project.run("check --format json").json();
    let mut pairs: Vec<_> = found
        .iter()
        .map(|finding| {
            (finding["path"].as_str().unwrap().split('.').next().unwrap(), finding["code"].as_str().unwrap())
        })
        .collect();
    pairs.sort();
    let listed = project.run("explain").out;
    let mut expected: Vec<_> =
        listed.lines().map(|line| line.split(' ').next().unwrap()).map(|code| (code, code)).collect();
    expected.sort();
    assert_eq!(pairs, expected);
    crate::support::Run::of(project.command("check").arg(levels.join("pack")), b"")
        .expect(0, "Checked 10 levels");
}

#[test]
fn messages_name_the_cause_and_the_cure() {
    let cases = [
        ("ROCK IS PUHS", "unknown-word: `PUHS` is not a word; did you mean PUSH?"),
        ("ROCK IS 'text:push'", "unknown-word: `push` is not a word, as letter case counts; write PUSH"),
        (r"ROCK IS 'text:PUSH\u0020'", "unknown-word: `PUSH ` has stray spaces; write PUSH"),
        ("ROCK HAS KEY", "unknown-word: HAS is a verb of the `game` dialect"),
        (
            "ROCK IS 'PUSH'",
            "unknown-object: `PUSH` is not an object, and a word starts with `text:`; did you mean `text:PUSH`?",
        ),
        ("'text_rock' IS PUSH", "did you mean `text:ROCK`?"),
        ("BABA IS NOT YOU", "no-you: nothing is YOU at the start, as BABA IS NOT YOU cancels BABA IS YOU"),
        ("rokc", "unknown-object: no noun names `rokc`; did you mean `rock`?"),
        (
            "ROCK IS .",
            "half-sentence: ROCK IS has no word after it, and no loose word could finish it; add a property or a noun at (2, 4)",
        ),
        (
            "IS . . . / PUSH . . . / . / . . KEY . / .",
            "open-sentence: IS PUSH has no word above it; KEY would finish it at (0, 3)",
        ),
        (
            "PUSH IS ROCK",
            "backwards-sentence: PUSH IS ROCK is backwards, as rows read left to right; swap its ends to spell ROCK IS PUSH",
        ),
    ];
    for (rows, expected) in cases {
        let found = findings(level(&clean_with(rows)));
        assert!(
            found[0].contains(expected) && found[1..].iter().all(|more| more.contains("cancelled-rule")),
            "{rows}: {found:?}"
        );
    }
}

#[test]
fn a_finding_has_its_range_and_its_tiles() {
    let finding = &check(level(&clean_with("ROCK IS ."))).json()[0];
    let expected = serde_json::json!({
        "path": "-", "level": 0, "code": "half-sentence", "severity": "warning", "message": finding["message"],
        "start": { "line": 14, "column": 14 }, "end": { "line": 14, "column": 23 }, "cells": [[0, 4], [1, 4], [2, 4]],
    });
    assert_eq!(finding, &expected);
}

#[test]
fn a_fragment_gets_the_first_lint_that_fits() {
    below_clean(
        CLASSIC,
        &[
            "ROCK IS => half-sentence",
            "ROCK IS NOT => half-sentence",
            "ROCK AND KEY IS => half-sentence",
            ". IS ROCK => half-sentence",
            ". IS PUSH . HOT => half-sentence",
            ". IS PUSH . KEY => open-sentence",
            "IS PUSH . . KEY => half-sentence",
            "ROCK IS . PUSH => open-sentence",
            "ROCK . PUSH / . IS => near-miss",
            "ROCK . IS PUSH => open-sentence",
            ". . . . ROCK IS / . / . . . . PUSH => swapped-coordinates",
            "PUSH IS STOP => malformed-sentence",
            "ROCK NOT IS PUSH => malformed-sentence",
            "ROCK IS PUSH AND NOT => malformed-sentence",
            "AND ROCK IS PUSH => malformed-sentence",
            "PUSH NOT IS ROCK => backwards-sentence",
            "PUSH IS . . IS =>",
        ],
    );
}

#[test]
fn crossing_sentences_leave_no_findings() {
    below_clean(
        CLASSIC,
        &[
            "ROCK . . / IS KEY . / PUSH IS . / . HOT =>",
            "IS ROCK / . IS / . PUSH =>",
            ". IS ROCK / . . IS / . . PUSH => half-sentence",
            "ROCK . . / IS . . / PUSH IS STOP =>",
            "ROCK . . / IS . . / PUSH IS KEY / . . IS / . . HOT =>",
        ],
    );
}

#[test]
fn one_mistake_gets_one_finding() {
    for wrong in ["YUO", "'text:you'", "QQQQ"] {
        assert_eq!(codes(level(&CLEAN.replace("YOU", wrong))), ["unknown-word"]);
    }
    for (right, wrong) in [("YOU", "'YOU'"), ("BABA", "'BABA'"), ("WIN", "'text_win'"), ("baba", "bbaa")] {
        assert_eq!(codes(level(&CLEAN.replace(right, wrong))), ["unknown-object"]);
    }
    let clean = level(CLEAN);
    for (wrong, code) in [
        (r#""x": 3, "y": 0"#, "out-of-bounds"),
        (r#""x": 2, "y": -1"#, "out-of-bounds"),
        (r#""x": 40, "y": 40"#, "out-of-bounds"),
        (r#""x": "2", "y": 0"#, "invalid-level"),
        (r#""y": 0"#, "invalid-level"),
        (r#""x": , "y": 0"#, "invalid-json"),
    ] {
        assert_eq!(codes(clean.replace(r#""x": 2, "y": 0"#, wrong)), [code], "{wrong}");
    }
    below_clean(
        CLASSIC,
        &[
            "ROCK+KEY IS PUHS => unknown-word",
            "'Rock' IS PUSH => unknown-object",
            "ROCK IS PUSH AND STPO => unknown-word",
            "IS ROCK / . SI / . PUSH => unknown-word",
            "ROCK IS PUHS / . / . . . . . . . . KEY IS => unknown-word half-sentence",
        ],
    );
}

#[test]
fn someone_to_be_and_a_way_to_win() {
    let cases = [
        ("KEKE IS YOU / FLAG IS WIN / baba", "no-you"),
        ("BABA IS YOU2 / FLAG IS END / baba", ""),
        ("TEXT IS YOU / FLAG IS WIN / . flag", ""),
        ("NOT FLAG IS YOU / . / FLAG IS WIN / baba . flag", ""),
        ("LONELY ALL IS YOU / . / . . . . / . FLAG . IS . WIN . / baba . flag", ""),
        ("BABA ON ICE IS YOU / . / FLAG IS WIN / baba . flag", ""),
        ("BABA IS YOU / KEKE MIMIC BABA / . / FLAG IS WIN / keke . flag", ""),
        ("BABA IS YOU / . / BABA IS NOT YOU / . / FLAG IS WIN / baba", "no-you cancelled-rule"),
        ("BABA IS YOU / baba", "no-win"),
        ("BABA IS YOU / baba / . . . . . . . / . W . I . N . / . . . . . . . / . FLAG . IS . flag .", ""),
        ("ALL IS YOU / FLAG IS WIN / flag", "instant-win"),
        ("BABA IS YOU / . / IDLE BABA IS WIN / baba", "won-at-start"),
        ("baba rock", ""),
    ];
    for (grid, expected) in cases {
        assert_eq!(codes(level_with(GAME, grid)).join(" "), expected, "{grid}");
    }
    let project = Project::with("words.json", r#"[{"name": "BABA", "role": "noun"}]"#);
    project
        .write("a.json", level("BABA IS PUSH"))
        .run("check --words words.json a.json")
        .expect(0, "all clean");
}

#[test]
fn lints_understand_the_game_dialect() {
    below_clean(
        GAME,
        &[
            "BABA ON GRASS IS => half-sentence",
            "KEKE HAS => half-sentence",
            "KEKE HAS . . HOT => half-sentence",
            "KEKE HAS . . KEY => open-sentence",
            "KEKE HAS . . Q . Z => open-sentence",
            "KEKE IS HOT AND HAS => half-sentence",
            "KEKE HAS HOT => malformed-sentence",
            "Q . SHARP . 7 =>",
            "F I S H IS HOT =>",
            "KEY+BOX IS+HAS ICE AND IS HOT =>",
        ],
    );
    let stacks = |count| format!("KEY+BOX {}IS HOT", "AND ICE+COG ".repeat(count));
    below_clean(GAME, &[&format!("{} =>", stacks(11)), &format!("{} => too-complex", stacks(12))]);
    below_clean(CLASSIC, &[&format!("{} =>", stacks(12))]);
}
