//! Walls, doors and keys that no word can name.

use serde_json::json;

use crate::support::{Client, Project, apply_edits, codes, findings, level, level_with};

const WALLED: &str = "BABA IS YOU / FLAG IS WIN / . / . / . wall / baba wall flag / .";

#[test]
fn a_forgotten_rule_is_reported_once_even_where_a_solution_walks_through() {
    let expected = "inert-object: the board has no word WALL, so no rule can ever apply to its 2 walls; add a rule such as WALL IS STOP";
    let found = findings(level_with(r#""solution": "rr""#, WALLED));
    assert!(found.len() == 1 && found[0].ends_with(expected), "{found:?}");
    assert_eq!(codes(level(&format!("{WALLED} / door key grass"))), ["inert-object"; 3]);
}

#[test]
fn any_way_to_name_the_object_spares_it() {
    for (rows, is_reported) in [
        ("WALL", false),
        ("ALL", false),
        ("NOT", false),
        ("L . A . W", false),
        ("L . A", false),
        ("W . A", true),
        ("ROCK", true),
    ] {
        let found = codes(level_with(r#""dialect": "game""#, &format!("{WALLED} / {rows}")));
        assert_eq!(found.contains(&"inert-object".into()), is_reported, "{rows}");
    }
    assert_eq!(codes(level(&format!("{WALLED} / WLAL IS STOP"))), ["unknown-word"]);
    let project = Project::with("a.json", level(WALLED));
    project.write("babalint.toml", "extend-objects = ['wall']").run("check").expect(0, "all clean");
}

#[test]
fn the_quick_fix_adds_the_rule() {
    let (project, text) = (Project::new(), level(WALLED));
    let mut client = Client::start(&project);
    client.open("a.json", &text);
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } });
    let actions =
        client.about("a.json", "codeAction", json!({ "range": range, "context": { "diagnostics": [] } }));
    assert_eq!(actions[0]["title"], "Add WALL IS STOP at (0, 3)");
    assert_eq!(codes(apply_edits(&text, &actions[0]["edit"]["changes"][client.uri("a.json")])), [""; 0]);
}
