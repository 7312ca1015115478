//! Gathers what a mapped file says into levels, whichever shape the file has.

use std::borrow::Cow;

use compact_str::CompactString;
use foldhash::HashMap;

use super::mapping::Mapping;
use super::symbols::SymbolMeaning;
use crate::engine::{Cell, Direction, ObjectId};
use crate::format::sink::Faults;
use crate::format::totals::Totals;
use crate::format::{Damaged, Document, Fault, ObjectSpans, ParsedLevel, Traits, keys};
use crate::text::{Edit, Span, limits, phrase};

const MAX_UNLISTED: usize = 500;
const MAX_SYMBOLS: usize = 100_000;

/// What is left of a file's limits, and the levels so far.
#[derive(Default)]
pub struct FileBuilder {
    levels: Vec<ParsedLevel>,
    pub faults: Faults,
    totals: Totals,
    /// The limit that has ended the reading.
    passed: Option<Fault>,
}

impl FileBuilder {
    pub fn level<'a>(&self, mapping: &'a Mapping, likely_objects: usize) -> LevelBuilder<'a> {
        let mut level = ParsedLevel::default();
        level.board.reserve(likely_objects.min(4096));
        level.map.objects.reserve(likely_objects.min(4096));
        LevelBuilder {
            mapping,
            level,
            faults: self.faults.aside(),
            room: self.totals.room_for_objects(),
            size: [None; 2],
            extent: [1; 2],
            symbols: Default::default(),
        }
    }

    pub fn add(&mut self, builder: LevelBuilder, has_coordinates: bool) {
        let (mut level, faults) = builder.finish();
        level.notes.traits =
            Traits { has_coordinates, is_editable: true, is_mapped: true, ..Traits::default() };
        self.passed = self.passed.take().or(self.totals.add(&level)).or_else(|| faults.overflow());
        self.faults.keep_for_level(self.levels.len(), faults);
        self.levels.push(level);
    }

    pub fn is_over(&self) -> bool {
        self.passed.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn finish(self, is_set: bool) -> Document {
        match self.passed {
            Some(fault) => Document::failed(fault),
            None => Document {
                levels: self.levels,
                faults: self.faults.into_vec(),
                looks_like_level: true,
                is_set,
            },
        }
    }
}

/// The cached meaning of a symbol.
#[derive(Clone, Copy)]
pub enum Symbol {
    Nothing,
    /// It has the same kind as this earlier object.
    Like(ObjectId, Direction),
}

pub struct LevelBuilder<'a> {
    mapping: &'a Mapping,
    /// Its objects are in the file's own coordinates until it is finished.
    pub level: ParsedLevel,
    pub faults: Faults,
    room: usize,
    /// The width and the height that the file gives.
    pub size: [Option<i64>; 2],
    extent: [i64; 2],
    /// The symbols seen so far: ordinary ones, and those under a `text` path.
    symbols: [HashMap<Cow<'a, str>, Symbol>; 2],
}

impl<'a> LevelBuilder<'a> {
    /// Puts what a symbol stands for on a tile.
    #[inline]
    pub fn place(&mut self, symbol: Cow<'a, str>, is_text: bool, cell: Cell, spans: ObjectSpans) -> Symbol {
        match self.symbols[usize::from(is_text)].get(&*symbol) {
            Some(&known) => self.place_again(known, cell, spans),
            None => self.place_first(symbol, is_text, cell, spans),
        }
    }

    #[inline]
    pub fn place_again(&mut self, symbol: Symbol, cell: Cell, spans: ObjectSpans) -> Symbol {
        self.reach(cell);
        let Symbol::Like(model, facing) = symbol else { return symbol };
        let object = self.level.board.place_like(model, cell, facing);
        self.level.map.objects.push(spans);
        Symbol::Like(object, facing)
    }

    fn place_first(&mut self, symbol: Cow<'a, str>, is_text: bool, cell: Cell, spans: ObjectSpans) -> Symbol {
        self.reach(cell);
        let SymbolMeaning { kind, facing, is_unlisted } = self.mapping.alphabet.meaning(&symbol, is_text);
        let mut known = Symbol::Nothing;
        if !kind.is_empty() {
            let object = self.level.board.place(&kind, cell);
            self.level.map.objects.push(spans);
            facing.inspect(|facing| self.turn(object, facing, spans.kind, |_| None));
            known = Symbol::Like(object, self.level.board.facing(object));
            if is_unlisted && self.level.notes.unlisted.len() < MAX_UNLISTED {
                self.level
                    .notes
                    .unlisted
                    .push((self.level.board.kind_id(object), CompactString::from(&*symbol)));
            }
        }
        // A file in which no symbol comes twice must not fill the memory with them.
        let symbols = &mut self.symbols[usize::from(is_text)];
        if symbols.len() < MAX_SYMBOLS {
            symbols.reserve(usize::from(symbols.is_empty()) * 28);
            symbols.insert(symbol, known);
        }
        known
    }

    /// The facing `symbol` stands at `span`, and `write` gives the edit that puts another in its place.
    pub fn turn(&mut self, object: ObjectId, symbol: &str, span: Span, write: impl Fn(&str) -> Option<Edit>) {
        let alphabet = &self.mapping.alphabet;
        match alphabet.direction(symbol) {
            Some(facing) => self.level.board.turn(object, facing),
            None if symbol.is_empty() => {}
            None => {
                let symbols = Direction::ALL.map(|facing| alphabet.facing_symbol(facing));
                let symbols = symbols.each_ref().map(String::as_str);
                keys::note_unread_facing(&mut self.level, object, (symbol, span), symbols, write);
            }
        }
    }

    /// Notes that a tile exists, if only as an empty one.
    #[inline]
    pub fn reach(&mut self, cell: Cell) {
        self.extent =
            [self.extent[0].max(cell.x.saturating_add(1)), self.extent[1].max(cell.y.saturating_add(1))];
    }

    /// The number of columns so far.
    pub fn columns(&self) -> i64 {
        self.extent[0]
    }

    /// Takes the width (0) or the height (1) from the file.
    pub fn set_side(&mut self, axis: usize, length: i64, span: Span) {
        let name = ["width", "height"][axis];
        match length {
            ..1 => self.faults.push(Fault::shape(span, format!("the {name} must be at least 1"))),
            1..=limits::BOARD_SIDE => {
                self.size[axis] = Some(length);
                *[&mut self.level.map.width, &mut self.level.map.height][axis] = Some(span);
            }
            _ => self.faults.push(too_long(name, span)),
        }
    }

    /// Reports a line or an entry that gives no object.
    pub fn lose(&mut self, span: Span, message: String) {
        self.faults.push(Fault::shape(span, message));
        self.note_damage();
    }

    pub fn note_damage(&mut self) {
        // One wholly unknown object silences as many lints as several would.
        if self.level.notes.damaged.is_empty() {
            self.level.notes.damaged.push(Damaged::default());
        }
    }

    /// Whether a limit is passed, so that there is no use in reading on.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.level.board.object_count() > self.room || self.faults.is_full()
    }

    fn finish(self) -> (ParsedLevel, Faults) {
        let Self { mut level, mut faults, size, extent, mapping, .. } = self;
        let [width, height] = [0, 1].map(|axis| size[axis].unwrap_or(extent[axis]));
        if width.max(height) > limits::BOARD_SIDE {
            let board = &level.board;
            let farthest =
                board.objects().max_by_key(|&object| board.cell(object).x.max(board.cell(object).y));
            let place = farthest
                .and_then(|object| level.map.of(object))
                .map_or(level.map.anchor, |spans| spans.whole);
            faults.push(too_long(if width > height { "width" } else { "height" }, place));
        }
        (level.board.width, level.board.height) = (width, height);
        level.notes.is_y_up = mapping.is_y_up;
        for object in level.board.objects().filter(|_| mapping.is_y_up) {
            level.board.set_cell(object, level.notes.as_typed(&level.board, level.board.cell(object)));
        }
        (level, faults)
    }
}

fn too_long(side: &str, span: Span) -> Fault {
    let limit = phrase::thousands(limits::BOARD_SIDE as usize);
    Fault::limit(Some(span), format!("this takes the board's {side} past the limit of {limit}"))
}

/// Digits with an optional minus. A huge number saturates.
#[inline]
pub fn number(text: &str) -> i64 {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    digits.bytes().fold(0_i64, |value, digit| value.saturating_mul(10).saturating_add(i64::from(digit & 15)))
        * sign
}
