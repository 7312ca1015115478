//! The search, on other people's levels. `BABALINT_SHARED` names their folder, as for the tests.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::measure::{entries, median, time_and_peak};
use crate::{BINARY, Bench, babalint};

/// Runs the rows that the arguments name. `solve` names them all.
pub fn named_rows(bench: &Bench, arguments: &[String]) {
    let mut rows = vec![
        ("solve-1s", in_one_second as fn(&Bench, &Path)),
        ("solve-10s", in_ten_seconds),
        ("solve-shortest", shortest),
        ("solve-official-1s", official_in_one_second),
        ("solve-official", simple_official),
        ("solve-all-tiers", all_official),
        ("solve-memory", memory),
        ("solve-budget", budget),
    ];
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name || argument == "solve");
    // The run on all tiers prints the rows of the first two as well.
    rows.retain(|&(name, _)| is_named(name) && !(name == "solve-official" && is_named("solve-all-tiers")));
    match std::env::var_os("BABALINT_SHARED") {
        _ if rows.is_empty() => {}
        None => println!("`solve` is skipped: BABALINT_SHARED is not set."),
        Some(shared) => {
            println!("| `solve --fresh` | Result |\n|---|--:|");
            rows.into_iter().for_each(|(_, row)| row(bench, &Path::new(&shared).join("corpus")));
        }
    }
}

fn keke_sets(corpus: &Path) -> [PathBuf; 4] {
    ["demo", "full_biy", "test", "user_milk_biy"].map(|set| corpus.join(format!("keke/{set}_LEVELS.json")))
}

/// Two levels at a time.
fn solve(flags: &str, paths: impl IntoIterator<Item = PathBuf>) -> Vec<Value> {
    entries(
        Command::new(BINARY)
            .env("RAYON_NUM_THREADS", "2")
            .args(["solve", "--fresh"])
            .args(flags.split(' '))
            .args(paths),
    )
}

fn count_row(work: &str, found: &[Value], counts: fn(&Value) -> bool) {
    let count = found.iter().filter(|entry| counts(entry)).count();
    println!("| {work} | {count} of {} |", found.len());
}

fn is_solved(entry: &Value) -> bool {
    entry["status"] == "solved"
}

fn in_one_second(_: &Bench, corpus: &Path) {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let first_core = cores.trim().split([',', '-']).next().unwrap();
    let mut command = Command::new("taskset");
    command.args(["-c", first_core, BINARY, "solve", "--fresh", "--time", "1"]).args(keke_sets(corpus));
    count_row("Keke levels solved in 1 s, on one core", &entries(&mut command), is_solved);
}

fn in_ten_seconds(_: &Bench, corpus: &Path) {
    count_row("Keke levels solved in 10 s", &solve("--time 10", keke_sets(corpus)), is_solved);
}

fn shortest(_: &Bench, corpus: &Path) {
    let found = solve("--shortest --time 10", keke_sets(corpus));
    count_row("Keke levels proved shortest in 10 s", &found, |entry| entry["shortest"] == true);
}

/// By file: its tier, and the fewest moves in which a player has won it.
type Campaign = BTreeMap<String, (usize, Option<usize>)>;

fn campaign(corpus: &Path) -> Campaign {
    let mut levels = Campaign::new();
    for line in std::fs::read_to_string(corpus.join("campaign/solutions.tsv")).unwrap().lines().skip(1) {
        let row: Vec<&str> = line.split('\t').collect();
        let (_, best) = levels.entry(row[0].to_owned()).or_insert((row[1].parse().unwrap(), None));
        *best = best.iter().copied().chain((row[2] == "won").then(|| row[3].parse().unwrap())).min();
    }
    levels
}

/// Each entry gets the keys `tier` and `best`.
fn solve_official(corpus: &Path, last_tier: usize, flags: &str) -> Vec<Value> {
    let levels = campaign(corpus);
    let files = levels.iter().filter(|(_, (tier, _))| *tier <= last_tier);
    let mut found = solve(flags, files.map(|(file, _)| corpus.join("campaign").join(file)));
    for entry in &mut found {
        let (tier, best) = levels[entry["path"].as_str().unwrap().rsplit('/').next().unwrap()];
        (entry["tier"], entry["best"]) = (json!(tier), json!(best));
    }
    found
}

fn official_in_one_second(_: &Bench, corpus: &Path) {
    count_row(
        "official levels of tiers 1 and 2 solved in 1 s",
        &solve_official(corpus, 2, "--time 1"),
        is_solved,
    );
}

fn simple_official(_: &Bench, corpus: &Path) {
    simple_rows(&solve_official(corpus, 2, "--time 10"));
}

fn all_official(_: &Bench, corpus: &Path) {
    let found = solve_official(corpus, usize::MAX, "--time 10");
    simple_rows(&Vec::from_iter(found.iter().filter(|entry| entry["tier"].as_u64() <= Some(2)).cloned()));
    count_row("official levels of all tiers solved in 10 s", &found, is_solved);
    length_row("all tiers", &found);
}

fn simple_rows(found: &[Value]) {
    count_row("official levels of tiers 1 and 2 solved in 10 s", found, is_solved);
    length_row("tiers 1 and 2", found);
}

fn length_row(levels: &str, found: &[Value]) {
    let ratio = |entry: &Value| Some(entry["moves"].as_str()?.len() as f64 / entry["best"].as_f64()?);
    let ratio = median(found.iter().filter_map(ratio).collect());
    println!("| median length of a win against the best known, {levels} | {ratio:.2} |",);
}

/// A short run finds the level with the longest win that is not proved shortest, and that one then runs alone.
fn memory(bench: &Bench, corpus: &Path) {
    let read = |path: &Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let found = solve("--shortest --time 0.5", keke_sets(corpus));
    let length = |entry: &&Value| entry["moves"].as_str().map(str::len);
    let largest = found.iter().filter(|entry| entry["shortest"] == false).max_by_key(length).unwrap();
    let set = read(largest["path"].as_str().unwrap().as_ref());
    let (path, output) = (bench.path("largest.json"), bench.path("largest.out"));
    let level = &set["levels"][largest["level"].as_u64().unwrap() as usize];
    std::fs::write(&path, json!({ "levels": [level] }).to_string()).unwrap();

    let mut command = babalint(&["solve", "--fresh", "--shortest", "--format", "json"], &path);
    let (time, peak) = time_and_peak(command.stdout(File::create(&output).unwrap()));
    let states = read(&output)[0]["states"].as_f64().unwrap();
    let bytes = peak * 1024.0 * 1024.0 / states;
    println!(
        "| peak bytes a state, on a large Keke search: {states} states in {:.1} s | {bytes:.0} |",
        time / 1000.0,
    );
}

/// Levels that outgrow their share of the memory run again alone, on threads that have freed much.
fn budget(_: &Bench, corpus: &Path) {
    let flags = ["solve", "--fresh", "--shortest", "--memory", "48"];
    let mut command = babalint(&flags, &corpus.join("keke/full_biy_LEVELS.json"));
    let (_, peak) = time_and_peak(command.env("RAYON_NUM_THREADS", "8").stdout(Stdio::null()));
    println!("| peak MiB under `--memory 48`, on eight threads | {peak:.0} |",);
}
