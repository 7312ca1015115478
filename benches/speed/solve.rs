//! The search, on other people's levels. `BABALINT_SHARED` names their folder, as for the tests.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::measure::{entries, time_and_peak, verdict};
use crate::{BINARY, Bench, babalint};

/// Runs the rows that the arguments name. `solve` names them all.
pub fn named_rows(bench: &Bench, arguments: &[String]) {
    let mut rows = vec![
        ("solve-1s", in_one_second as fn(&Bench, &Path)),
        ("solve-10s", in_ten_seconds),
        ("solve-shortest", shortest),
        ("solve-official", official),
        ("solve-memory", memory),
        ("solve-budget", budget),
    ];
    rows.retain(|(name, _)| arguments.iter().any(|argument| argument == name || argument == "solve"));
    match std::env::var_os("BABALINT_SHARED") {
        _ if rows.is_empty() => {}
        None => println!("`solve` is skipped: BABALINT_SHARED is not set."),
        Some(shared) => {
            println!("| `solve --fresh` | Result | Goal | Met |\n|---|--:|--:|---|");
            rows.into_iter().for_each(|(_, row)| row(bench, &Path::new(&shared).join("corpus")));
        }
    }
}

fn keke_sets(corpus: &Path) -> [PathBuf; 4] {
    ["demo", "full_biy", "test", "user_milk_biy"].map(|set| corpus.join(format!("keke/{set}_LEVELS.json")))
}

fn solve(flags: &str, paths: impl IntoIterator<Item = PathBuf>) -> Vec<Value> {
    entries(Command::new(BINARY).args(["solve", "--fresh"]).args(flags.split(' ')).args(paths))
}

fn count_row(work: &str, found: &[Value], counts: fn(&Value) -> bool, goal: usize) {
    let count = found.iter().filter(|entry| counts(entry)).count();
    println!("| {work} | {count} of {} | {goal} | {} |", found.len(), verdict(count >= goal));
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
    count_row("Keke levels solved in 1 s, on one core", &entries(&mut command), is_solved, 212);
}

fn in_ten_seconds(_: &Bench, corpus: &Path) {
    count_row("Keke levels solved in 10 s", &solve("--time 10", keke_sets(corpus)), is_solved, 218);
}

fn shortest(_: &Bench, corpus: &Path) {
    let found = solve("--shortest --time 10", keke_sets(corpus));
    count_row("Keke levels proved shortest in 10 s", &found, |entry| entry["shortest"] == true, 195);
}

fn official(_: &Bench, corpus: &Path) {
    let table = std::fs::read_to_string(corpus.join("campaign/solutions.tsv")).unwrap();
    let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let files: BTreeSet<&str> = rows.filter(|row| matches!(row[1], "1" | "2")).map(|row| row[0]).collect();
    let found = solve("--time 10", files.iter().map(|file| corpus.join("campaign").join(file)));
    count_row("official levels of tiers 1 and 2 solved in 10 s", &found, is_solved, files.len().div_ceil(2));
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
        "| peak bytes a state, on a large Keke search: {states} states in {:.1} s | {bytes:.0} | at most 64 | {} |",
        time / 1000.0,
        verdict(bytes <= 64.0)
    );
}

/// Levels that outgrow their share of the memory run again alone, on threads that have freed much.
fn budget(_: &Bench, corpus: &Path) {
    let flags = ["solve", "--fresh", "--shortest", "--memory", "48"];
    let mut command = babalint(&flags, &corpus.join("keke/full_biy_LEVELS.json"));
    let (_, peak) = time_and_peak(command.env("RAYON_NUM_THREADS", "8").stdout(Stdio::null()));
    println!(
        "| peak MiB under `--memory 48`, on eight threads | {peak:.0} | at most 48 | {} |",
        verdict(peak <= 48.0)
    );
}
