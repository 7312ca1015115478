//! The one reader of `expect`, for levels and configs. A new key is one arm of `read_member`.

use serde_json::Value as Json;

use super::UnreadKey;
use crate::engine::Expect;
use crate::format::ParsedLevel;
use crate::format::json::{Key, Scanner, Token, Value};
use crate::format::source_map::ExpectedName;
use crate::text::{Edit, Span, escape, limits, phrase, suggest};

const KEYS: [&str; 5] = ["forms", "breaks", "uses", "never", "moves"];
const EXAMPLE: &str = r#"{"forms": ["ROCK IS WIN"], "breaks": ["WALL IS STOP"], "moves": 20}"#;

enum MemberError {
    UnknownKey,
    /// What the value should have been.
    NotA(&'static str),
    TooLong,
}

fn read_member(expect: &mut Expect, key: &str, value: &Json) -> Result<(), MemberError> {
    let list = |held: &[String], wanted| {
        let rules = one_or_many(value).iter().map(|rule| rule.as_str().map(str::to_owned));
        if held.len() + rules.len() > limits::EXPECTED_RULES {
            return Err(MemberError::TooLong);
        }
        rules.collect::<Option<Vec<_>>>().ok_or(MemberError::NotA(wanted))
    };
    let rules = |held| list(held, "a rule or a list of rules");
    match key {
        "forms" => expect.forms.extend(rules(&expect.forms)?),
        "breaks" => expect.breaks.extend(rules(&expect.breaks)?),
        "uses" => expect.uses.extend(list(&expect.uses, "a kind or a list of kinds")?),
        "never" => expect.never.extend(rules(&expect.never)?),
        "moves" if value.is_null() => {}
        "moves" => {
            let count = value.as_f64().filter(|count| count.fract() == 0.0 && *count >= 0.0);
            let count = count.ok_or(MemberError::NotA("a whole number, 0 or more"))?;
            expect.moves = expect.moves.max(Some(count as usize));
        }
        _ => return Err(MemberError::UnknownKey),
    }
    Ok(())
}

fn one_or_many(value: &Json) -> &[Json] {
    match value {
        Json::Null => &[],
        Json::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

impl MemberError {
    fn message(&self, key: &str) -> String {
        let key = escape::name(key);
        match self {
            Self::UnknownKey => format!("unknown key \"{key}\""),
            Self::NotA(wanted) => format!("\"{key}\" must be {wanted}"),
            Self::TooLong => format!(
                "\"{key}\" may list at most {} {}",
                limits::EXPECTED_RULES,
                if key == "uses" { "kinds" } else { "rules" }
            ),
        }
    }
}

fn known_keys() -> String {
    format!("; expected {}", phrase::list(&KEYS.map(|key| format!("\"{key}\"")), "or"))
}

/// Reads the `expect` of a config's `[[solution]]`, where any mistake is an error.
pub fn from_config(value: &Json) -> Result<Vec<Expect>, String> {
    match one_or_many(value) {
        tables if tables.len() > limits::ALTERNATIVES => Err(too_many_tables()),
        tables => tables.iter().map(table_from_config).collect(),
    }
}

fn too_many_tables() -> String {
    format!("it may list at most {} ways to win", limits::ALTERNATIVES)
}

fn table_from_config(value: &Json) -> Result<Expect, String> {
    let mut expect = Expect::default();
    let members =
        value.as_object().ok_or(r#"`expect` must be a table such as { breaks = ["WALL IS STOP"] }"#)?;
    for (key, value) in members {
        read_member(&mut expect, key, value).map_err(|error| match error {
            MemberError::UnknownKey => {
                error.message(key) + &suggest::did_you_mean(key, KEYS).unwrap_or_else(known_keys)
            }
            MemberError::NotA(_) | MemberError::TooLong => error.message(key),
        })?;
    }
    Ok(expect)
}

/// Reads the `expect` of a level. A member that cannot be read is noted, and the others still count.
pub(super) fn read(scanner: &mut Scanner, open: &Token, level: &mut ParsedLevel) {
    level.notes.expect.clear();
    level.map.expected.clear();
    let mut count = 0;
    let span = match open.value {
        Value::Null => open.span,
        Value::Array => {
            let table = |scanner: &mut Scanner, item: &Token| {
                count += 1;
                if count <= limits::ALTERNATIVES {
                    read_table(scanner, item, level);
                }
            };
            scanner.items(open, table).span
        }
        _ => read_table(scanner, open, level),
    };
    if count > limits::ALTERNATIVES {
        level.notes.note_unread(UnreadKey::value("expect", span, &too_many_tables()));
    }
    // Without one of its ways, a list would call a win a shortcut that the author meant.
    if count > level.notes.expect.len() {
        level.notes.expect.clear();
    }
    level.map.expect = Some(span);
}

fn read_table(scanner: &mut Scanner, open: &Token, level: &mut ParsedLevel) -> Span {
    if open.value != Value::Object {
        let span = scanner.skip(open);
        let problem = format!("it is {}, not an object such as {EXAMPLE}", open.describe());
        level.notes.note_unread(UnreadKey::value("expect", span, &problem));
        return span;
    }
    let mut expect = Expect::default();
    let members =
        scanner.members(open, |scanner, key, token| read_in_level(scanner, key, token, &mut expect, level));
    level.notes.expect.push(expect);
    members.span
}

fn read_in_level(
    scanner: &mut Scanner,
    key: &Key,
    token: &Token,
    expect: &mut Expect,
    level: &mut ParsedLevel,
) {
    let table = level.notes.expect.len();
    let mut note = |name: &Token| {
        let named = |text: &str| ExpectedName {
            table,
            key: key.name.to_string(),
            text: text.into(),
            span: name.span,
        };
        level.map.expected.extend(name.as_str().map(named));
    };
    note(token);
    let span = match token.value {
        Value::Array => scanner.items(token, |_, item| note(item)).span,
        _ => scanner.skip(token),
    };
    // The scanner has reported whatever is not JSON.
    let Ok(value) = serde_json::from_str(span.of(scanner.text())) else { return };
    let Err(error) = read_member(expect, &key.name, &value) else { return };
    let unread = match error {
        MemberError::NotA(_) | MemberError::TooLong => {
            UnreadKey::value("expect", span, &error.message(&key.name))
        }
        MemberError::UnknownKey => {
            let rename = |meant: &str| Some(Edit::replace(key.span, escape::json(meant)));
            let mut unread = UnreadKey::value("expect", key.span, &error.message(&key.name))
                .suggesting(&key.name, KEYS, rename);
            unread.message.extend(unread.repair.is_none().then(known_keys));
            UnreadKey { written: key.name.to_string(), ..unread }
        }
    };
    level.notes.note_unread(unread);
}

/// The tables in some JSON text. None if any part of it cannot be read.
pub(super) fn parse(text: &str) -> Option<Vec<Expect>> {
    from_config(&serde_json::from_str(text).ok()?).ok()
}
