//! Tests on other people's levels, which are not part of this repository. `BABALINT_SHARED` names
//! the folder that holds `corpus/` and the recorded cases. Run them with `cargo test -- --ignored`.

mod campaign;
mod clones;
mod game;
mod keke;
mod slips;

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
