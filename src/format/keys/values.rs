//! The values of `solution` and `expect` as they are written. A list of one is written as that one.

use serde_json::{Value, json};

use crate::engine::{Expect, Move};
use crate::text::escape;

/// How a format spells a solution.
pub type MoveWriter = fn(&[Move]) -> String;

pub fn solutions(solutions: &[Vec<Move>], write: MoveWriter) -> Value {
    one_or_many(solutions.iter().map(|moves| json!(write(moves))).collect())
}

pub fn expect(tables: &[Expect]) -> Value {
    one_or_many(tables.iter().map(|table| json!(table)).collect())
}

fn one_or_many(mut values: Vec<Value>) -> Value {
    if values.len() == 1 { values.remove(0) } else { values.into() }
}

/// JSON on one line, with or without a space after each comma and colon.
pub fn inline(value: &Value, is_spaced: bool) -> String {
    let (comma, colon) = if is_spaced { (", ", ": ") } else { (",", ":") };
    match value {
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(|item| inline(item, is_spaced))).join(comma))
        }
        Value::Object(members) => {
            let member = |(key, value): (&String, _)| {
                format!("{}{colon}{}", escape::json(key), inline(value, is_spaced))
            };
            format!("{{{}}}", Vec::from_iter(members.iter().map(member)).join(comma))
        }
        plain => escape::to_json(plain),
    }
}
