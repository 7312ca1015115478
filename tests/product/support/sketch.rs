//! Boards in play, in the notation of `.baba` files. ` / ` ends a row.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Project;

const FACINGS: [(&str, &str); 4] = [("right", ""), ("down", ":v"), ("left", ":<"), ("up", ":^")];

/// A native level in the `game` dialect, to which a test adds its keys.
pub fn level(sketch: &str) -> Value {
    let rows: Vec<Vec<&str>> = sketch.split('/').map(|row| row.split_whitespace().collect()).collect();
    let mut objects = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, tile) in row.iter().enumerate() {
            for thing in tile.split('+').filter(|&thing| thing != ".") {
                let (name, mark) = thing.split_at(thing.find(':').unwrap_or(thing.len()));
                let facing =
                    FACINGS.iter().find(|facing| facing.1 == mark).map_or("right", |facing| facing.0);
                let prefix = if name.starts_with(char::is_lowercase) { "" } else { "text:" };
                objects.push(json!({ "kind": format!("{prefix}{name}"), "x": x, "y": y, "facing": facing }));
            }
        }
    }
    let width = rows.iter().map(Vec::len).max();
    json!({ "dialect": "game", "width": width, "height": rows.len(), "objects": objects })
}

/// The `objects` of a level or of a replay, with stacks sorted and no empty tile at the end of a row.
pub fn of(holder: &Value) -> String {
    let mut tiles: BTreeMap<(usize, usize), Vec<String>> = BTreeMap::new();
    for object in holder["objects"].as_array().unwrap() {
        let [y, x] = ["y", "x"].map(|key| object[key].as_u64().unwrap() as usize);
        let mark = FACINGS.iter().find(|facing| object["facing"] == facing.0).unwrap().1;
        let name = object["kind"].as_str().unwrap().trim_start_matches("text:");
        tiles.entry((y, x)).or_default().push(format!("{name}{mark}"));
    }
    let mut rows: Vec<Vec<String>> = Vec::new();
    for ((y, x), mut stack) in tiles {
        stack.sort();
        rows.resize(y + 1, Vec::new());
        rows[y].resize(x, ".".into());
        rows[y].push(stack.join("+"));
    }
    rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

/// Plays each level's `solution`, all in one run, and gives the entries in the same order.
pub fn replay_all(levels: impl Iterator<Item = Value>) -> Vec<Value> {
    let project = Project::new();
    let written = levels.enumerate().map(|(index, level)| {
        project.write(&format!("{index:05}.json"), level.to_string());
    });
    let count = written.count();
    let run = project.run("play --stored --format json");
    assert_eq!((run.json().len(), &*run.err), (count, ""));
    run.json()
}
