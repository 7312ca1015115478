//! Reads the top-level keys of a native level.

use std::sync::Arc;

use super::edit::NativeNotation;
use super::object;
use super::reuse::Unchanged;
use crate::format::json::{Closed, Fields, Key, Scanner, Token, Value, integer, misnamed};
use crate::format::keys::{KeyReader, OwnKeys};
use crate::format::sink::Faults;
use crate::format::{Damaged, Fault, ParsedLevel, Traits};
use crate::text::{Span, limits, phrase};

const SIZE: [&str; 2] = ["width", "height"];

pub struct NativeReader<'a> {
    level: ParsedLevel,
    unchanged: Option<Unchanged<'a>>,
    faults: Faults,
    size: Fields<'a, 2>,
    keys: KeyReader,
    has_objects_key: bool,
    has_kinds: bool,
    /// A list of entries with `kind` under some other key, which may be `objects` misspelt.
    other_list: Option<(Key<'a>, Span)>,
}

impl<'a> NativeReader<'a> {
    pub fn new(unchanged: Option<Unchanged<'a>>, own_keys: OwnKeys) -> Self {
        let mut level = ParsedLevel::default();
        level.notes.own_keys = own_keys;
        Self {
            unchanged,
            level,
            keys: KeyReader::default(),
            faults: Faults::default(),
            size: Fields::new(SIZE),
            has_objects_key: false,
            has_kinds: false,
            other_list: None,
        }
    }

    pub fn member(&mut self, scanner: &mut Scanner<'a>, key: &Key<'a>, token: &Token<'a>) {
        match &*key.name {
            "objects" if self.has_objects_key => {
                self.level.notes.is_partial = true;
                self.faults.push(Fault::shape(key.span, r#""objects" is given twice; keep one"#));
            }
            "objects" => {
                self.has_objects_key = true;
                self.read_objects(scanner, key, token);
            }
            _ if self.keys.read(scanner, key, token, &mut self.level, &mut self.faults) => {}
            name if token.value == Value::Array && !SIZE.contains(&name) => {
                if self.other_list.is_none() && lists_kinds(scanner, token) {
                    self.other_list = Some((key.clone(), scanner.skip(token)));
                }
            }
            _ => self.size.note(scanner, key, token, &mut self.faults),
        }
        scanner.stop_if_full(&self.faults);
    }

    fn read_objects(&mut self, scanner: &mut Scanner, key: &Key, token: &Token) {
        let Self { level, faults, has_kinds, unchanged, .. } = self;
        level.map.anchor = key.span;
        if token.value != Value::Array {
            faults.push(token.mismatch(r#""objects" must be a list"#));
            return;
        }
        let likely_objects = (scanner.text().len() / 40).min(4096);
        level.board.reserve(likely_objects);
        level.map.objects.reserve(likely_objects);
        // An entry's faults are held back until the next entry is read, which may explain them.
        let mut of_last = faults.aside();
        let mut follows_damage = false;
        let list = scanner.entries(token, |scanner, item| {
            let of_previous = std::mem::take(&mut of_last);
            // A brace too early leaves an object without its last fields, and those loose.
            if item.value != Value::Broken {
                faults.keep(of_previous);
            }
            let (mut found, damaged_before) = (faults.aside(), level.notes.damaged.len());
            match item.value {
                Value::Object => {
                    *has_kinds |= object::read(scanner, item, level, unchanged.as_ref(), &mut found)
                }
                Value::Broken => level.notes.damaged.push(object::salvage(item.span.of(scanner.text()))),
                _ => {
                    found.push(item.mismatch(r#"each entry must be an object with "kind", "x" and "y""#));
                    level.notes.damaged.push(Damaged::default());
                }
            }
            // A brace too many splits an object, and its second half is no second mistake.
            let is_damaged = level.notes.damaged.len() > damaged_before;
            let has_broken_syntax = is_damaged && found.is_empty();
            if !(std::mem::replace(&mut follows_damage, has_broken_syntax) && is_damaged) {
                of_last = found;
            }
            scanner.stop_if_full(&of_last);
        });
        faults.keep(of_last);
        level.notes.is_partial |= !list.intact && list.span.end() == scanner.text().len();
        level.map.content = Some(list.span);
    }

    pub fn looks_like_level(&self, is_damaged: bool) -> bool {
        let is_empty =
            self.level.map.content.is_some() && (self.level.notes.damaged.is_empty() || is_damaged);
        self.has_kinds || self.has_size() && (is_empty || self.other_list.is_some())
    }

    pub fn has_size(&self) -> bool {
        self.size.has(0) && self.size.has(1)
    }

    pub fn has_any_key(&self) -> bool {
        self.has_objects_key || self.size.has(0) || self.size.has(1)
    }

    pub fn finish(mut self, scanner: &Scanner<'a>, root: Closed) -> (ParsedLevel, Vec<Fault>) {
        let opening = Span::new(root.span.start(), root.span.start() + 1);
        if !self.has_objects_key {
            self.level.map.anchor = opening;
            self.read_other_list(scanner.text(), opening, root.intact);
        }
        self.level.notes.is_partial |= self.level.map.content.is_none();
        self.level.map.whole = root.span;
        self.level.notes.notation = Some(Arc::new(NativeNotation));
        std::mem::take(&mut self.keys).finish(&mut self.level);
        let carries_marks = !self.level.notes.own_keys.contains("allow");
        self.level.notes.traits =
            Traits { has_coordinates: true, is_editable: true, carries_marks, ..Traits::default() };
        // Damage may have swallowed a key that is there.
        if root.intact {
            self.size.report_missing("this level", opening, &mut self.faults);
        }
        let [width, height] = std::mem::take(&mut self.size.values);
        (self.level.board.width, self.level.map.width) = self.side("width", width);
        (self.level.board.height, self.level.map.height) = self.side("height", height);
        let mut faults = Faults::default();
        faults.keep_for_level(0, self.faults);
        (self.level, faults.into_vec())
    }

    fn read_other_list(&mut self, text: &str, opening: Span, intact: bool) {
        let Some((key, span)) = self.other_list.take() else {
            self.faults.extend(intact.then(|| Fault::shape(opening, r#"this level has no "objects""#)));
            return;
        };
        if intact {
            self.faults.push(misnamed(&key, "objects"));
        }
        let mut scanner = Scanner::within(text, span);
        let token = scanner.root();
        self.read_objects(&mut scanner, &key, &token);
    }

    /// An unreadable width or height counts as unlimited, so that no object is out of bounds.
    fn side(&mut self, name: &str, token: Option<Token>) -> (i64, Option<Span>) {
        let read = token.and_then(|token| Some((integer(name, &token, &mut self.faults)?, token.span)));
        match read {
            Some((length @ 1..=limits::BOARD_SIDE, span)) => return (length, Some(span)),
            Some((..1, span)) => {
                self.faults.push(Fault::shape(span, format!("\"{name}\" must be at least 1")))
            }
            Some((_, span)) => {
                let limit = phrase::thousands(limits::BOARD_SIDE as usize);
                self.faults
                    .push(Fault::limit(Some(span), format!("\"{name}\" is past the limit of {limit}")));
            }
            None => {}
        }
        (i64::MAX, None)
    }
}

fn lists_kinds(scanner: &mut Scanner, list: &Token) -> bool {
    let mut found = false;
    scanner.items(list, |scanner, item| {
        if item.value == Value::Object {
            scanner.members(item, |_, key, _| found |= key.name == "kind");
        }
    });
    found
}
