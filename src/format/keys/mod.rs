//! The optional keys that babalint adds to a level in any JSON format, such as `solution`.
//!
//! `KeyReader` reads those of a level, and `edits` writes them. Nothing is dropped in silence: what
//! cannot be read becomes an `UnreadKey`, unless the config lists the key in `OwnKeys`.

pub(super) mod edits;
pub mod expect;
pub(super) mod slips;
pub mod solution;
pub(super) mod unread;
pub mod values;

pub(super) use slips::misspelt;
pub(super) use unread::is_slip;
pub use unread::{OwnKeys, UnreadKey};

use super::json::layout::removal;
use super::json::{Key, Scanner, Token, Value};
use super::sink::Faults;
use super::{Mark, ParsedLevel, word_list};
use crate::engine::{Dialect, ObjectId, Physics};
use crate::text::{Edit, Span, escape, limits, phrase, suggest};

/// The keys that no config can set aside.
pub const REQUIRED: [&str; 8] = ["width", "height", "objects", "kind", "x", "y", "levels", "ascii"];

pub const LEVEL_KEYS: [&str; 7] = ["name", "dialect", "words", "allow", "solution", "expect", "physics"];

/// Reads the optional keys of one level.
#[derive(Default)]
pub(super) struct KeyReader {
    is_seen: [bool; LEVEL_KEYS.len()],
}

impl KeyReader {
    /// Reads a member of the level if its key is one of ours or a slip for one. Returns whether it was.
    pub fn read(
        &mut self,
        scanner: &mut Scanner,
        key: &Key,
        token: &Token,
        level: &mut ParsedLevel,
        faults: &mut Faults,
    ) -> bool {
        if level.notes.own_keys.contains(&key.name) {
            return true;
        }
        let Some(index) = LEVEL_KEYS.iter().position(|name| *name == key.name) else {
            let names = LEVEL_KEYS.into_iter().filter(|name| !level.notes.own_keys.contains(name));
            return misspelt(scanner, key, token, names)
                .map(|unread| level.notes.note_unread(unread))
                .is_some();
        };
        let name = LEVEL_KEYS[index];
        if std::mem::replace(&mut self.is_seen[index], true) && !matches!(name, "name" | "allow") {
            let message = format!("\"{name}\" is given twice, and only this one is read; keep one");
            level.notes.note_unread(UnreadKey { message, ..UnreadKey::value(name, key.span, "") });
        }
        match name {
            "name" => level.notes.name = token.as_str().filter(|name| !name.is_empty()).map(str::to_owned),
            "dialect" => level.notes.dialect = dialect(token, faults),
            "words" => read_words(scanner, token, level, faults),
            "allow" => {
                marks(scanner, key, token, &mut level.notes.marks, faults);
                level.map.allow = Some(scanner.skip(token));
            }
            "solution" => solution::read(scanner.skip(token), scanner.text(), level),
            "expect" => expect::read(scanner, token, level),
            _ => read_physics(scanner.skip(token), token, level),
        }
        true
    }

    /// Takes back each offer to rename a key to one that the level turned out to have.
    pub fn finish(self, level: &mut ParsedLevel) {
        for (name, _) in LEVEL_KEYS.into_iter().zip(self.is_seen).filter(|&(_, is_seen)| is_seen) {
            let clashes = |unread: &&mut UnreadKey| {
                unread.object.is_none()
                    && unread.written != name
                    && unread::is_within(2, &unread.written, name)
            };
            level.notes.unread.iter_mut().filter(clashes).for_each(|unread| unread.repair = None);
        }
    }
}

fn read_words(scanner: &mut Scanner, token: &Token, level: &mut ParsedLevel, faults: &mut Faults) {
    let (mut found, mut unread) = (faults.aside(), Vec::new());
    level.notes.words = word_list::read_list(scanner, token, &mut found, &mut unread);
    word_list::forget_own_keys(&mut level.notes.words, &level.notes.own_keys);
    unread.into_iter().for_each(|(_, unread)| level.notes.note_unread(unread));
    level.notes.is_partial |= !found.is_empty();
    faults.keep(found);
    level.map.words = Some(scanner.skip(token));
}

fn read_physics(value: Span, token: &Token, level: &mut ParsedLevel) {
    level.notes.physics = token.as_str().and_then(Physics::from_name);
    if level.notes.physics.is_none() && token.value != Value::Null {
        let problem = format!(r#"it is {}, not "game", "keke" or "none""#, token.describe());
        let write = |meant: &str| Some(Edit::replace(value, escape::json(meant)));
        let typed = token.as_str().unwrap_or_default();
        level.notes.note_unread(UnreadKey::value("physics", value, &problem).suggesting(
            typed,
            Physics::NAMES,
            write,
        ));
    }
}

/// Notes a facing that names no direction; its object faces right. `symbols` are the format's names
/// for `Direction::ALL`, and `write` gives the edit that puts one in place of `typed`.
#[cold]
pub(super) fn note_unread_facing(
    level: &mut ParsedLevel,
    object: ObjectId,
    (typed, span): (&str, Span),
    symbols: [&str; 4],
    write: impl Fn(&str) -> Option<Edit>,
) {
    let problem = format!("`{}` is not {}", escape::name(typed), phrase::list(&symbols, "or"));
    let mut unread = UnreadKey { object: Some(object), ..UnreadKey::value("facing", span, &problem) };
    let synonyms = [["east", "r", ">"], ["south", "d", "v"], ["west", "l", "<"], ["north", "u", "^"]];
    let is_typed = |synonyms: &[&str; 3]| synonyms.iter().any(|name| name.eq_ignore_ascii_case(typed));
    unread = match synonyms.iter().position(is_typed).map(|index| symbols[index]) {
        // The engine may need its own name, so this fix is only offered.
        Some(meant) => {
            write(meant).into_iter().fold(unread, |unread, edit| unread.repaired_by(meant, false, edit))
        }
        None => unread.suggesting(typed, symbols, write),
    };
    level.notes.note_unread(unread);
}

fn dialect(token: &Token, faults: &mut Faults) -> Option<Dialect> {
    let name = token.as_str().unwrap_or_default();
    Dialect::from_name(name).or_else(|| {
        let mut fault = token.mismatch(r#""dialect" must be "classic" or "game""#);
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
pub(super) fn marks(
    scanner: &mut Scanner,
    key: &Key,
    token: &Token,
    marks: &mut Vec<Mark>,
    faults: &mut Faults,
) {
    let wrong = |token: &Token| token.mismatch(r#""allow" must be a list of lint codes"#);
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
