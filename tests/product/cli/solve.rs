//! `babalint solve`: verdicts, budgets and reports.

use serde_json::{Value, json};

use crate::support::{CLEAN, Project, Run, VAST, level, level_with};

/// Won by `rr`.
const OPEN: &str = CLEAN;
const WALLED: &str = "BABA IS YOU wall . / FLAG IS WIN wall flag / WALL IS STOP wall . / baba . . wall .";
/// The rule can be broken, but the way round the wall is open too.
const LEAKY: &str = "BABA IS YOU . . . / FLAG IS WIN . . . / . . . . . . / WALL IS STOP . . . / baba . wall flag . . / . . . . . .";

fn verdict(level: &str, flags: &str) -> (i32, Value) {
    let run = Project::new().pipe(&format!("solve --format json {flags} -"), level);
    (run.code, run.json().remove(0))
}

#[test]
fn each_status_has_its_exit_code() {
    let stored = |moves: &str| level_with(&format!("\"solution\": \"{moves}\""), OPEN);
    let unplayed = level_with(
        r#""words": [{"name": "STICKY", "role": "property"}]"#,
        &format!("{OPEN} / ROCK IS STICKY"),
    );
    for (text, flags, expected) in [
        (level(OPEN), "--shortest", json!([0, "solved", "none", "rr", true])),
        (stored("R2 u"), "", json!([0, "solved", "wins", "rr", false])),
        (stored("wrr"), "--shortest", json!([0, "solved", "wins", "rr", true])),
        (stored("r"), "--shortest", json!([1, "solved", "fails", "rr", true])),
        (stored("r"), "--shortest --fresh", json!([0, "solved", "none", "rr", true])),
        (level(WALLED), "", json!([1, "unwinnable", "none", null, false])),
        (level(VAST), "--states 50", json!([0, "undecided", "none", null, false])),
        (level(VAST), "--states 50 --strict", json!([1, "undecided", "none", null, false])),
        (unplayed.clone(), "", json!([0, "unplayed", "none", null, false])),
        (unplayed, "--strict", json!([1, "unplayed", "none", null, false])),
    ] {
        let (code, entry) = verdict(&text, flags);
        let got = json!([code, entry["status"], entry["stored"], entry["moves"], entry["shortest"]]);
        assert_eq!((got, &entry["unmet"]), (expected, &json!([])), "{flags}\n{text}");
    }
}

#[test]
fn a_shortcut_is_shown_and_its_absence_is_proved_or_not() {
    let leaky = level_with(r#""solution": "rudrr", "expect": {"breaks": ["WALL IS STOP"]}"#, LEAKY);
    let (code, entry) = verdict(&leaky, "");
    assert_eq!((code, &entry["unmet"][0]["expect"]), (1, &json!("breaks WALL IS STOP")));
    let shortcut = entry["unmet"][0]["moves"].as_str().unwrap();
    Project::new().pipe("solve -", &leaky).expect(1, &format!("never breaks WALL IS STOP: {shortcut}"));
    assert_eq!(verdict(&level_with(&format!("\"solution\": \"{shortcut}\""), LEAKY), "").1["stored"], "wins");

    let least = |moves| level_with(&format!(r#""solution": "wwrr", "expect": {{"moves": {moves}}}"#), OPEN);
    Project::new().pipe("solve -", least(2)).expect(0, "proved: every win takes at least 2 moves");
    Project::new().pipe("solve --states 1 -", least(3)).expect(0, "no shortcut found, but it is not proved");
    assert_eq!(verdict(&least(3), "").1["unmet"], json!([{"expect": "moves 3", "moves": "rr"}]));
}

#[test]
fn fresh_says_what_the_stored_solution_does_needlessly() {
    let text = level_with(r#""solution": "ruwwwwwwwwdrr""#, LEAKY);
    Project::new()
        .pipe("solve --fresh --shortest -", text)
        .expect(0, "much shorter than the stored solution's 13 moves");
    let text = level_with(r#""solution": "rudrr""#, &LEAKY.replace("wall flag", "flag wall"));
    Project::new().pipe("solve --fresh --shortest -", text).expect(0, "it never breaks WALL IS STOP");
}

#[test]
fn a_budget_of_states_gives_the_same_output_on_any_number_of_cores() {
    let project = Project::with("a.json", level(VAST));
    project.write("b.json", level(LEAKY)).write("c.json", level(WALLED));
    let [one, many] = ["1", "5"].map(|cores| {
        Run::of(project.command("solve --states 3000 --format json").env("RAYON_NUM_THREADS", cores), b"")
    });
    assert_eq!(one.out, many.out);
    assert!(one.json().iter().all(|entry| entry["states"].as_u64().unwrap() <= 3000));
}

#[test]
fn a_level_that_outgrows_its_share_gets_all_the_memory() {
    let project = Project::with("a.json", level(VAST));
    project.write("b.json", level(OPEN));
    let [alone, shared] = ["1", "2"].map(|cores| {
        Run::of(project.command("solve --memory 1 --time 600").env("RAYON_NUM_THREADS", cores), b"")
    });
    assert_eq!(alone.expect(0, "when the memory ran out").out, shared.out);
}

#[test]
fn an_expectation_is_read_in_any_letter_case_and_doubted_if_its_rule_never_stands() {
    let expecting = |keys| level_with(&format!(r#""solution": "rr", "expect": {{{keys}}}"#), OPEN);
    Project::new()
        .pipe("solve -", expecting(r#""forms": ["flag  is win"]"#))
        .expect(1, "that every win forms FLAG IS WIN says nothing");
    Project::new().pipe("solve -", expecting(r#""breaks": ["WAL IS STOP"]"#)).expect(1, "idle-expect");
}

#[test]
fn a_door_leaves_a_level_undecided_and_a_world_map_is_skipped() {
    let door = "[general]\nspecials=1\n[specials]\n0X=1\n0Y=4\n0data=level,1level,0\n";
    let project = Project::new();
    project.write_game("1level", WALLED, "").write_game("2level", WALLED, door);
    project.write_game("3level", WALLED, "[general]\nleveltype=1\n");
    let statuses: Vec<_> =
        project.run("solve --format json").json().iter().map(|entry| entry["status"].clone()).collect();
    assert_eq!(statuses, ["unwinnable", "undecided"]);
}

#[test]
fn levels_without_physics_are_skipped_and_damaged_ones_get_no_verdict() {
    let project = Project::with("a.json", level_with(r#""physics": "none""#, WALLED));
    project.run("solve").expect(0, "1 level: 1 skipped.");
    project.run("solve --physics game").expect(1, "no win exists");
    project.write("a.json", level(OPEN).replacen("\"x\": 1", "\"x\": null", 1));
    assert_eq!(project.run("solve --format json").expect(1, "invalid-level").out, "[]\n");
    for flags in ["--time 0", "--time nan", "--states 0", "--memory 0", "--write -"] {
        assert_eq!(project.run(&format!("solve {flags}")).code, 2, "{flags}");
    }
}

#[test]
fn reports_for_ci_name_each_level_that_fails() {
    let project = Project::with("a.json", level(OPEN));
    project.write("b.json", level(WALLED)).write("c.json", level(VAST));
    let github = project.run("solve --states 200 --format github");
    let starts: Vec<_> = github.out.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(starts, ["::error file=b.json", "::notice file=c.json", "3 levels: 1 solved"]);

    let junit = project.run("solve --states 200 --format junit").out;
    let document = roxmltree::Document::parse(&junit).unwrap();
    let count = |tag: &str| document.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!([count("testcase"), count("failure")], [3, 1]);
}

#[test]
#[cfg(unix)]
fn an_interrupt_keeps_what_was_found() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};
    let project = Project::with("a.json", level(OPEN));
    project.write("b.json", level(VAST));
    let mut command = project.command("solve --write --time 600");
    let mut child =
        command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("solved"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(lines.last().unwrap(), "2 levels: 1 solved, 1 undecided.");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(project.read("a.json").contains("\"solution\""));
}

#[test]
fn a_walk_is_not_stepped_over_where_more_than_the_walker_changes() {
    let floor = ". . . / . baba . / . . .";
    let drops = format!(
        "BABA IS YOU / BABA IS WEAK / BABA HAS KEKE / KEKE IS YOU / KEKE IS WIN / SKULL IS DEFEAT / skull skull skull / {floor}"
    );
    let blast = "BABA IS YOU . . . . / FLAG IS WIN . . . . / ROCK IS BOOM AND BOOM . . / ROCK IS SAFE . . . . / . / . / . / baba . . rock . . flag";
    for (grid, length) in [(&*drops, 2), (blast, 10)] {
        let (_, entry) = verdict(&level_with(r#""dialect": "game""#, grid), "--shortest");
        assert_eq!(
            (entry["moves"].as_str().map(str::len), &entry["shortest"]),
            (Some(length), &json!(true)),
            "{entry}"
        );
    }
}

#[test]
fn a_level_that_cannot_be_read_is_not_played_and_fails_in_every_report() {
    let text = level_with(r#""solution": "rr""#, OPEN).replacen("\"x\": 0", "\"x\": \"##[error]\"", 1);
    let project = Project::with("a.json", text);
    project.run("solve --format junit").expect(1, "failures=\"1\"");
    let run = project.run("solve --format github");
    assert!(!run.expect(1, "::error file=a.json,line=").err.contains("##["), "{run:?}");
    assert_eq!(project.run("play --stored --format json").expect(1, "invalid-level").json().len(), 0);
}

#[test]
fn an_expect_of_another_shape_is_told_what_is_wrong() {
    for (expect, code, text) in [
        (r#"{"moves": 4.0}"#, 1, "is shorter than the 4 expected"),
        (r#"{"moves": "4"}"#, 1, r#""moves" must be a whole number"#),
        (r#"{"break": []}"#, 1, r#"unknown key "break"; did you mean "breaks"?"#),
        (r#"{"forms": 3}"#, 1, r#""forms" must be a rule or a list of rules"#),
    ] {
        Project::new().pipe("solve -", level_with(&format!("\"expect\": {expect}"), OPEN)).expect(code, text);
    }
}

#[test]
fn a_player_who_is_broken_for_now_is_no_dead_end() {
    let grid = "BABA IS YOU AND POWER . . / FLAG IS WIN . . . . / POWERED BABA NOT ON FLAG IS BROKEN / KEKE IS AUTO . keke IS . / baba . . flag . . .";
    let (code, entry) = verdict(&level_with(r#""dialect": "game""#, grid), "");
    assert_eq!((code, &entry["status"]), (0, &json!("solved")), "{entry}");
}

#[test]
fn a_level_whose_only_goal_is_no_win_does_not_fail() {
    let solve = |grid: String| Project::new().pipe("solve -", level_with(r#""dialect": "game""#, &grid));
    for word in ["BONUS", "DONE"] {
        let grid = format!("BABA IS YOU / FLAG IS {word} / baba . flag");
        solve(grid.clone()).expect(0, &format!("its only goal is {word}"));
        // This WIN is in a corner, and nothing can be spelled with it.
        solve(format!("WIN . . / {grid}")).expect(0, &format!("its only goal is {word}"));
    }
    solve(format!("ROCK IS BONUS / {WALLED}")).expect(1, "no win exists");
}

#[test]
fn the_reason_counts_what_is_win_only_once_the_player_is_gone() {
    let grid = ". . baba / . . WIN / BABA IS YOU / . . .";
    Project::new().pipe("solve -", level(grid)).expect(1, "the baba is never reached while it is WIN");
}

#[test]
fn a_search_that_runs_out_shows_the_best_win_that_it_has() {
    let grid = VAST.replace("baba . rock", "baba flag rock");
    let text = level_with(r#""solution": "wwwwwwwr", "expect": {"moves": 8}"#, &grid);
    // The hunt for a shortcut leaves too few states to find that win again.
    for states in [2, 4, 6, 8, 12, 20] {
        let (_, entry) = verdict(&text, &format!("--shortest --states {states}"));
        let shortcut = entry["unmet"][0]["moves"].as_str().map_or(usize::MAX, str::len);
        assert!(entry["moves"].as_str().unwrap().len() <= shortcut, "{entry}");
    }
}

#[test]
fn too_many_expectations_are_refused() {
    for (count, code, text) in [(100, 1, "every win forms FLAG IS WIN"), (101, 1, "at most 100 rules")] {
        let keys = format!(r#""solution": "rr", "expect": {}"#, json!({"forms": vec!["FLAG IS WIN"; count]}));
        Project::new().pipe("solve -", level_with(&keys, OPEN)).expect(code, text);
    }
}
