//! After one `solve --write`, harmful edits fail and harmless ones pass. `docs/accuracy.md` has the rate.

use serde_json::{Value, json};

use crate::support::{Project, sketch};

const PUZZLES: [(&str, &str); 6] = [
    ("alchemy", include_str!("puzzles/alchemy.baba")),
    ("door", include_str!("puzzles/door.baba")),
    ("long-way", include_str!("puzzles/long-way.baba")),
    ("stand-in", include_str!("puzzles/stand-in.baba")),
    ("thaw", include_str!("puzzles/thaw.baba")),
    ("waters", include_str!("puzzles/waters.baba")),
];

/// `-x,y` empties a tile, and `kind@x,y` adds a thing.
const HARMFUL: [(&str, &str); 20] = [
    ("alchemy", "flag@7,5"),
    ("alchemy", "-0,6"),
    ("alchemy", "-6,2 text:ROCK@2,4"),
    ("door", "-6,2"),
    ("door", "-6,3"),
    ("door", "flag@0,5"),
    ("door", "-4,4 key@0,6"),
    ("long-way", "text:STAR@21,13 star@1,6"),
    ("long-way", "-10,9"),
    ("long-way", "-17,8"),
    ("long-way", "-6,3"),
    ("stand-in", "-5,5"),
    ("stand-in", "-7,0"),
    ("stand-in", "-7,6 flag@4,6"),
    ("thaw", "-6,5 -7,5"),
    ("thaw", "-4,0"),
    ("thaw", "hedge@4,4"),
    ("waters", "-7,2"),
    ("waters", "-3,5"),
    ("waters", "-5,6"),
];
const HARMLESS: [(&str, &str); 8] = [
    ("alchemy", "-7,1 grass@4,1"),
    ("door", "-0,6 grass@2,6 grass@5,1"),
    ("door", "flower@7,3 -8,1"),
    ("long-way", "-1,8 grass@8,12 tile@3,6"),
    ("long-way", "wall@0,13"),
    ("stand-in", "-6,3 grass@0,2"),
    ("thaw", "-8,5 flower@8,0"),
    ("waters", "wall@8,6"),
];

fn edited(level: &str, edit: &str) -> String {
    let mut level: Value = serde_json::from_str(level).unwrap();
    let objects = level["objects"].as_array_mut().unwrap();
    for step in edit.split(' ') {
        let (kind, cell) = step.split_once(if step.starts_with('-') { '-' } else { '@' }).unwrap();
        let [x, y] =
            <[&str; 2]>::from(cell.split_once(',').unwrap()).map(|number| number.parse::<i64>().unwrap());
        let count = objects.len();
        match kind {
            "" => objects.retain(|object| object["x"] != x || object["y"] != y),
            _ => objects.push(json!({"kind": kind, "x": x, "y": y})),
        }
        assert_ne!(objects.len(), count, "{step} changes nothing");
    }
    level.to_string()
}

#[test]
fn harmful_edits_fail_and_harmless_ones_pass() {
    let guarded = Project::new();
    for (name, board) in PUZZLES {
        guarded.write(&format!("{name}.json"), sketch::level(&board.trim().replace('\n', " / ")).to_string());
    }
    guarded
        .run("solve --write --states 20000")
        .expect(0, "Stored 6 solutions")
        .expect(0, "an `expect` for 6 levels");
    let passes = |&(name, edit): &(&str, &str)| {
        let project = Project::with("a.json", edited(&guarded.read(&format!("{name}.json")), edit));
        project.run("check").code == 0 && project.run("solve --states 6000").code == 0
    };
    let missed = Vec::from_iter(HARMFUL.iter().filter(|edit| passes(edit)));
    let refused = Vec::from_iter(HARMLESS.iter().filter(|edit| !passes(edit)));
    println!("{} of {} harmful edits fail; missed {missed:?}", HARMFUL.len() - missed.len(), HARMFUL.len());
    assert!(missed.len() <= 2 && refused.is_empty(), "missed {missed:?}, refused {refused:?}");
}
