//! Games that were recorded in the two engines, and people's solutions.

use serde_json::{Value, json};

use super::{campaign_with, keke_entry, keke_sets, read_json, read_lines, read_table, shared, strings};
use crate::support::{Project, Run, sketch};

fn recorded_end(case: &Value) -> String {
    sketch::of(&sketch::level(&strings(&case["end"]).join(" / ")))
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_game_of_the_games_scripts_ends_as_recorded() {
    let cases = read_lines("physics/game-cases.jsonl");
    let entries = sketch::replay_all(cases.iter().map(|case| {
        let mut level = sketch::level(&strings(&case["rows"]).join(" / "));
        level["solution"] = case["moves"].clone();
        level
    }));
    assert_eq!(entries.len(), 1513);
    for (entry, case) in entries.iter().zip(&cases) {
        assert_eq!(
            (sketch::of(entry), &entry["outcome"], &entry["at"]),
            (recorded_end(case), &case["outcome"], &case["at"]),
            "{}",
            case["id"]
        );
    }
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_game_of_kekes_engine_ends_as_recorded() {
    let cases = read_lines("physics/keke-cases.jsonl");
    let levels = cases.iter().map(|case| json!({ "ascii": case["ascii"], "solution": case["moves"] }));
    let set = json!({ "levels": Vec::from_iter(levels) }).to_string();
    let mut entries = Project::new().pipe("play --stored --format json -", set).json();
    assert_eq!(entries.len(), 600);
    for (entry, case) in entries.iter_mut().zip(&cases) {
        // The records have no facings, and do not tell `stuck` from `playing`.
        for object in entry["objects"].as_array_mut().unwrap() {
            object["facing"] = "right".into();
        }
        let outcome = entry["outcome"].as_str().unwrap().replace("stuck", "playing");
        assert_eq!(
            (sketch::of(entry), &json!(outcome), &entry["at"]),
            (recorded_end(case), &case["outcome"], &case["at"]),
            "{}",
            case["id"]
        );
    }
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn kekes_stored_solutions_win_where_they_should() {
    let entries =
        Run::of(Project::new().command("play --stored --format json").args(keke_sets()), b"").json();
    let (records, mut wins) = (read_json(&shared("physics/keke-replays.json")), 0);
    for record in records.as_array().unwrap() {
        let entry = keke_entry(&entries, record["set"].as_str().unwrap(), &record["index"]);
        assert_eq!(record["wins_as_described"], entry["outcome"] == "won", "{record}");
        if entry["outcome"] == "won" {
            assert_eq!(entry["at"], record["at"], "{record}");
            wins += 1;
        }
    }
    assert_eq!((entries.len(), wins), (218, 210));
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_solution_of_the_campaign_ends_as_recorded() {
    let rows = read_table("corpus/campaign/solutions.tsv");
    let copies: Vec<_> = rows.iter().map(|row| (&*row["file"], &*row["moves"])).collect();
    let entries = campaign_with(&copies).run("play --stored --format json").json();
    assert_eq!(entries.len(), 184);
    for (entry, row) in entries.iter().zip(&rows) {
        assert_eq!(
            json!([entry["outcome"], entry["at"].to_string()]),
            json!([row["outcome"], row["at"]]),
            "{}",
            row["file"]
        );
    }
}
