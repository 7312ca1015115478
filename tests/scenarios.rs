//! The acceptance scenarios, through the library's harness.

use babalint::{Baba, Facing, Level, Move, Object, Outcome, new_baba};

fn empty(width: u32, height: u32) -> Baba {
    new_baba(Level::new(width, height, []))
}

fn place_words(baba: &mut Baba, words: &[(&str, i64, i64)]) {
    for &(word, x, y) in words {
        baba.place(&format!("text:{word}"), x, y);
    }
}

#[test]
fn test_06_horizontal_rule() {
    let level = serde_json::from_str(
        r#"{"width": 5, "height": 3, "objects": [
            {"kind": "text:BABA", "x": 0, "y": 0}, {"kind": "text:IS", "x": 1, "y": 0},
            {"kind": "text:YOU", "x": 2, "y": 0}, {"kind": "baba", "x": 3, "y": 2},
            {"kind": "text:YOU", "x": 0, "y": 2}, {"kind": "text:IS", "x": 1, "y": 2},
            {"kind": "text:FLAG", "x": 2, "y": 2}]}"#,
    );
    assert_eq!(new_baba(level.unwrap()).rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
}

#[test]
fn test_06_crossword_shared_is() {
    let mut baba = empty(3, 3);
    place_words(&mut baba, &[("BABA", 0, 1), ("IS", 1, 1), ("YOU", 2, 1), ("FLAG", 1, 0)]);
    assert_eq!(baba.rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
    place_words(&mut baba, &[("WIN", 1, 2)]);
    assert_eq!(baba.rules(), ["BABA IS YOU", "FLAG IS WIN", "TEXT IS PUSH"]);
}

#[test]
fn test_06_and_distributes() {
    let mut baba = empty(7, 1);
    for (word, x) in "BABA AND ROCK IS PUSH AND STOP".split(' ').zip(0..) {
        place_words(&mut baba, &[(word, x, 0)]);
    }
    assert_eq!(
        baba.rules(),
        ["BABA IS PUSH", "BABA IS STOP", "ROCK IS PUSH", "ROCK IS STOP", "TEXT IS PUSH"]
    );
}

#[test]
fn test_06_stacked_text_all_combinations() {
    let mut baba = empty(3, 1);
    place_words(&mut baba, &[("BABA", 0, 0), ("ROCK", 0, 0), ("IS", 1, 0), ("YOU", 2, 0)]);
    assert_eq!(baba.rules(), ["BABA IS YOU", "ROCK IS YOU", "TEXT IS PUSH"]);
}

#[test]
fn test_06_default_text_is_push() {
    assert_eq!(new_baba(Level::new(3, 3, [Object::new("baba", 1, 1)])).rules(), ["TEXT IS PUSH"]);
}

#[test]
fn place_returns_the_next_id() {
    let mut baba = new_baba(Level::new(3, 3, [Object::new("baba", 1, 1)]));
    assert_eq!([baba.place("rock", 0, 0).index(), baba.place("rock", 9, 9).index()], [1, 2]);
}

#[test]
fn try_rules_tells_too_many_rules_from_none() {
    let words = ["BABA AND ".repeat(400), "BABA IS YOU".into(), " AND YOU".repeat(400)].concat();
    let objects = words.split(' ').zip(0..).map(|(word, x)| Object::new(format!("text:{word}"), x, 0));
    assert!(new_baba(Level::new(2000, 1, objects)).try_rules().is_err());
    assert_eq!(empty(1, 1).try_rules().unwrap(), ["TEXT IS PUSH"]);
}

#[test]
fn play_moves_the_objects_and_the_rules_follow() {
    let level = serde_json::from_str(
        r#"{"width": 4, "height": 3, "objects": [
            {"kind": "text:BABA", "x": 0, "y": 1}, {"kind": "text:IS", "x": 1, "y": 1}, {"kind": "text:YOU", "x": 2, "y": 1},
            {"kind": "baba", "x": 2, "y": 2}, {"kind": "rock", "x": 0, "y": 0, "facing": "LEFT"},
            {"kind": "flag", "x": 1, "y": 0, "facing": 90}]}"#,
    );
    let mut baba = new_baba(level.unwrap());
    assert_eq!(baba.outcome(), Outcome::Playing);
    assert_eq!(baba.play(Move::Up), Outcome::Stuck);
    assert_eq!((baba.outcome(), baba.rules()), (Outcome::Stuck, vec!["TEXT IS PUSH".to_owned()]));
    let objects = baba.objects();
    let place = |kind| {
        objects.iter().find(|object| object.kind == kind).map(|object| (object.x, object.y, object.facing))
    };
    assert_eq!(
        ["baba", "text:YOU", "rock", "flag"].map(|kind| place(kind).unwrap()),
        [(2, 1, Facing::Up), (2, 0, Facing::Up), (0, 0, Facing::Left), (1, 0, Facing::Right)]
    );
}

#[test]
fn a_word_that_is_not_played_is_named() {
    let mut baba = empty(3, 1);
    place_words(&mut baba, &[("BABA", 0, 0), ("IS", 1, 0), ("CHILL", 2, 0)]);
    assert_eq!(baba.play(Move::Wait), Outcome::Unplayed("CHILL".into()));
}

#[test]
fn a_loaded_level_can_be_shared_between_threads() {
    let mut baba = empty(3, 1);
    baba.play(Move::Wait);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| baba.outcome()).join().unwrap()), Outcome::Stuck);
}
