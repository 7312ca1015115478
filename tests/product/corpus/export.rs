//! Published levels, converted to JSON and exported again.

use serde_json::{Value, json};

use super::{read_table, run_on, shared};
use crate::support::Project;

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_level_comes_back_with_its_board_its_rules_and_its_wins() {
    let project = Project::new();
    let folders = ["corpus/campaign", "corpus/game"].map(|folder| std::fs::read_dir(shared(folder)).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut stems = Vec::new();
    for path in paths.filter(|path| path.extension().unwrap() == "l") {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        project.write(&format!("json/{stem}.json"), run_on("convert", &path).out);
        stems.push(stem);
    }
    assert_eq!(stems.len(), 216);
    let run = project.run("export --to game --out game json");
    assert!(run.code == 0 && !run.err.contains(" read"), "{}", run.err);

    let board = |text: &str| {
        let level: Value = serde_json::from_str(text).unwrap();
        let objects = level["objects"].as_array().unwrap().iter();
        let placed =
            objects.map(|object| json!([object["kind"], object["x"], object["y"], object["facing"]]));
        json!([level["width"], level["height"], Value::from_iter(placed)])
    };
    for stem in &stems {
        let back = run_on("convert", &project.path(&format!("game/{stem}.l"))).out;
        assert_eq!(board(&back), board(&project.read(&format!("json/{stem}.json"))), "{stem}");
    }
    let [before, after] = ["json", "game"].map(|folder| {
        let entries = project.run(&format!("rules --format json {folder}")).json();
        Vec::from_iter(entries.iter().map(|entry| json!([entry["rules"], entry["cancelled"]])))
    });
    assert!(before.len() == stems.len() && before == after);

    let solutions = read_table("corpus/campaign/solutions.tsv");
    for row in &solutions {
        let run = project.run(&format!("play game/{} --moves {}", row["file"], row["moves"]));
        assert_eq!(run.code, 0, "{}: {}", row["file"], run.out);
    }
    println!("export: {} levels come back, and {} solutions still win", stems.len(), solutions.len());
}
