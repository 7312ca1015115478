//! What `solve --write`, `solve --accept` and `play --write` store, and what `solve --rev` searches.

use serde_json::json;

use super::{FORD, TWO_WAYS, key_of, level};
use crate::support::Project;

#[test]
fn write_stores_what_holds_wherever_the_format_has_room() {
    let project = Project::with("a.json", level(FORD, json!({})));
    project
        .write("b.baba", FORD.replace(" / ", "\n"))
        .write("c.json", level(FORD, json!({"solution": "wrrrrr"})));
    project.run("solve --write").expect(0, "Stored 2 solutions").expect(0, "an `expect` for 3 levels");
    for path in ["a.json", "c.json"] {
        assert_eq!(key_of(&project, path, "expect"), json!({"uses": ["rock", "water"], "moves": 4}));
    }
    assert_eq!(key_of(&project, "c.json", "solution"), "wrrrrr");
    assert!(project.read("babalint.toml").contains(r#"expect = { uses = ["rock", "water"], moves = 4 }"#));
    let files = || ["a.json", "c.json", "babalint.toml"].map(|path| project.read(path));
    let before = files();
    project.run("solve --write --accept").expect(0, "3 solved");
    project.run("check").expect(0, "all clean");
    assert_eq!(files(), before);
}

#[test]
fn write_tells_of_a_way_round_and_leaves_it_out() {
    let project = Project::with("a.json", level(TWO_WAYS, json!({"solution": "rdrruuuu"})));
    project
        .run("solve --write")
        .expect(0, "a way round: a win in 5 moves forms ROCK IS WIN at move 2, never breaks WALL IS STOP");
    assert_eq!(key_of(&project, "a.json", "expect"), json!({"moves": 4}));
    project.run("solve").expect(0, "proved: every win takes at least 4 moves");
}

#[test]
fn write_never_touches_an_expect_that_is_there() {
    for expect in [json!({}), json!({"moves": 9}), json!("mine"), json!({"brakes": []})] {
        let project = Project::with("a.json", level(FORD, json!({"expect": expect})));
        project.run("solve --write");
        assert_eq!(
            (key_of(&project, "a.json", "expect"), key_of(&project, "a.json", "solution")),
            (expect, json!("rrrrr"))
        );
        assert!(!project.path("babalint.toml").exists());
    }
    let project = Project::with("a.json", level(FORD, json!({"expect": "mine"})));
    project
        .write("babalint.toml", "own-keys = ['expect']\n")
        .run("solve --write")
        .expect(0, "an `expect` for 1 level in babalint.toml");
    assert_eq!(key_of(&project, "a.json", "expect"), "mine");
    project.run("solve").expect(0, "proved: every win uses the rock");
}

#[test]
fn accept_renews_both_and_keeps_what_still_holds() {
    let expect = json!({"uses": ["rock", "skull"], "never": ["ROCK IS WIN"], "moves": 9});
    let dry = format!("{FORD} / . . . . . .");
    let project = Project::with("a.json", level(&dry, json!({"solution": "drrrrru", "expect": expect})));
    project.run("solve").expect(1, "`babalint solve --accept` renews");
    project.run("solve --accept").expect(0, "1 solved");
    assert_eq!(key_of(&project, "a.json", "solution"), "rrrrr");
    assert_eq!(key_of(&project, "a.json", "expect"), json!({"never": ["ROCK IS WIN"], "moves": 4}));
    project.run("solve").expect(0, "1 solved");

    project
        .write("a.json", level(&dry, json!({"solution": ["ll", "drrrrru"]})))
        .run("solve --accept")
        .expect(0, "1 solved");
    assert_eq!(key_of(&project, "a.json", "solution"), json!(["rrrrr", "drrrrru"]));

    let ruined = level(&FORD.replace("rock", "."), json!({"solution": "rrrrr", "expect": {"moves": 4}}));
    project.write("a.json", &ruined).run("solve --accept").expect(1, "unwinnable");
    assert_eq!(project.read("a.json"), ruined);
}

#[test]
fn play_stores_given_moves_only_if_they_win() {
    let project = Project::with("a.json", level(TWO_WAYS, json!({})));
    project.run("play a.json --moves rud --write").expect(1, "Nothing was stored");
    assert_eq!(key_of(&project, "a.json", "solution"), json!(null));
    assert_eq!(project.run("play a.json --moves rudl2uu --write --format json").json()[0]["outcome"], "won");
    assert_eq!(key_of(&project, "a.json", "solution"), "rudll");
    project.write("a.json", level(TWO_WAYS, json!({"solution": ["rudll", "wrudll"]})));
    project.run("play a.json --moves rdrru4 --write").expect(0, "Stored them in a.json");
    assert_eq!(key_of(&project, "a.json", "solution"), json!(["rudll", "wrudll", "rdrruuuu"]));
    project.pipe("play - --moves r --write", "").expect(2, "needs a file");
    project.write("a.json", level(TWO_WAYS, json!({"soluton": "r"})));
    assert_eq!(project.run("play a.json --moves rud --write").err.matches("unread-key").count(), 1);
}

#[test]
fn rev_searches_only_what_has_changed() {
    let leaky = level(TWO_WAYS, json!({"solution": "rdrruuuu", "expect": {"breaks": "WALL IS STOP"}}));
    let project = Project::with("a.json", &leaky);
    project.write("b.json", level(FORD, json!({}))).git("init -q").git("add .").git("commit -qm levels");
    project.write("a.json", leaky.replace(',', ",\n"));
    let run = project.run("solve --rev HEAD --strict --format json");
    assert!(run.code == 0 && run.json().iter().all(|entry| entry["states"] == 0), "{run:?}");
    project.run("solve --rev HEAD").expect(0, "2 unchanged and not searched");
    project.write("c.json", &leaky).run("solve --rev HEAD").expect(1, "shortcut   c.json");
    project.write("c.json", level(FORD, json!({"solution": "r"}))).git("add .").git("commit -qm more");
    project.run("solve --rev HEAD").expect(1, "broken     c.json");
    project
        .write("a.json", leaky.replace("\"breaks\"", "\"moves\":2,\"breaks\""))
        .run("solve --rev HEAD a.json")
        .expect(1, "shortcut");
    project.run("solve --rev HEAD~1..HEAD").expect(2, "takes one revision");
    project.run("solve --rev nowhere").expect(2, "nowhere");
}
