//! Reads a Keke level set: `{"levels": [{"ascii": "…"}]}`, one character a tile, inside a border.

use std::sync::{Arc, LazyLock};

use super::edit::{EditPlan, LevelText, Notation, Refusal};
use super::json::{Fields, Key, Scanner, Token, Value, characters, misnamed};
use super::keys::{KeyReader, OwnKeys, edits as key_edits};
use super::sink::Faults;
use super::totals::Totals;
use super::{Damaged, Fault, ObjectSpans, ParsedLevel, Traits};
use crate::engine::{Cell, Known, Physics, Role, Word, word_kind, write_moves};
use crate::text::{Edit, Span, escape, limits, phrase};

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
    let property = |&name: &&str| Word {
        means: (name == "KILL").then(|| Known::Defeat.name().to_owned()),
        ..Word::new(name, Role::Property)
    };
    let properties = DIGIT_WORDS.iter().filter(|&&name| name != "IS").map(property);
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
    faults: Faults,
    totals: Totals,
    has_ascii: bool,
    own_keys: OwnKeys,
}

impl SetReader {
    pub fn new(own_keys: OwnKeys) -> Self {
        Self { own_keys, ..Self::default() }
    }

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
        scanner.entries(list, |scanner, item| {
            let mut found = self.faults.aside();
            let mut level = ParsedLevel::default();
            level.notes.traits = Traits { declares_objects: true, is_one_string: true, ..Traits::default() };
            level.notes.format_words = Some(WORDS.clone());
            level.notes.own_keys = self.own_keys.clone();
            level.notes.default_physics = Physics::Keke;
            level.notes.notation = Some(Arc::new(SetNotation));
            level.map.anchor = item.span;
            let is_whole = self.read_level(scanner, item, &mut level, &mut found);
            level.notes.is_partial |= !is_whole;
            level.map.whole = scanner.skip(item);
            scanner.stop_if_full(&found);
            self.faults.keep_for_level(self.levels.len(), found);
            let passed = self.totals.add(&level);
            self.levels.push(level);
            if let Some(fault) = passed {
                self.levels.clear();
                scanner.stop(fault);
            }
        });
    }

    fn read_level(
        &mut self,
        scanner: &mut Scanner,
        open: &Token,
        level: &mut ParsedLevel,
        faults: &mut Faults,
    ) -> bool {
        if open.value != Value::Object {
            faults.extend(open.new_mismatch(r#"each level must be an object with "ascii""#));
            return false;
        }
        let (mut fields, mut keys) = (Fields::new(["ascii"]), KeyReader::default());
        let closed = scanner.members(open, |scanner, key, token| {
            match &*key.name {
                "ascii" => level.map.anchor = key.span,
                "id" => level.notes.id = Some(token.span.of(scanner.text()).to_owned()),
                _ => {}
            }
            fields.note(scanner, key, token, faults);
            keys.read(scanner, key, token, level, faults);
        });
        keys.finish(level);
        let is_named = fields.has(0);
        if closed.intact {
            fields.report_missing("this level", open.span, faults);
        }
        let is_bordered = |token: &Token| token.as_str().is_some_and(|board| board.starts_with(BORDER));
        self.has_ascii |= is_named
            || fields.values[0].as_ref().is_some_and(is_bordered)
            || !closed.intact && closed.span.of(scanner.text()).contains("\"ascii\"");
        let [Some(ascii)] = fields.values else { return false };
        let outcome = match ascii.as_str() {
            Some(_) => self.read_board(scanner.text(), ascii.span, level, faults),
            None => Err(ascii.mismatch(r#""ascii" must be a string"#)),
        };
        outcome.map_err(|fault| faults.push(fault)).is_ok()
    }

    fn read_board(
        &self,
        text: &str,
        ascii: Span,
        level: &mut ParsedLevel,
        faults: &mut Faults,
    ) -> Result<(), Fault> {
        let (columns, rows) = measure(text, ascii)?;
        (level.board.width, level.board.height) = (columns - 2, rows - 2);
        if columns.max(rows) - 2 > limits::BOARD_SIDE {
            let limit = phrase::thousands(limits::BOARD_SIDE as usize);
            return Err(Fault::limit(
                Some(ascii),
                format!("this board is wider or higher than the limit of {limit}"),
            ));
        }
        // The border goes by place, as published boards have gaps in it; but most of it must be there.
        let mut gaps =
            tiles(text, ascii).filter(|tile| tile.character != BORDER && !level.board.contains(tile.cell));
        if let Some(first) = gaps.next().filter(|_| gaps.count() as i64 >= columns + rows - 2) {
            let message =
                format!("the board needs a border of `{BORDER}` all around it, and this is not one");
            return Err(Fault::shape(first.span, message));
        }
        level.map.content = Some(ascii);
        for AsciiTile { cell, character, span } in
            tiles(text, ascii).filter(|tile| !matches!(tile.character, BORDER | '.' | ' '))
        {
            if level.board.object_count() > self.totals.room_for_objects() || faults.is_full() {
                break;
            }
            let kind = KINDS.get(&character);
            if !level.board.contains(cell) {
                // It is not on the board, but its author may count on it.
                level.notes.damaged.push(Damaged { kind: kind.cloned(), x: Some(cell.x), y: Some(cell.y) });
            } else if let Some(kind) = kind {
                level.board.place(kind, cell);
                level.map.objects.push(ObjectSpans { whole: span, kind: span, x: span, y: span });
            } else {
                let message = format!(
                    "`{}` at {cell} stands for nothing in a Keke level",
                    escape::plain(&character.to_string())
                );
                faults.push(Fault { cell: Some(cell), ..Fault::shape(span, message) });
                level.notes.damaged.push(Damaged { kind: None, x: Some(cell.x), y: Some(cell.y) });
            }
        }
        Ok(())
    }

    pub fn finish(mut self, is_damaged: bool) -> (Vec<ParsedLevel>, Vec<Fault>) {
        if let Some(key) = self.key.filter(|_| self.levels.is_empty() && !is_damaged) {
            self.faults.push(Fault::shape(key, "this set has no levels"));
        }
        (self.levels, self.faults.into_vec())
    }
}

#[derive(Debug)]
struct SetNotation;

impl Notation for SetNotation {
    fn edits(&self, level: LevelText, plan: &EditPlan) -> Result<Vec<Edit>, Refusal> {
        if plan.marks.keys().any(Option::is_some) {
            return Err("An object of a Keke level cannot carry a mark.".into());
        }
        // Keke's engine spells a wait `s`.
        key_edits::level_keys(level, plan, |moves| write_moves(moves).replace('w', "s"))
    }

    fn read_only_reason(&self) -> Option<&'static str> {
        Some("The boards of a Keke set are never changed. `babalint convert` gives a level that can be.")
    }
}

struct AsciiTile {
    /// Counted from inside the border.
    cell: Cell,
    character: char,
    span: Span,
}

fn tiles(text: &str, ascii: Span) -> impl Iterator<Item = AsciiTile> {
    let mut next = Cell::new(-1, -1);
    characters(text, ascii).filter_map(move |(character, span)| {
        let cell = next;
        next = match character {
            '\r' => return None,
            '\n' if cell.x == -1 => return None,
            '\n' => Cell::new(-1, cell.y + 1),
            _ => Cell::new(cell.x + 1, cell.y),
        };
        (character != '\n').then_some(AsciiTile { cell, character, span })
    })
}

/// The columns and rows of a board, border included.
fn measure(text: &str, ascii: Span) -> Result<(i64, i64), Fault> {
    let mut tiles = tiles(text, ascii).peekable();
    let (mut columns, mut rows) = (0, 0);
    while let Some(AsciiTile { cell, span, .. }) = tiles.next() {
        if tiles.peek().is_some_and(|next| next.cell.y == cell.y) {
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
