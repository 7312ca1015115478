//! Reads one entry of `objects`.

use super::reuse::Unchanged;
use crate::engine::{Cell, Direction};
use crate::format::json::{Fields, PlainObject, Scanner, Token, Value, integer, plain_object, whole_number};
use crate::format::sink::Faults;
use crate::format::{Damaged, Mark, ObjectSpans, ParsedLevel, keys};
use crate::text::{Edit, Span, escape, limits};

const FIELDS: [&str; 3] = ["kind", "x", "y"];

/// Adds the object to the level, or else its faults and what can be made out of it. The plain
/// objects after a plain one are read with it.
/// Returns whether it has a `kind`, by which a level is told from other JSON.
#[inline]
pub fn read(
    scanner: &mut Scanner,
    open: &Token,
    level: &mut ParsedLevel,
    unchanged: Option<&Unchanged>,
    faults: &mut Faults,
) -> bool {
    let (text, first) = (scanner.text(), level.map.objects.len());
    let is_plain = scanner.run_of_objects(open, |start| {
        if let Some(end) = unchanged.and_then(|unchanged| unchanged.copy_run(start, level)) {
            return Some(end);
        }
        let PlainObject { kind, x, y, spans } = plain_object(text, start)?;
        level.board.place(kind, Cell::new(x, y));
        let [whole, kind, x, y] = spans;
        level.map.objects.push(ObjectSpans { whole, kind, x, y });
        Some(whole.end())
    });
    if is_plain {
        level.map.plain_runs.push(first..level.map.objects.len());
    }
    is_plain || read_any(scanner, open, level, faults)
}

#[inline(never)]
fn read_any(scanner: &mut Scanner, open: &Token, level: &mut ParsedLevel, faults: &mut Faults) -> bool {
    let mut spans = [None; 3];
    let (mut kind, mut x, mut y) = (None, None, None);
    let (mut facing, mut is_regular) = (None, true);
    // These count only if the object can be read.
    let (mut marks, mut faults_of_marks) = (Vec::new(), faults.aside());
    let (own_keys, mut slips) = (&level.notes.own_keys, Vec::new());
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
            (name, _) if own_keys.contains(name) => return,
            ("allow", _) => return keys::marks(scanner, key, token, &mut marks, &mut faults_of_marks),
            ("facing", _) => return facing = Some((token.clone(), scanner.skip(token))),
            (name, _) => {
                is_regular &= !FIELDS.contains(&name);
                let names = ["facing", "allow"].into_iter().filter(|name| !own_keys.contains(name));
                return slips.extend(keys::misspelt(scanner, key, token, names));
            }
        };
        is_regular &= spans[field].replace(token.span).is_none();
    });
    if let (Some(kind), Some(x), Some(y), true) = (&kind, x, y, closed.intact && is_regular) {
        let id = level.board.place(kind, Cell::new(x, y));
        let [kind, x, y] = spans.map(Option::unwrap_or_default);
        level.map.objects.push(ObjectSpans { whole: closed.span, kind, x, y });
        for mut unread in slips {
            let is_taken = if unread.key == "facing" { facing.is_some() } else { !marks.is_empty() };
            (unread.object, unread.repair) = (Some(id), unread.repair.filter(|_| !is_taken));
            level.notes.note_unread(unread);
        }
        if let Some((token, span)) = facing.filter(|(token, _)| token.value != Value::Null) {
            let typed = token.as_str().unwrap_or(span.of(scanner.text()));
            let write = |meant: &str| Some(Edit::replace(span, escape::json(meant)));
            match Direction::from_name(typed) {
                Some(facing) => level.board.turn(id, facing),
                None => keys::note_unread_facing(
                    level,
                    id,
                    (typed, span),
                    Direction::ALL.map(Direction::name),
                    write,
                ),
            }
        }
        let room = limits::MARKS.saturating_sub(level.notes.marks.len());
        level.notes.marks.extend(marks.into_iter().take(room).map(|mark| Mark { object: Some(id), ..mark }));
        faults.keep(faults_of_marks);
        return true;
    }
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
fn diagnose(text: &str, span: Span, faults: &mut Faults) -> Damaged {
    let mut scanner = Scanner::within(text, span);
    let open = scanner.root();
    let mut fields = Fields::new(FIELDS);
    scanner.members(&open, |scanner, key, token| fields.note(scanner, key, token, faults));
    fields.report_missing("this object", span, faults);
    let [kind, x, y] = &fields.values;
    if let Some(token) = kind.as_ref().filter(|token| token.as_str().is_none()) {
        faults.push(token.mismatch(r#""kind" must be a string such as "baba" or "text:BABA""#));
    }
    Damaged {
        kind: kind.as_ref().and_then(Token::as_str).map(str::to_owned),
        x: x.as_ref().and_then(|token| integer("x", token, faults)),
        y: y.as_ref().and_then(|token| integer("y", token, faults)),
    }
}

/// Picks the fields out of damaged text, so that lints can hold back findings that the lost object may explain.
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
