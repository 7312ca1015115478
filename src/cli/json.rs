//! JSON for scripts: an array with one entry a line.

use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::{Board, Cell, Direction};
use crate::text::escape;

const BETWEEN_ENTRIES: &str = ",\n  ";

/// The pieces of an array. Each of `entries` comes from `escape::to_json` or from `joined`.
pub fn array(entries: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for entry in entries.into_iter().filter(|entry| !entry.is_empty()) {
        pieces.extend([if pieces.is_empty() { "[\n  " } else { BETWEEN_ENTRIES }.to_owned(), entry]);
    }
    pieces.push(if pieces.is_empty() { "[]\n" } else { "\n]\n" }.to_owned());
    pieces
}

/// Several entries of an array, as one text.
pub fn joined(entries: impl Iterator<Item = impl Serialize>) -> String {
    let mut text = String::new();
    for entry in entries {
        text.extend([if text.is_empty() { "" } else { BETWEEN_ENTRIES }, &escape::to_json(&entry)]);
    }
    text
}

pub fn object(kind: &str, cell: Cell, facing: Direction) -> Value {
    json!({ "kind": kind, "x": cell.x, "y": cell.y, "facing": facing.name() })
}

pub fn objects(board: &Board) -> Value {
    board.objects().map(|id| object(board.kind(id), board.cell(id), board.facing(id))).collect()
}
