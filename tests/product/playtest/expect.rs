//! `uses`, `never`, lists of ways and lists of solutions.

use serde_json::{Value, json};

use super::{FORD, TWO_WAYS, level};
use crate::support::{Project, Run, findings};

fn solve(board: &str, keys: Value) -> Run {
    Project::new().pipe("solve --states 20000 -", level(board, keys))
}

#[test]
fn uses_asks_that_a_thing_is_moved_changed_or_destroyed() {
    solve(FORD, json!({"expect": {"uses": ["rock", "water"]}}))
        .expect(0, "proved: every win uses the rock and uses the water");
    let dry = format!("{FORD} / . . . . . .");
    solve(&dry, json!({"expect": {"uses": "rock"}})).expect(1, "a win in 7 moves never uses the rock: ");
    solve(TWO_WAYS, json!({"expect": {"uses": "text:STOP"}})).expect(1, "never uses the word STOP");
}

#[test]
fn never_forbids_a_rule() {
    solve(TWO_WAYS, json!({"expect": {"never": "rock is win"}}))
        .expect(1, "forms ROCK IS WIN at move 2 although the level forbids it");
    solve(FORD, json!({"expect": {"never": "ROCK IS WIN"}}))
        .expect(0, "proved: every win goes without ROCK IS WIN");
}

#[test]
fn a_win_must_take_one_of_the_listed_ways() {
    let [forms, breaks] = [json!({"forms": "ROCK IS WIN"}), json!({"breaks": "WALL IS STOP"})];
    solve(TWO_WAYS, json!({"expect": [forms, breaks]}))
        .expect(0, "proved: every win takes one of the 2 ways expected");
    solve(TWO_WAYS, json!({"expect": [forms]})).expect(1, "never forms ROCK IS WIN");
    solve(TWO_WAYS, json!({"expect": [forms, {"breaks": "WALL IS STOP", "moves": 30}]}))
        .expect(1, "breaks WALL IS STOP at move 2, and takes none of the 2 ways expected");
}

#[test]
fn every_format_tells_a_shortcut_as_a_story() {
    let text = level(TWO_WAYS, json!({"expect": {"breaks": "WALL IS STOP", "moves": 7}}));
    let story = "a win in 5 moves forms ROCK IS WIN at move 2, never breaks WALL IS STOP, and is shorter than the 7 expected";
    for format in ["human", "json", "github", "junit"] {
        Project::with("a.json", &text).run(&format!("solve --format {format}")).expect(1, story);
    }
}

#[test]
fn what_the_level_lacks_is_reported_where_it_stands() {
    for (key, name, message) in [
        ("uses", "rok", "`rok` to be used, but it has no such thing; did you mean `rock`?"),
        ("uses", "ROCK", "did you mean `rock`?"),
        ("uses", "PUSH", "did you mean `text:PUSH`?"),
        ("uses", "skull", "it has no such thing"),
        ("uses", "text:MELT", "it has no such thing"),
        ("never", "SKULL IS WIN", "it has no word SKULL"),
        ("forms", "SKULL IS WIN", "it has no word SKULL"),
        ("never", "ROCK IS PUSH", "it is in force from the start"),
    ] {
        let text = level(FORD, json!({"expect": [{"moves": 2}, {key: [name]}]}));
        let column = text.rfind(&format!("\"{name}\"")).unwrap() + 1;
        let found = findings(&text);
        assert!(found.len() == 1 && found[0].starts_with(&format!("1:{column} idle-expect")), "{found:?}");
        assert!(found[0].contains(message), "{found:?}");
        Project::new().pipe("solve -", &text).expect(1, message);
    }
    let made = "BABA IS YOU . / FLAG IS WIN . / ROCK IS FLAG . / baba . rock .";
    assert_eq!(findings(level(made, json!({"expect": {"uses": "flag"}}))), [""; 0]);
}

#[test]
fn all_of_a_list_of_solutions_must_win() {
    let project = Project::with("a.json", level(TWO_WAYS, json!({"solution": ["rudll", "rdrruuuu"]})));
    project.run("solve").expect(0, "wins in 5 moves (stored)");
    let broken = level(TWO_WAYS, json!({"solution": ["rudll", "rdrr", "x", "w"]}));
    project.write("a.json", &broken);
    let column = broken.find("\"rdrr\"").unwrap() + 1;
    project
        .run("check --format concise")
        .expect(1, &format!("a.json:1:{column}: error[broken-solution]: solution 2 of 3"));
    project.run("check").expect(1, "`x` at character 1 is no move");
    project.run("solve").expect(1, "fails: solution 2 of 3");
    project.run("play --stored").expect(1, "Still playing after 4 moves");
    project.write("a.json", level(TWO_WAYS, json!({"solution": ["r", "u", "d", "l", "l"]})));
    project.run("check").expect(1, "write all the moves in one string");

    let project = Project::with("a.baba", TWO_WAYS.replace(" / ", "\n"));
    let entry = |moves: &str| {
        format!(
            "[[solution]]\nfile = 'a.baba'\nmoves = ['rudll', '{moves}']\nexpect = [{{ forms = 'ROCK IS WIN' }}, {{ breaks = 'WALL IS STOP' }}]"
        )
    };
    project.write("babalint.toml", entry("rdrruuuu")).run("solve").expect(0, "one of the 2 ways");
    let converted: Value = serde_json::from_str(&project.run("convert a.baba").out).unwrap();
    assert_eq!(
        (&converted["solution"][1], &converted["expect"][1]),
        (&json!("rdrruuuu"), &json!({"breaks": ["WALL IS STOP"]}))
    );
    project.write("babalint.toml", entry("rd")).run("check").expect(1, "the config's solution 2 of 2");
    project
        .write("babalint.toml", entry("rx"))
        .run("check")
        .expect(2, "babalint.toml:3:9: `x` at character 2");
}
