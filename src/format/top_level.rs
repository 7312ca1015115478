//! Tells what a JSON file is by its top-level keys, and hands it to the right reader.

use super::json::{Scanner, Value};
use super::keke::SetReader;
use super::native::NativeReader;
use super::{Document, Fault, Format};
use crate::text::Span;

const EXPECTED_SHAPE: &str = r#"a level is an object with "width", "height" and "objects""#;

/// Native levels and Keke sets. They share an ending, so one pass over a file serves both.
#[derive(Debug)]
pub struct JsonLevels;

impl Format for JsonLevels {
    fn parse(&self, text: &str) -> Document {
        read_text(text)
    }
}

fn read_text(text: &str) -> Document {
    let mut scanner = Scanner::new(text);
    let root = scanner.root();
    let mut native = NativeReader::default();
    let mut set = SetReader::default();
    let mut document = Document::default();
    if root.value == Value::Object {
        let closed = scanner.members(&root, |scanner, key, token| {
            if key.name.eq_ignore_ascii_case("levels") && token.value == Value::Array {
                set.read(scanner, key, token);
            } else {
                native.member(scanner, key, token);
            }
        });
        let is_native = native.looks_like_level(scanner.is_damaged());
        document.looks_like_level = is_native || set.has_ascii();
        document.is_set = !is_native && set.was_read();
        if document.is_set {
            (document.levels, document.faults) = set.finish(scanner.is_damaged());
        } else if is_native || native.has_any_key() {
            let (level, faults) = native.finish(&scanner, closed);
            (document.levels, document.faults) = (vec![level], faults);
        }
    }
    let mut faults = scanner.finish(&root);
    // A set whose only entry is a comment is not also told that it is empty.
    if faults.is_empty() || !document.levels.is_empty() {
        faults.append(&mut document.faults);
    }
    if faults.is_empty() && document.levels.is_empty() {
        let span = Span::new(root.span.start(), text.ceil_char_boundary(root.span.start() + 1));
        faults.push(Fault::shape(span, format!("this is not a level: {EXPECTED_SHAPE}")));
    }
    Document { faults, ..document }
}
