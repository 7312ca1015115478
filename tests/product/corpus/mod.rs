//! Tests on other people's levels, which are not part of this repository. `BABALINT_SHARED` names
//! the folder that holds `corpus/` and the recorded cases. Run them with `cargo test -- --ignored`.

mod art;
mod campaign;
mod clones;
mod export;
mod game;
mod keke;
mod proofs;
mod reach;
mod slips;
mod turns;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Project, Run};

fn shared(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("BABALINT_SHARED").expect("BABALINT_SHARED should be set"))
        .canonicalize()
        .unwrap()
        .join(path)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn run_on(arguments: &str, path: &Path) -> Run {
    Run::of(Project::new().command(arguments).arg(path), b"")
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// A file with a JSON value on each line.
fn read_lines(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The rows of a table with tabs, by the names of its columns.
fn read_table(path: &str) -> Vec<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let names = rows.next().unwrap();
    rows.map(|row| names.clone().zip(row).collect()).collect()
}

fn keke_sets() -> [PathBuf; 4] {
    ["demo", "full_biy", "test", "user_milk_biy"].map(|set| shared(&format!("corpus/keke/{set}_LEVELS.json")))
}

fn keke_entry<'a>(entries: &'a [Value], set: &str, index: &Value) -> &'a Value {
    let fits = |entry: &&Value| entry["level"] == *index && entry["path"].as_str().unwrap().ends_with(set);
    entries.iter().find(fits).unwrap_or_else(|| panic!("no entry for level {index} of {set}"))
}

/// A numbered copy of an official level for each of these files and its moves.
fn campaign_with(solutions: &[(&str, &str)]) -> Project {
    // The levels come without those that they lead to.
    let (project, mut config) = (Project::new(), String::from("[lints]\nmissing-level = \"off\"\n"));
    for (index, (file, moves)) in solutions.iter().enumerate() {
        for name in [file.to_string(), format!("{file}d")] {
            let bytes = std::fs::read(shared("corpus/campaign").join(&name)).unwrap();
            project.write(&format!("{index:03}-{name}"), bytes);
        }
        config += &format!("[[solution]]\nfile = \"{index:03}-{file}\"\nmoves = \"{moves}\"\n");
    }
    project.write("babalint.toml", config);
    project
}
