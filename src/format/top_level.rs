//! Tells what a JSON file is by its top-level keys, and hands it to the right reader.

use super::edit::LevelText;
use super::json::{Key, Scanner, Token, Value};
use super::keke::SetReader;
use super::keys::{LEVEL_KEYS, OwnKeys};
use super::native::{NativeReader, Unchanged};
use super::reader::TextFormat;
use super::{Document, Fault};
use crate::text::{Span, suggest};

const NOT_A_LEVEL: &str = r#"this is not a level: a level is an object with "width", "height" and "objects"; JSON with other keys needs a [[format]] table in babalint.toml, which `babalint init --format-of FILE` drafts"#;
const NOT_JSON: &str = "this file is not JSON, and no [[format]] table in babalint.toml says how to read it; `babalint init --format-of FILE` drafts one";

/// Native levels and Keke sets. They share an ending, so one pass over a file serves both.
#[derive(Clone, Debug)]
pub struct JsonLevels(pub OwnKeys);

impl TextFormat for JsonLevels {
    fn parse(&self, text: &str) -> Document {
        read_text(text, None, &self.0)
    }

    fn reparse(&self, text: &str, earlier: LevelText) -> Document {
        read_text(text, Some(Unchanged::between(earlier, text)), &self.0)
    }

    fn is_json(&self) -> bool {
        true
    }

    fn write_new(&self, native: &str) -> Option<Result<String, String>> {
        Some(Ok(native.to_owned()))
    }
}

fn read_text(text: &str, unchanged: Option<Unchanged>, own_keys: &OwnKeys) -> Document {
    let mut scanner = Scanner::new(text);
    let root = scanner.root();
    let mut native = NativeReader::new(unchanged, own_keys.clone());
    let mut set = SetReader::new(own_keys.clone());
    let mut document = Document::default();
    if root.value == Value::Object {
        let mut has_other_key = false;
        let closed = scanner.members(&root, |scanner, key, token| {
            has_other_key |=
                !["width", "height", ""].contains(&&*key.name) && !LEVEL_KEYS.contains(&&*key.name);
            if token.value == Value::Array && is_list_of_levels(key, text, token) {
                set.read(scanner, key, token);
            } else {
                native.member(scanner, key, token);
            }
        });
        let is_native = native.looks_like_level(scanner.is_damaged());
        // A level that was cut off before its objects has only a size left.
        let is_cut_off = !closed.intact && !has_other_key && native.has_size();
        document.looks_like_level = is_native || set.has_ascii() || is_cut_off;
        document.is_set = !is_native && set.was_read();
        if document.is_set {
            (document.levels, document.faults) = set.finish(scanner.is_damaged());
        } else if is_native || native.has_any_key() {
            let (level, faults) = native.finish(&scanner, closed);
            (document.levels, document.faults) = (vec![level], faults);
        }
    }
    let is_damaged = scanner.is_damaged();
    let mut faults = scanner.finish(&root);
    // A mere slip, which has a repair, is read through and so hides nothing.
    if !document.looks_like_level && (is_damaged || faults.iter().any(|fault| fault.repair.is_none())) {
        document.looks_like_level = has_level_keys(text);
    }
    if !faults.is_empty() && document.levels.is_empty() && is_other_text(text, root.span) {
        faults = vec![Fault::syntax(first_character(text, root.span), NOT_JSON)];
    }
    // A set whose only entry is a comment is not also told that it is empty.
    if faults.is_empty() || !document.levels.is_empty() {
        faults.append(&mut document.faults);
    }
    if faults.is_empty() && document.levels.is_empty() {
        let span = first_character(text, root.span);
        faults.push(Fault::shape(span, NOT_A_LEVEL));
    }
    Document { faults, ..document }
}

/// Whether a list is the `levels` of a Keke set, even under a misspelt key.
fn is_list_of_levels(key: &Key, text: &str, list: &Token) -> bool {
    key.name.eq_ignore_ascii_case("levels")
        || key.name.starts_with(['l', 'L'])
            && !suggest::nearest(&key.name, ["levels"]).is_empty()
            && text[list.span.start()..].split('}').next().is_some_and(|first| first.contains(r#""ascii""#))
}

/// Whether damaged JSON was a level, although the damage hides its shape.
fn has_level_keys(text: &str) -> bool {
    const SIGNS: [&[&str]; 4] = [
        &[r#""objects""#, r#""kind""#],
        &[r#""kind""#, r#""text:"#],
        &[r#""levels""#, r#""ascii""#],
        &[r#""width""#, r#""height""#, r#""objects""#],
    ];
    SIGNS.iter().any(|keys| keys.iter().all(|key| text.contains(key)))
}

fn first_character(text: &str, root: Span) -> Span {
    Span::new(root.start(), text.ceil_char_boundary(root.start() + 1))
}

/// Whether a text that does not parse was never meant as JSON, and so is not helped by advice on its syntax.
fn is_other_text(text: &str, root: Span) -> bool {
    let start = text[root.start()..].trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let is_list = text[root.start()..].starts_with('[') && !start.starts_with(char::is_alphabetic);
    let has_our_keys = ["\"objects\"", "\"levels\"", "\"width\""].iter().any(|key| text.contains(key));
    !(start.is_empty() || start.starts_with(['{', '"']) || is_list || has_our_keys)
}
