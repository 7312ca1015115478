//! babalint as a playtester: `expect`, the guard that `solve --write` sets, `review`, and games that are lost.

mod edits;
mod expect;
mod guard;
mod review;
mod stuck;

use serde_json::Value;

use crate::support::{Project, sketch};

/// Won by pushing WALL IS STOP apart, or by pushing WIN after ROCK IS. The first also lets WALL IS WIN form.
const TWO_WAYS: &str = "BABA IS YOU wall . / FLAG IS WIN wall flag / ROCK IS . wall . / \
    . . WIN wall . / rock baba . wall . / WALL IS STOP wall . / wall wall . wall .";
/// Won only by pushing the rock into the water.
const FORD: &str = "BABA IS YOU WALL IS STOP / FLAG IS WIN ROCK IS PUSH / WATER IS SINK wall wall wall / \
    baba . rock water . flag";

/// A native level with further keys.
fn level(board: &str, keys: Value) -> String {
    let mut level = sketch::level(board);
    level.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    level.to_string()
}

fn key_of(project: &Project, path: &str, key: &str) -> Value {
    serde_json::from_str::<Value>(&project.read(path)).unwrap()[key].clone()
}
