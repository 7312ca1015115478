//! Whether a win is left after some moves.

use serde_json::json;

use super::{FORD, TWO_WAYS, key_of, level};
use crate::support::Project;

#[test]
fn a_replay_names_the_move_that_lost_the_game() {
    let board = "BABA IS YOU WALL IS STOP / FLAG IS WIN ROCK IS PUSH / WATER IS SINK wall wall wall / \
        . rock . water . flag / baba . . wall wall wall";
    let project = Project::with("a.json", level(board, json!({})));
    assert_eq!(project.run("play a.json --moves ur --format json").json()[0]["no_win_after"], json!(null));
    // Pushing the rock to the left edge leaves no way to get behind it.
    project.run("play a.json --moves rrulwrw").expect(1, "No win is left after move 4.");
    project.run("solve --after rrul").expect(1, "no win is left after move 4");
    project.run("solve --after rru").expect(0, "more moves");
}

#[test]
fn solve_searches_on_from_given_moves() {
    let project = Project::with("a.json", level(TWO_WAYS, json!({"expect": {"moves": 99}})));
    assert_eq!(project.run("solve --after rdr --shortest --format json").json()[0]["moves"], "ruuuu");
    project.run("solve --after rudll").expect(0, "those moves win already");
    project.run("solve --after rx").expect(2, "--after: `x` at character 2");
    project
        .write("a.json", level(FORD, json!({})))
        .run("solve --after wr --write")
        .expect(0, "wins in 4 more moves");
    assert_eq!(key_of(&project, "a.json", "solution"), "wrrrrr");
}
