//! What `rules --possible` and `no-win` claim, beside every recorded game and known solution.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{campaign_with, keke_sets, read_json, read_lines, read_table, run_on, shared, strings};
use crate::support::{Project, sketch};

/// Plays each level's `solution` cut after every move, and holds the rules then against the claims.
fn hold_claims(levels: Vec<Value>) -> usize {
    let (whole, cut) = (Project::new(), Project::new());
    for (index, level) in levels.iter().enumerate() {
        whole.write(&format!("{index:04}.json"), with_moves(level, "").to_string());
        let moves = level["solution"].as_str().unwrap();
        for end in 1..=moves.len() {
            cut.write(&format!("{index:04}-{end:04}.json"), with_moves(level, &moves[..end]).to_string());
        }
    }
    let claims = whole.run("rules --possible --format json").json();
    let found = whole.run("check --format json").json();
    let index = |entry: &Value| entry["path"].as_str().unwrap()[..4].parse::<usize>().unwrap();
    let unwinnable: BTreeSet<_> =
        found.iter().filter(|finding| finding["code"] == "no-win").map(index).collect();
    let mut positions = 0;
    for played in cut.run("play --stored --format json").json() {
        let (claim, rules) = (&claims[index(&played)], strings(&played["rules"]));
        assert!(
            played["outcome"] != "won" || !unwinnable.contains(&index(&played)),
            "{}",
            levels[index(&played)]
        );
        if claim["possible"].is_null() || played["outcome"] == "destroyed" {
            continue;
        }
        let (possible, level) = (strings(&claim["possible"]), &levels[index(&played)]);
        assert!(
            strings(&claim["permanent"]).iter().all(|rule| rules.contains(rule)),
            "{claim} {rules:?} {level}"
        );
        // `play` also lists a rule that is spelled but cancelled, by a denial or by X IS X.
        let may_be_cancelled = |rule: &str| {
            let own = rule.split(' ').next().unwrap();
            rules.iter().any(|other| {
                other.contains("NOT") || other.contains("ALL") || *other == format!("{own} IS {own}")
            })
        };
        for rule in rules.iter().filter(|rule| rule.split(' ').count() == 3) {
            assert!(possible.contains(rule) || may_be_cancelled(rule), "{rule} {claim} {level}");
        }
        positions += 1;
    }
    positions
}

fn with_moves(level: &Value, moves: &str) -> Value {
    let mut level = level.clone();
    level["solution"] = moves.into();
    level
}

fn from_keke(ascii: &Value, moves: &Value) -> Value {
    let set = json!({ "levels": [{ "ascii": ascii }] }).to_string();
    with_moves(
        &serde_json::from_str(&Project::new().pipe("convert -", set).out).unwrap(),
        moves.as_str().unwrap(),
    )
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn no_recorded_game_does_what_is_ruled_out() {
    let game = read_lines("physics/game-cases.jsonl").into_iter().map(|case| {
        with_moves(&sketch::level(&strings(&case["rows"]).join(" / ")), case["moves"].as_str().unwrap())
    });
    let keke = read_lines("physics/keke-cases.jsonl")
        .into_iter()
        .map(|case| from_keke(&case["ascii"], &case["moves"]));
    let positions = hold_claims(game.chain(keke).collect());
    println!("reach: holds in {positions} positions of recorded games");
    assert!(positions > 10_000);
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn no_solution_does_what_is_ruled_out() {
    let official = read_table("corpus/campaign/solutions.tsv").into_iter().map(|row| {
        let native = run_on("convert", &shared("corpus/campaign").join(&row["file"])).out;
        with_moves(&serde_json::from_str(&native).unwrap(), &row["moves"])
    });
    let sets = keke_sets().map(|set| read_json(&set));
    let keke = sets.iter().flat_map(|set| set["levels"].as_array().unwrap());
    let positions = hold_claims(
        official.chain(keke.map(|level| from_keke(&level["ascii"], &level["solution"]))).collect(),
    );
    println!("reach: holds in {positions} positions of solutions");
    assert!(positions > 10_000);
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn much_of_an_official_level_is_fixed() {
    let rows = read_table("corpus/campaign/solutions.tsv");
    let simple: BTreeMap<&str, &str> = rows
        .iter()
        .filter(|row| ["1", "2"].contains(&&*row["tier"]))
        .map(|row| (&*row["file"], &*row["moves"]))
        .collect();
    let words = read_table("grammar/vocabulary.tsv");
    let roles: BTreeMap<&str, &str> = words.iter().map(|row| (&*row["word"], &*row["role"])).collect();
    let project = campaign_with(&Vec::from_iter(simple));
    let [mut rules, mut permanent, mut sentences, mut ruled_out] = [0; 4];
    for entry in project.run("rules --possible --format json").json() {
        let level: Value =
            serde_json::from_str(&project.run(&format!("convert {}", entry["path"].as_str().unwrap())).out)
                .unwrap();
        let kinds =
            level["objects"].as_array().unwrap().iter().map(|object| object["kind"].as_str().unwrap());
        let words: BTreeSet<&str> = kinds.filter_map(|kind| kind.strip_prefix("text:")).collect();
        let role = |word: &str| roles.get(word).copied().unwrap_or("noun");
        for subject in words.iter().filter(|word| role(word) == "noun") {
            for verb in words.iter().filter(|word| role(word) == "verb") {
                let fits = |word: &&&str| role(word) == "noun" || *verb == "IS" && role(word) == "property";
                for argument in words.iter().filter(fits) {
                    let rule = json!(format!("{subject} {verb} {argument}"));
                    sentences += 1;
                    ruled_out +=
                        usize::from(entry["possible"].as_array().is_some_and(|all| !all.contains(&rule)));
                }
            }
        }
        rules += strings(&entry["rules"]).len();
        permanent += strings(&entry["permanent"]).len();
    }
    println!(
        "reach: {permanent} of {rules} rules are permanent, and {ruled_out} of {sentences} sentences ruled out"
    );
    assert!(100 * permanent >= 42 * rules && 100 * ruled_out >= 51 * sentences);
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn check_fails_most_ruined_levels() {
    let cases = read_lines("physics/keke-unwinnable.jsonl");
    let set = json!({ "levels": Vec::from_iter(cases.iter().map(|case| json!({ "ascii": case["ascii"] }))) });
    let found = Project::new().pipe("check --format json -", set.to_string()).json();
    let failed: BTreeSet<_> = found
        .iter()
        .filter(|finding| finding["severity"] != "info")
        .map(|finding| finding["level"].as_u64())
        .collect();
    println!("reach: check fails {} of {} unwinnable levels", failed.len(), cases.len());
    assert!(100 * failed.len() >= 55 * cases.len());
}
