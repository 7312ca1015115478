//! The one reader of `solution`: moves, or a list of them.

use super::UnreadKey;
use crate::engine::{Move, parse_moves};
use crate::format::ParsedLevel;
use crate::format::json::{Scanner, Token, Value};
use crate::text::{Span, limits};

/// An entry that cannot be read is noted, and the others still count.
pub fn read(value: Span, text: &str, level: &mut ParsedLevel) {
    level.notes.solutions.clear();
    level.map.listed_solutions.clear();
    each_entry(text, value, &mut |span, entry| match entry {
        Ok(moves) => {
            level.notes.solutions.push(moves);
            level.map.listed_solutions.extend((span != value).then_some(span));
        }
        Err(problem) => level.notes.note_unread(UnreadKey::value("solution", span, &problem)),
    });
    level.map.solution = Some(value);
}

/// The solutions in some JSON text, or the first reason why part of it cannot be read.
pub fn parse(json: &str) -> Result<Vec<Vec<Move>>, String> {
    let mut entries = Vec::new();
    each_entry(json, Span::new(0, json.len()), &mut |_, entry| entries.push(entry));
    entries.into_iter().collect()
}

/// Leaves out the entries that are empty.
fn each_entry(text: &str, value: Span, visit: &mut dyn FnMut(Span, Result<Vec<Move>, String>)) {
    let mut scanner = Scanner::within(text, value);
    let (root, mut entries) = (scanner.root(), Vec::new());
    if root.value != Value::Array {
        entries.push((value, moves_of(&root)));
    } else {
        let mut has_only_letters = true;
        scanner.items(&root, |scanner, item| {
            has_only_letters &= item.as_str().is_some_and(|text| text.len() == 1);
            if entries.len() <= limits::ALTERNATIVES {
                entries.push((scanner.skip(item), moves_of(item)));
            }
        });
        let has_moves = entries.iter().any(|(_, moves)| moves.is_ok());
        if entries.len() > 1 && has_only_letters || !entries.is_empty() && !has_moves {
            let problem =
                r#"it is a list, but not of solutions; write all the moves in one string, such as "r4u2""#;
            entries = vec![(value, Err(problem.into()))];
        } else if entries.len() > limits::ALTERNATIVES {
            entries = vec![(value, Err(format!("it may list at most {} solutions", limits::ALTERNATIVES)))];
        }
    }
    entries.retain(|(_, moves)| !moves.as_ref().is_ok_and(Vec::is_empty));
    entries.into_iter().for_each(|(span, moves)| visit(span, moves));
}

fn moves_of(token: &Token) -> Result<Vec<Move>, String> {
    match &token.value {
        Value::String(text) => parse_moves(text).map_err(|error| error.to_string()),
        Value::Null => Ok(Vec::new()),
        other => Err(format!(r#"it is {}, not moves such as "r4u2""#, other.describe())),
    }
}
