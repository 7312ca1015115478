//! Reads one entry of `objects`, and the fields that a native level is made of.

use super::edit::removal;
use super::json::{Key, PlainObject, Scanner, Token, Value, whole_number};
use super::{Damaged, Fault, ObjectSpans, ParsedLevel, own_keys};
use crate::engine::Cell;
use crate::text::{Edit, Span, escape, phrase, suggest};

const FIELDS: [&str; 3] = ["kind", "x", "y"];

/// Adds the object to the level, or else its faults and what can be made out of it. The plain
/// objects after a plain one are read with it.
/// Returns whether it has a `kind`, by which a level is told from other JSON.
#[inline]
pub fn read(scanner: &mut Scanner, open: &Token, level: &mut ParsedLevel, faults: &mut Vec<Fault>) -> bool {
    let add = |PlainObject { kind, x, y, spans }| {
        level.board.place(kind, Cell::new(x, y));
        let [whole, kind, x, y] = spans;
        level.map.objects.push(ObjectSpans { whole, kind, x, y });
    };
    scanner.plain_objects(open, add) || read_any(scanner, open, level, faults)
}

#[inline(never)]
fn read_any(scanner: &mut Scanner, open: &Token, level: &mut ParsedLevel, faults: &mut Vec<Fault>) -> bool {
    let mut spans = [None; 3];
    let (mut kind, mut x, mut y) = (None, None, None);
    let mut is_regular = true;
    let (first_mark, first_fault) = (level.notes.marks.len(), faults.len());
    let closed = scanner.members(open, |scanner, key, token| {
        let field = match (&*key.name, &token.value) {
            ("kind", Value::String(text)) => {
                kind = Some(text.clone());
                0
            }
            ("x", Value::Number(number)) => {
                x = whole_number(number);
                1
            }
            ("y", Value::Number(number)) => {
                y = whole_number(number);
                2
            }
            ("allow", _) => return own_keys::marks(scanner, key, token, &mut level.notes.marks, faults),
            (name, _) => {
                is_regular &= !FIELDS.contains(&name);
                return;
            }
        };
        is_regular &= spans[field].replace(token.span).is_none();
    });
    if let (Some(kind), Some(x), Some(y), true) = (&kind, x, y, closed.intact && is_regular) {
        let id = level.board.place(kind, Cell::new(x, y));
        let [kind, x, y] = spans.map(Option::unwrap_or_default);
        level.map.objects.push(ObjectSpans { whole: closed.span, kind, x, y });
        level.notes.marks[first_mark..].iter_mut().for_each(|mark| mark.object = Some(id));
        return true;
    }
    level.notes.marks.truncate(first_mark);
    faults.truncate(first_fault);
    let text = closed.span.of(scanner.text());
    if closed.intact {
        level.notes.damaged.push(diagnose(scanner.text(), closed.span, faults));
    } else {
        level.notes.damaged.push(salvage(text));
    }
    kind.is_some() || ["\"kind\"", "\"Kind\"", "\"KIND\""].iter().any(|key| text.contains(key))
}

/// Says what is wrong with an object whose syntax is right.
#[cold]
fn diagnose(text: &str, span: Span, faults: &mut Vec<Fault>) -> Damaged {
    let mut scanner = Scanner::within(text, span);
    let open = scanner.root();
    let mut fields = Fields::new(FIELDS);
    scanner.members(&open, |scanner, key, token| fields.note(scanner, key, token, faults));
    fields.report_missing("this object", span, faults);
    let [kind, x, y] = &fields.values;
    if let Some(token) = kind.as_ref().filter(|token| token.as_str().is_none()) {
        let message =
            format!(r#""kind" must be a string such as "baba" or "text:BABA", not {}"#, token.describe());
        faults.push(Fault::shape(token.span, message));
    }
    Damaged {
        kind: kind.as_ref().and_then(Token::as_str).map(str::to_owned),
        x: x.as_ref().and_then(|token| integer("x", token, faults)),
        y: y.as_ref().and_then(|token| integer("y", token, faults)),
    }
}

/// Picks the fields out of damaged text, so that lints know which silence it calls for.
#[cold]
pub fn salvage(text: &str) -> Damaged {
    let value = |key: &str| {
        let after = &text[text.find(key)? + key.len()..];
        let (value, _) = after.trim_start().strip_prefix(':')?.split_once([',', '}'])?;
        Some(value.trim())
    };
    let kind = value("\"kind\"").and_then(|kind| kind.strip_prefix('"')?.strip_suffix('"'));
    let number = |key| value(key).and_then(|number| number.parse().ok());
    Damaged { kind: kind.map(str::to_owned), x: number("\"x\""), y: number("\"y\"") }
}

/// A whole number, or what was clearly meant for one beside the fault.
pub fn integer(name: &str, token: &Token, faults: &mut Vec<Fault>) -> Option<i64> {
    if let Value::Number(number) = token.value
        && let Some(whole) = whole_number(number)
    {
        return Some(whole);
    }
    let mut fault =
        Fault::shape(token.span, format!("\"{name}\" must be a whole number, not {}", token.describe()));
    let meant = token.as_str().and_then(|text| text.trim().parse::<i64>().ok());
    if let Some(number) = meant {
        fault =
            fault.repaired_by(format!("Write {number}"), true, Edit::replace(token.span, number.to_string()));
    }
    faults.push(fault);
    meant
}

/// The required keys of a JSON object, with those that are repeated, missing or misspelt.
pub struct Fields<'a, const N: usize> {
    names: [&'static str; N],
    pub values: [Option<Token<'a>>; N],
    /// Other members, of which one may be a required key misspelt.
    others: Vec<(Key<'a>, Token<'a>)>,
}

impl<'a, const N: usize> Fields<'a, N> {
    pub fn new(names: [&'static str; N]) -> Self {
        Self { names, values: std::array::from_fn(|_| None), others: Vec::new() }
    }

    pub fn note(
        &mut self,
        scanner: &mut Scanner<'a>,
        key: &Key<'a>,
        token: &Token<'a>,
        faults: &mut Vec<Fault>,
    ) {
        let Some(index) = self.names.iter().position(|name| *name == key.name) else {
            if self.others.len() < 32 {
                self.others.push((key.clone(), token.clone()));
            }
            return;
        };
        let Some(first) = &self.values[index] else {
            self.values[index] = Some(token.clone());
            return;
        };
        let member = Span::new(key.span.start(), scanner.skip(token).end());
        let same = first.value == token.value && !matches!(token.value, Value::Object | Value::Array);
        let fault = Fault::shape(key.span, format!("\"{}\" is given twice; keep one", key.name));
        if faults.len() < crate::text::limits::FAULTS {
            faults.push(fault.repaired_by(
                "Remove this one",
                same,
                Edit::delete(removal(scanner.text(), member)),
            ));
        }
    }

    /// Reports the keys that never came, and takes the values of those that came misspelt.
    pub fn report_missing(&mut self, owner: &str, place: Span, faults: &mut Vec<Fault>) {
        let mut missing = Vec::new();
        for (name, value) in self.names.into_iter().zip(&mut self.values).filter(|(_, value)| value.is_none())
        {
            let exact = self.others.iter().position(|(key, _)| key.name.trim().eq_ignore_ascii_case(name));
            let near = || {
                self.others
                    .iter()
                    .position(|(key, _)| name.len() > 1 && !suggest::nearest(&key.name, [name]).is_empty())
            };
            match exact.or_else(near).map(|index| self.others.remove(index)) {
                Some((key, token)) => {
                    faults.push(misnamed(&key, name));
                    *value = Some(token);
                }
                None => missing.push(format!("\"{name}\"")),
            }
        }
        if !missing.is_empty() {
            faults.push(Fault::shape(place, format!("{owner} has no {}", phrase::list(&missing, "or"))));
        }
    }

    /// Whether a key came, in any letter case.
    pub fn has(&self, index: usize) -> bool {
        self.values[index].is_some()
            || self.others.iter().any(|(key, _)| key.name.eq_ignore_ascii_case(self.names[index]))
    }
}

pub fn misnamed(key: &Key, name: &str) -> Fault {
    let safe = key.name.trim().eq_ignore_ascii_case(name);
    let fault = Fault::shape(key.span, format!("the key \"{}\" must be \"{name}\"", escape::name(&key.name)));
    fault.repaired_by(format!("Write \"{name}\""), safe, Edit::replace(key.span, escape::json(name)))
}
