//! Play stops at its limits, and says which. The benchmark times the same levels at full size.

use crate::support::extremes::{self, to_play};
use crate::support::{CLEAN, Project, level};

#[test]
fn the_limits_at_the_start_are_where_the_docs_say() {
    let winning = |size, rocks: usize, sentence: &str| {
        let room = (0..rocks).map(|index| ("rock", index % 50, 1 + index / 50)).chain([("baba", 0, 0)]);
        to_play(size, &["BABA IS YOU AND WIN", sentence], room, "w")
    };
    let sized = |size| winning(size, 0, "HOT");
    let square = |side: usize| {
        winning(
            (500, 3),
            0,
            &format!("{}KEY IS HOT{}", "KEY AND ".repeat(side - 1), " AND HOT".repeat(side - 1)),
        )
    };
    let project = Project::new();
    for (within, past, refusal) in [
        (winning((50, 50), 1992, "HOT"), winning((50, 50), 1993, "HOT"), "fewer than 2,000 things"),
        (sized((1000, 1000)), sized((1000, 1001)), "at most 1,000,000 tiles"),
        (sized((10_000, 3)), sized((10_001, 3)), "10,000 a side"),
        (square(99), square(101), "at most 10,000 rules"),
    ] {
        project.pipe("play --stored -", within).expect(0, "Won in 1 move");
        project.pipe("play --stored -", &past).expect(1, refusal);
        assert_eq!(project.pipe("solve --format json -", past).json()[0]["status"], "undecided", "{refusal}");
    }
}

#[test]
fn more_than_100_000_moves_are_refused() {
    let project = Project::with("a.json", level(CLEAN));
    project.run("play a.json --moves r100000").expect(0, "Won in 2 moves");
    project.run("play a.json --moves r100000w").expect(2, "more moves than the limit of 100,000");
}

#[test]
fn what_play_multiplies_ends_with_a_clear_message() {
    for (name, text, ending) in extremes::in_play(true) {
        let run = Project::with("a.json", text).run(extremes::PLAY_COMMANDS[0]);
        assert!(run.code < 2 && run.out.contains(ending), "{name}: {run:?}");
    }
}

#[test]
fn a_long_replay_on_a_full_board_runs_out_of_work() {
    let movers = (0..1900).map(|index| ("keke", index % 45, index / 45));
    let text = to_play((50, 50), &["KEKE IS MOVE"], movers, "w100000");
    Project::new()
        .pipe("play --stored --physics keke -", text)
        .expect(1, "more work in all than play allows");
}

#[test]
fn a_full_grid_is_checked_and_too_large_to_play() {
    let project = Project::with("a.baba", extremes::full_grid(100));
    project.run("check").expect(0, "Checked 1 level");
    project.run("play a.baba --moves r").expect(1, "fewer than 2,000 things");
}
