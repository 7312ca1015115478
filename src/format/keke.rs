//! Reads a Keke level set: `{"levels": [{"ascii": "…"}]}`, one character a tile, inside a border.

use std::sync::{Arc, LazyLock};

use super::json::{Key, Scanner, Token, Value, characters};
use super::native::stop_at_flood;
use super::object::{Fields, misnamed};
use super::{Damaged, Fault, ObjectSpans, ParsedLevel, Traits, own_keys};
use crate::engine::{Cell, Role, Word, word_kind};
use crate::text::{Span, escape, limits, phrase};

const BORDER: char = '_';

/// The small letter is the object, and the capital its word.
const NOUNS: [(char, &str); 11] = [
    ('b', "baba"),
    ('s', "skull"),
    ('f', "flag"),
    ('o', "floor"),
    ('a', "grass"),
    ('l', "lava"),
    ('r', "rock"),
    ('w', "wall"),
    ('k', "keke"),
    ('g', "goop"),
    ('v', "love"),
];

/// By digit, from 0.
const DIGIT_WORDS: [&str; 10] = ["SINK", "IS", "YOU", "WIN", "KILL", "PUSH", "STOP", "MOVE", "HOT", "MELT"];

static WORDS: LazyLock<Arc<[Word]>> = LazyLock::new(|| {
    let nouns = NOUNS.iter().map(|(_, name)| Word::new(name.to_uppercase(), Role::Noun));
    let properties =
        DIGIT_WORDS.iter().filter(|&&name| name != "IS").map(|&name| Word::new(name, Role::Property));
    nouns.chain(properties).collect()
});

static KINDS: LazyLock<foldhash::HashMap<char, String>> = LazyLock::new(|| {
    let objects = NOUNS.iter().map(|&(letter, name)| (letter, name.to_owned()));
    let nouns =
        NOUNS.iter().map(|&(letter, name)| (letter.to_ascii_uppercase(), word_kind(&name.to_uppercase())));
    let digits = ('0'..='9').zip(DIGIT_WORDS.map(word_kind));
    objects.chain(nouns).chain(digits).collect()
});

#[derive(Default)]
pub struct SetReader {
    key: Option<Span>,
    levels: Vec<ParsedLevel>,
    faults: Vec<Fault>,
    objects: usize,
    has_ascii: bool,
}

impl SetReader {
    pub fn was_read(&self) -> bool {
        self.key.is_some()
    }

    pub fn has_ascii(&self) -> bool {
        self.has_ascii
    }

    pub fn read(&mut self, scanner: &mut Scanner, key: &Key, list: &Token) {
        if self.key.replace(key.span).is_some() {
            self.faults.push(Fault::shape(key.span, r#""levels" is given twice; keep one"#));
        } else if key.name != "levels" {
            self.faults.push(misnamed(key, "levels"));
        }
        scanner.items(list, |scanner, item| {
            let first_fault = self.faults.len();
            let mut level = ParsedLevel::default();
            level.notes.traits = Traits { declares_objects: true, is_one_string: true, ..Traits::default() };
            level.notes.format_words = Some(WORDS.clone());
            level.map.anchor = item.span;
            let is_whole = self.read_level(scanner, item, &mut level);
            level.notes.is_partial |= !is_whole;
            level.map.whole = scanner.skip(item);
            self.faults[first_fault..].iter_mut().for_each(|fault| fault.level = Some(self.levels.len()));
            self.objects += level.board.object_count();
            self.levels.push(level);
            stop_at_flood(scanner, &mut self.faults);
            if self.objects > limits::OBJECTS {
                self.levels.clear();
                scanner.stop(Fault::too_many(Some(item.span), limits::OBJECTS, "objects"));
            } else if self.levels.len() > limits::LEVELS {
                self.levels.clear();
                scanner.stop(Fault::too_many(Some(item.span), limits::LEVELS, "levels"));
            }
        });
    }

    fn read_level(&mut self, scanner: &mut Scanner, open: &Token, level: &mut ParsedLevel) -> bool {
        if open.value != Value::Object {
            let message = format!(r#"each level must be an object with "ascii", not {}"#, open.describe());
            self.faults.extend((open.value != Value::Broken).then(|| Fault::shape(open.span, message)));
            return false;
        }
        let mut fields = Fields::new(["ascii"]);
        let closed = scanner.members(open, |scanner, key, token| {
            match &*key.name {
                "ascii" => level.map.anchor = key.span,
                "id" => level.notes.id = Some(token.span.of(scanner.text()).to_owned()),
                _ => {}
            }
            fields.note(scanner, key, token, &mut self.faults);
            own_keys::read(scanner, key, token, level, &mut self.faults);
        });
        self.has_ascii |=
            fields.has(0) || !closed.intact && closed.span.of(scanner.text()).contains("\"ascii\"");
        if closed.intact {
            fields.report_missing("this level", open.span, &mut self.faults);
        }
        let [Some(ascii)] = fields.values else { return false };
        let outcome = match ascii.as_str() {
            Some(_) => self.read_board(scanner.text(), ascii.span, level),
            None => Err(Fault::shape(
                ascii.span,
                format!(r#""ascii" must be a string, not {}"#, ascii.describe()),
            )),
        };
        outcome.map_err(|fault| self.faults.push(fault)).is_ok()
    }

    fn read_board(&mut self, text: &str, ascii: Span, level: &mut ParsedLevel) -> Result<(), Fault> {
        let (columns, rows) = measure(text, ascii)?;
        (level.board.width, level.board.height) = (columns - 2, rows - 2);
        if columns.max(rows) - 2 > limits::BOARD_SIDE {
            let limit = phrase::thousands(limits::BOARD_SIDE as usize);
            return Err(Fault::limit(
                Some(ascii),
                format!("this board is wider or higher than the limit of {limit}"),
            ));
        }
        let ring_gap = tiles(text, ascii)
            .find(|&(cell, character, _)| character != BORDER && !level.board.contains(cell));
        if let Some((.., span)) = ring_gap {
            return Err(Fault::shape(
                span,
                format!("the board needs a whole border of `{BORDER}`, and this is not one"),
            ));
        }
        level.map.content = Some(ascii);
        for (cell, character, span) in
            tiles(text, ascii).filter(|(_, character, _)| !matches!(*character, BORDER | '.' | ' '))
        {
            if self.objects + level.board.object_count() > limits::OBJECTS
                || self.faults.len() >= limits::FAULTS
            {
                break;
            }
            if let Some(kind) = KINDS.get(&character) {
                level.board.place(kind, cell);
                level.map.objects.push(ObjectSpans { whole: span, kind: span, x: span, y: span });
            } else {
                let message = format!(
                    "`{}` at {cell} stands for nothing in a Keke level",
                    escape::plain(&character.to_string())
                );
                self.faults.push(Fault { cell: Some(cell), ..Fault::shape(span, message) });
                level.notes.damaged.push(Damaged { kind: None, x: Some(cell.x), y: Some(cell.y) });
            }
        }
        Ok(())
    }

    pub fn finish(mut self, is_damaged: bool) -> (Vec<ParsedLevel>, Vec<Fault>) {
        if let Some(key) = self.key.filter(|_| self.levels.is_empty() && !is_damaged) {
            self.faults.push(Fault::shape(key, "this set has no levels"));
        }
        (self.levels, self.faults)
    }
}

/// Each tile of a board, with its place inside the border.
fn tiles(text: &str, ascii: Span) -> impl Iterator<Item = (Cell, char, Span)> {
    let mut next = Cell::new(-1, -1);
    characters(text, ascii).filter_map(move |(character, span)| {
        let cell = next;
        next = match character {
            '\r' => return None,
            '\n' if cell.x == -1 => return None,
            '\n' => Cell::new(-1, cell.y + 1),
            _ => Cell::new(cell.x + 1, cell.y),
        };
        (character != '\n').then_some((cell, character, span))
    })
}

/// The columns and rows of a board, border included.
fn measure(text: &str, ascii: Span) -> Result<(i64, i64), Fault> {
    let mut tiles = tiles(text, ascii).peekable();
    let (mut columns, mut rows) = (0, 0);
    while let Some((cell, _, span)) = tiles.next() {
        if tiles.peek().is_some_and(|(next, ..)| next.y == cell.y) {
            continue;
        }
        rows += 1;
        if rows == 1 {
            columns = cell.x + 2;
        } else if cell.x + 2 != columns {
            let message = format!(
                "the row that ends here has {} characters, but the first row has {columns}",
                cell.x + 2
            );
            return Err(Fault::shape(span, message));
        }
    }
    if columns < 3 || rows < 3 {
        return Err(Fault::shape(
            ascii,
            format!("\"ascii\" must hold rows of tiles, joined by \\n, inside a border of `{BORDER}`"),
        ));
    }
    Ok((columns, rows))
}
