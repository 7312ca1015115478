//! Reads JSON files whose keys a table names, in one pass.

use std::collections::BTreeMap;

use super::builder::{FileBuilder, LevelBuilder, Symbol};
use super::entry::{FoundValue, JsonEntry, children};
use super::mapping::{EntryPart, LevelPart, Mapping, Tree};
use super::path::{JsonPath, MisspeltStep, PathSet, Selector};
use crate::engine::Cell;
use crate::format::json::{Scanner, Token, Value};
use crate::format::keys::{self, UnreadKey};
use crate::format::{Document, Fault, ObjectSpans};
use crate::text::{Edit, Span, escape, phrase};

/// A tile that a file spells out by its place in lists.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// The list of the tile's entries, or its one entry.
    pub span: Span,
    pub is_list: bool,
}

/// Where entries and tiles are in the text. Only edits need this.
#[derive(Debug, Default)]
pub struct EditIndex {
    /// By the path that leads to each, and its tile.
    pub slots: BTreeMap<(usize, Cell), Slot>,
    /// Where each object starts, and the path that leads to it.
    pub paths: Vec<(usize, usize)>,
}

pub fn read(mapping: &Mapping, tree: &Tree, text: &str) -> Document {
    let mut scanner = Scanner::new(text);
    let mut root = scanner.root();
    let mut reader = FileReader { mapping, tree, file: FileBuilder::default(), details: None };
    if tree.levels.0.is_empty() {
        reader.read_level(&mut scanner, &root);
    }
    for path in tree.levels.all().iter() {
        if reader.file.is_empty() {
            scanner = Scanner::new(text);
            root = scanner.root();
            reader.find_levels(&mut scanner, &root, PathSet::only(path), 0);
        }
    }
    if reader.file.is_empty() && !scanner.is_damaged() {
        let paths = shown(tree.levels.0.iter().map(|(_, path)| path));
        reader.file.faults.push(Fault::shape(root.span, format!("this file has no level at {paths}")));
    }
    let (syntax, mut document) = (scanner.finish(&root), reader.file.finish(!tree.levels.0.is_empty()));
    document.faults.splice(0..0, syntax);
    document
}

/// Reads the level at `level` once more.
pub fn details(mapping: &Mapping, tree: &Tree, text: &str, level: Span) -> EditIndex {
    let (mut scanner, mut details) = (Scanner::within(text, level), EditIndex::default());
    let open = scanner.root();
    FileReader { mapping, tree, file: FileBuilder::default(), details: Some(&mut details) }
        .read_level(&mut scanner, &open);
    details
}

struct FileReader<'a, 'd> {
    mapping: &'a Mapping,
    tree: &'a Tree,
    file: FileBuilder,
    details: Option<&'d mut EditIndex>,
}

impl<'a> FileReader<'a, '_> {
    fn find_levels(&mut self, scanner: &mut Scanner<'a>, open: &Token, subset: PathSet, depth: usize) {
        children(scanner, open, |scanner, member, _, token| {
            let (ending, going_on) = self.tree.levels.step(subset, depth, member);
            if !ending.is_empty() && !self.file.is_over() {
                self.read_level(scanner, token);
            } else if !going_on.is_empty() {
                self.find_levels(scanner, token, going_on, depth + 1);
            }
        });
    }

    fn read_level(&mut self, scanner: &mut Scanner<'a>, open: &Token<'a>) {
        if open.value == Value::Broken && self.tree.levels.0.is_empty() {
            return;
        }
        let likely_objects = if self.tree.levels.0.is_empty() { scanner.text().len() / 30 } else { 0 };
        let mut reader = LevelReader {
            tree: self.tree,
            text: scanner.text(),
            misspelt_solution: None,
            level: self.file.level(self.mapping, likely_objects),
            details: self.details.as_deref_mut(),
            places: Vec::new(),
            found: Default::default(),
            has_list: false,
            has_members: false,
            has_innermost: false,
        };
        reader.level.level.map.anchor = open.span;
        reader.descend(scanner, open, self.tree.level.all());
        let level = reader.finish(scanner, open);
        self.file.add(level, self.tree.lists().any(|path| path.coordinates == [None; 2]));
    }
}

struct LevelReader<'a, 'd> {
    tree: &'a Tree,
    text: &'a str,
    misspelt_solution: Option<Box<MisspeltStep>>,
    level: LevelBuilder<'a>,
    details: Option<&'d mut EditIndex>,
    /// The index of each value on the way from the level's top.
    places: Vec<i64>,
    /// The width, the height, the solution and the name.
    found: [Option<FoundValue<'a>>; 4],
    /// The place where entries belong is there, if only empty.
    has_list: bool,
    /// That place is not empty.
    has_members: bool,
    /// The path could be followed to its last list.
    has_innermost: bool,
}

impl<'a> LevelReader<'a, '_> {
    fn descend(&mut self, scanner: &mut Scanner<'a>, open: &Token, subset: PathSet) {
        let (paths, depth) = (&self.tree.level, self.places.len());
        let lists =
            || subset.iter().map(|index| (index, &paths.0[index])).filter(|(_, (part, _))| part.is_entry());
        self.places.push(0);
        let mut has_members = false;
        let closed = children(scanner, open, |scanner, member, place, token| {
            let (ending, going_on) = paths.step(subset, depth, member);
            has_members |= ending.is_empty() && token.value != Value::Null;
            self.places[depth] = match member {
                Selector::Key(key) => key.parse().unwrap_or(place as i64),
                Selector::Index(_) => place as i64,
            };
            if ending.is_empty() && going_on.is_empty() {
                let slip = paths.misspelt(LevelPart::Solution, subset, depth, member, token.span);
                self.misspelt_solution = self.misspelt_solution.take().or(slip);
            } else if !self.level.is_over() {
                self.visit(scanner, token, ending, going_on);
            }
        });
        self.places.pop();
        let Some(closed) = closed else { return };
        self.level.level.notes.is_partial |= !closed.intact;
        for (index, (_, path)) in lists() {
            let is_list = depth >= path.fixed_steps().min(path.len() - 1);
            self.has_list |= is_list;
            self.has_members |= is_list && has_members;
            self.has_innermost |= depth + 1 == path.len();
            // An empty list is still a tile, or a row of them.
            let [x, y] = path.coordinates.map(|step| self.places.get(step?).copied());
            self.level.reach(Cell::new(x.unwrap_or(0), y.unwrap_or(0)));
            if let (Some(details), Some(x), Some(y)) = (&mut self.details, x, y) {
                let slot = ((index, Cell::new(x, y)), Slot { span: closed.span, is_list: true });
                details.slots.extend((depth + 1 == path.len()).then_some(slot));
            }
        }
    }

    #[inline]
    fn visit(&mut self, scanner: &mut Scanner<'a>, token: &Token<'a>, ending: PathSet, going_on: PathSet) {
        let paths = &self.tree.level.0;
        let is_container = matches!(token.value, Value::Object | Value::Array);
        // The paths of the level's own values come first, so `*` does not take a width for an entry.
        match ending.iter().next().map(|index| (index, paths[index].0)) {
            Some((index, part)) if !part.is_entry() => {
                let span = if is_container && going_on.is_empty() { scanner.skip(token) } else { token.span };
                FoundValue { span, ..FoundValue::new(token, index) }.offer(&mut self.found[part as usize]);
            }
            // With paths to a stack and to a lone symbol, or to a thing and to its parts, this may be either.
            Some((index, _)) if is_container && !going_on.is_empty() => {
                let rest = Span::new(token.span.start(), scanner.text().len());
                let entry = JsonEntry::at(&self.tree.entry, scanner.text(), rest);
                if entry.get(EntryPart::Kind).is_some() {
                    self.place(index, &entry);
                }
            }
            Some((index, _)) => return self.place(index, &JsonEntry::read(&self.tree.entry, scanner, token)),
            None if token.value == Value::Broken => self.level.note_damage(),
            None => {}
        }
        if !going_on.is_empty() {
            self.descend(scanner, token, going_on);
        }
    }

    #[inline]
    fn place(&mut self, index: usize, entry: &JsonEntry<'a>) {
        let (part, path) = &self.tree.level.0[index];
        if !entry.is_intact {
            return self.level.note_damage();
        }
        let coordinate = |axis: usize, part| match path.coordinates[axis] {
            Some(step) => Some((self.places[step], entry.span)),
            None => entry.get(part).and_then(|found| Some((found.number()?, found.span))),
        };
        let (x, y, kind) =
            (coordinate(0, EntryPart::X), coordinate(1, EntryPart::Y), entry.get(EntryPart::Kind));
        let is_tile = !path.coordinates.contains(&None);
        // In a grid, null is an empty tile.
        let symbol = kind
            .and_then(|kind| kind.symbol().or((is_tile && kind.value == Value::Null).then_some("".into())));
        let (Some((x, x_span)), Some((y, y_span)), Some(kind), Some(symbol)) = (x, y, kind, symbol) else {
            return self.report(entry, [x.is_some(), y.is_some()]);
        };
        let (cell, spans) =
            (Cell::new(x, y), ObjectSpans { whole: entry.span, kind: kind.span, x: x_span, y: y_span });
        let placed = self.level.place(symbol, *part == LevelPart::Words, cell, spans);
        match (placed, entry.get(EntryPart::Facing), &entry.misspelt_facing) {
            (Symbol::Like(object, _), Some(facing), _) if facing.value != Value::Null => {
                let symbol = facing.symbol().unwrap_or_else(|| facing.value.describe().into());
                let is_string = matches!(facing.value, Value::String(_));
                let write = |meant: &str| is_string.then(|| Edit::replace(facing.span, escape::json(meant)));
                self.level.turn(object, &symbol, facing.span, write);
            }
            (Symbol::Like(object, _), None, Some(slip)) => {
                let unread = UnreadKey { object: Some(object), ..slip.unread("facing", self.text) };
                self.level.level.notes.note_unread(unread);
            }
            _ => {}
        }
        if let Some(details) = &mut self.details {
            details.paths.push((entry.span.start(), index));
            details.slots.extend(
                path.ends_at_tile().then_some(((index, cell), Slot { span: entry.span, is_list: false })),
            );
        }
    }

    #[cold]
    fn report(&mut self, entry: &JsonEntry, has_coordinate: [bool; 2]) {
        let (part, wanted) = match has_coordinate {
            [false, _] => (EntryPart::X, "a whole number"),
            [_, false] => (EntryPart::Y, "a whole number"),
            _ => (EntryPart::Kind, "a string or a number"),
        };
        let paths = shown(self.tree.entry.0.iter().filter(|(other, _)| *other == part).map(|(_, path)| path));
        match entry.get(part) {
            Some(found) => self
                .level
                .lose(found.span, format!("{paths} must be {wanted}, not {}", found.value.describe())),
            None => self.level.lose(entry.span, format!("this entry has no {paths}")),
        }
    }

    fn finish(self, scanner: &mut Scanner<'a>, open: &Token) -> LevelBuilder<'a> {
        let has_list = self.has_list && (self.has_innermost || !self.has_members);
        let Self { mut level, found: [width, height, solution, name], tree, text, misspelt_solution, .. } =
            self;
        level.level.map.whole = scanner.skip(open);
        for (axis, found) in
            [width, height].iter().enumerate().filter_map(|(axis, found)| Some((axis, found.as_ref()?)))
        {
            match found.number() {
                Some(length) => level.set_side(axis, length, found.span),
                None if found.value == Value::Broken => {}
                None => {
                    let (side, described) = (["width", "height"][axis], found.value.describe());
                    level.faults.push(Fault::shape(
                        found.span,
                        format!("the {side} must be a whole number, not {described}"),
                    ));
                }
            }
        }
        match (solution, misspelt_solution) {
            (Some(found), _) => keys::solution::read(found.span, text, &mut level.level),
            (None, Some(slip)) => level.level.notes.note_unread(slip.unread("solution", text)),
            (None, None) => {}
        }
        level.level.notes.name =
            name.and_then(|name| name.symbol()).filter(|name| !name.is_empty()).map(Into::into);
        level.level.notes.is_partial |= !has_list;
        if !has_list && !scanner.is_damaged() {
            level
                .faults
                .push(Fault::shape(open.span, format!("this level has nothing at {}", shown(tree.lists()))));
        }
        level
    }
}

fn shown<'a>(paths: impl Iterator<Item = &'a JsonPath>) -> String {
    phrase::list(&paths.map(|path| format!("`{}`", escape::name(path.source()))).collect::<Vec<_>>(), "or")
}
