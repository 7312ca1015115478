//! Plays every level of `levels/pack` by its stored solution, through the library.

use std::fs;
use std::path::Path;

use babalint::{Level, Move, Object, Outcome, new_baba};
use serde_json::Value;

#[test]
fn every_solution_wins_on_its_last_move() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/pack");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    assert!(paths.len() >= 10, "the pack has only {} levels", paths.len());

    for path in paths {
        let shown = path.display();
        let json: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        assert!(json["name"].is_string(), "{shown} has no name");
        let solution = json["solution"].as_str().unwrap_or_else(|| panic!("{shown} has no solution"));
        let level = serde_json::from_value(json.clone()).unwrap();
        assert_eq!(moves_to_win(level, solution), Some(solution.len()), "{shown}");
    }
}

/// An engine that let everything through would pass the test above.
#[test]
fn obstacles_keep_baba_from_the_flag() {
    assert_eq!(walk_past_a_rock("ROCK IS HOT"), Some(2));
    assert_eq!(walk_past_a_rock("ROCK IS STOP"), None);
    assert_eq!(walk_past_a_rock("ROCK IS NOT STOP AND STOP"), Some(2));
    assert_eq!(walk_past_a_rock("ROCK IS SINK"), None);
    assert_eq!(walk_past_a_rock("ROCK IS DEFEAT"), None);
    assert_eq!(walk_past_a_rock("ROCK IS SHUT AND STOP"), None);
    assert_eq!(walk_past_a_rock("ROCK IS HOT BABA IS MELT"), None);
    assert_eq!(walk_past_a_rock("NOT BABA IS WIN"), Some(1));
}

fn walk_past_a_rock(sentence: &str) -> Option<usize> {
    let mut objects = vec![Object::new("baba", 0, 2), Object::new("rock", 1, 2), Object::new("flag", 2, 2)];
    for (y, line) in [(0, "BABA IS YOU FLAG IS WIN"), (4, sentence)] {
        objects.extend(line.split(' ').zip(0..).map(|(word, x)| Object::new(format!("text:{word}"), x, y)));
    }
    moves_to_win(Level::new(6, 5, objects), "rr")
}

/// How many of the moves have been played when the level is first won.
fn moves_to_win(level: Level, moves: &str) -> Option<usize> {
    let mut baba = new_baba(level);
    let step =
        |letter| [Move::Right, Move::Down, Move::Left, Move::Up, Move::Wait]["rdluw".find(letter).unwrap()];
    (1..)
        .zip(moves.chars())
        .find_map(|(played, letter)| (baba.play(step(letter)) == Outcome::Won).then_some(played))
}
