//! The keys that say how a level is played, and how `convert` carries them.

use serde_json::{Value, json};

use crate::support::game_file::{board_file, zlib};
use crate::support::{CLEAN, Project, clean_with, codes, level_with};

fn converted(project: &Project, arguments: &str) -> Value {
    serde_json::from_str(&project.run(&format!("convert {arguments}")).out).unwrap()
}

fn with_facing(level: &str, facing: &str) -> String {
    level.replacen("\"y\": 0}", &format!("\"y\": 0, \"facing\": {facing}}}"), 1)
}

#[test]
fn convert_carries_facings_solutions_expectations_and_physics() {
    let expect = json!({ "forms": ["FLAG IS WIN"], "moves": 2 });
    let keys = format!(r#""solution": "R2 u-s", "physics": "none", "expect": {expect}"#);
    let native =
        converted(&Project::with("a.json", with_facing(&level_with(&keys, CLEAN), "\"Left\"")), "a.json");
    assert_eq!([&native["solution"], &native["physics"]], ["rruw", "none"]);
    assert_eq!(native["expect"], expect);
    assert_eq!(
        [&native["objects"][0]["facing"], &native["objects"][1]["facing"]],
        [&json!("left"), &Value::Null]
    );
}

#[test]
fn the_schema_takes_what_check_can_read() {
    let schema: Value = serde_json::from_str(&Project::new().run("schema level").out).unwrap();
    for (keys, is_read) in [
        (r#""solution": null, "expect": {"moves": 2}"#, true),
        (r#""solution": 3"#, false),
        (r#""expect": {"moves": "few"}"#, false),
        (r#""physics": "newton""#, false),
    ] {
        let text = level_with(keys, CLEAN);
        assert_eq!(codes(&text).is_empty(), is_read, "{keys}");
        assert_eq!(jsonschema::is_valid(&schema, &serde_json::from_str(&text).unwrap()), is_read, "{keys}");
    }
}

#[test]
fn a_keke_level_keeps_its_physics_and_the_meaning_of_kill() {
    let set = r#"{"levels": [{"ascii": "_____\n_B12_\n_G14_\n_b.f_\n_F13_\n_____", "solution": "RR"}]}"#;
    let native = converted(&Project::with("set.json", set), "set.json");
    assert_eq!([&native["physics"], &native["solution"]], ["keke", "rr"]);
    let kill = json!({ "name": "KILL", "role": "property", "means": "DEFEAT" });
    assert!(native["words"].as_array().unwrap().contains(&kill), "{native}");
}

#[test]
fn the_games_facings_are_read_as_far_as_the_file_has_them() {
    let tiles: [u16; 18] = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0];
    let mut file = board_file(6, 3, &[zlib(&tiles.map(u16::to_le_bytes).concat())]);
    let facings = zlib(&[0, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
    file.truncate(file.len() - b"\x03\0\0\0odd".len());
    file.extend((facings.len() as u32).to_le_bytes().into_iter().chain(facings));
    let project = Project::with("a.l", file);
    project.write("a.ld", "[general]\nlevels=1\n[levels]\n0X=1\n0Y=1\n0file=a\n");
    let objects = converted(&project, "a.l")["objects"].take();
    let facings: Vec<_> =
        objects.as_array().unwrap().iter().map(|object| object["facing"].as_str()).collect();
    assert_eq!(facings, [Some("up"), Some("left"), Some("down"), None]);
}

#[test]
fn a_word_acts_as_the_one_that_it_means() {
    let project = Project::with("a.json", level_with("\"name\": \"a\"", &CLEAN.replace("YOU", "ME")));
    let config = |means: &str| format!("extend-words = [{{ name = \"ME\", role = \"property\"{means} }}]");
    assert_eq!(project.write("babalint.toml", config("")).codes(""), ["no-you"]);
    assert_eq!(project.write("babalint.toml", config(", means = \"YOU\"")).codes(""), [""; 0]);
    assert_eq!(codes(project.run("convert a.json").out), [""; 0]);

    project.write("babalint.toml", config(", means = \"YUO\"")).write("a.json", clean_with("."));
    project
        .run("check")
        .expect(2, "babalint.toml:1:17: `YUO` is not a built-in word, nor \"nothing\"; did you mean `YOU`?");
    project
        .write("babalint.toml", config(", means = \"ROCK\""))
        .run("check")
        .expect(2, "whose role is \"noun\"");
}
