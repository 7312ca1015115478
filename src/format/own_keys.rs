//! The optional keys that babalint adds to a level in any JSON format.

use super::json::layout::removal;
use super::json::{Key, Scanner, Token, Value};
use super::sink::Faults;
use super::{Fault, Mark, Notes, ParsedLevel, word_list};
use crate::engine::{Dialect, Expect, Move, Physics, parse_moves};
use crate::text::{Edit, Span, escape, limits, suggest};

pub const NAMES: [&str; 7] = ["name", "dialect", "words", "allow", "solution", "expect", "physics"];

/// Reads a member of a level if it is one of ours.
pub fn read(scanner: &mut Scanner, key: &Key, token: &Token, level: &mut ParsedLevel, faults: &mut Faults) {
    match &*key.name {
        "name" => level.notes.name = token.as_str().filter(|name| !name.is_empty()).map(str::to_owned),
        "dialect" => level.notes.dialect = dialect(token, faults),
        "words" => {
            let mut found = faults.aside();
            level.notes.words = word_list::read_list(scanner, token, &mut found);
            level.notes.is_partial |= !found.is_empty();
            faults.keep(found);
            level.map.words = Some(scanner.skip(token));
        }
        "allow" => {
            marks(scanner, key, token, &mut level.notes.marks, faults);
            level.map.allow = Some(scanner.skip(token));
        }
        "solution" => note_solution(&token.value, scanner.skip(token), level),
        "expect" => {
            let span = scanner.skip(token);
            level.notes.expect = level.notes.usable("expect", expect(span.of(scanner.text())));
            level.map.expect = Some(span);
        }
        "physics" => {
            let read = token.as_str().and_then(Physics::from_name);
            let reason = || format!(r#"it is {}, not "game", "keke" or "none""#, token.describe());
            level.notes.physics = level.notes.usable("physics", read.ok_or_else(reason));
        }
        _ => {}
    }
}

fn expect(text: &str) -> Result<Expect, String> {
    const SHAPE: &str = r#"{"forms": ["ROCK IS WIN"], "breaks": ["WALL IS STOP"], "moves": 20}"#;
    let members: serde_json::Map<_, _> =
        serde_json::from_str(text).map_err(|_| format!("it is not like {SHAPE}"))?;
    let mut expect = Expect::default();
    for (key, value) in members {
        let wrong = |wanted: &str| format!(r#"its "{}" is not {wanted}"#, escape::name(&key));
        let rules = |value| serde_json::from_value(value).map_err(|_| wrong("a list of rules"));
        match &*key {
            "forms" => expect.forms = rules(value)?,
            "breaks" => expect.breaks = rules(value)?,
            "moves" if value.is_null() => {}
            "moves" => {
                let count = value.as_f64().filter(|count| count.fract() == 0.0 && *count >= 0.0);
                expect.moves = Some(count.ok_or_else(|| wrong("a whole number"))? as usize);
            }
            _ => return Err(wrong(r#""forms", "breaks" or "moves""#)),
        }
    }
    Ok(expect)
}

pub fn note_solution(value: &Value, span: Span, level: &mut ParsedLevel) {
    let read = match value {
        Value::String(text) => solution(text),
        _ => Err(format!(r#"it is {}, not moves such as "r4u2""#, value.describe())),
    };
    level.notes.solution = level.notes.usable("solution", read);
    level.map.solution = Some(span);
}

pub fn solution(text: &str) -> Result<Vec<Move>, String> {
    let moves = parse_moves(text).map_err(|error| error.to_string())?;
    if moves.is_empty() { Err("it is empty".into()) } else { Ok(moves) }
}

/// Notes the first facing of a level that names no direction. Such an object faces right.
pub fn note_odd_facing(notes: &mut Notes, described: &str) {
    if notes.could_not_use("facing").is_none() {
        let reason = format!("{described} is not right, up, left or down, so the object faces right");
        notes.usable::<()>("facing", Err(reason));
    }
}

fn dialect(token: &Token, faults: &mut Faults) -> Option<Dialect> {
    let name = token.as_str().unwrap_or_default();
    Dialect::from_name(name).or_else(|| {
        let message = format!(r#""dialect" must be "classic" or "game", not {}"#, token.describe());
        let mut fault = Fault::shape(token.span, message);
        let meant = suggest::nearest(name, Dialect::NAMES).first().copied();
        if let Some(meant) = meant {
            let edit = Edit::replace(token.span, escape::json(meant));
            fault = fault.repaired_by(format!("Write \"{meant}\""), meant.eq_ignore_ascii_case(name), edit);
        }
        faults.push(fault);
        meant.and_then(Dialect::from_name)
    })
}

/// Reads an `allow` list, as marks on the level.
pub fn marks(scanner: &mut Scanner, key: &Key, token: &Token, marks: &mut Vec<Mark>, faults: &mut Faults) {
    let wrong = |token: &Token| {
        Fault::shape(token.span, format!(r#""allow" must be a list of lint codes, not {}"#, token.describe()))
    };
    let text = scanner.text();
    if token.value != Value::Array {
        let mut fault = wrong(token);
        if token.as_str().is_some() {
            let edit = Edit::replace(token.span, format!("[{}]", token.span.of(text)));
            fault = fault.repaired_by("Put it in a list", true, edit);
        }
        faults.push(fault);
        return;
    }
    let (mut read, mut fault) = (Vec::new(), None);
    let list = scanner.entries(token, |_, item| match item.as_str() {
        Some(code) if marks.len() + read.len() < limits::MARKS => {
            let removal = removal(text, item.span);
            read.push(Mark { code: code.to_owned(), object: None, span: item.span, removal });
        }
        None if item.value != Value::Broken && fault.is_none() => fault = Some(wrong(item)),
        _ => {}
    });
    if let ([only], None) = (&mut read[..], &fault) {
        only.removal = removal(text, Span::new(key.span.start(), list.span.end()));
    }
    marks.append(&mut read);
    faults.extend(fault);
}
