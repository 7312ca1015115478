//! Writes changes into a mapped JSON file.

use std::collections::BTreeMap;

use super::context::{self, Alteration, EditContext};
use super::speller::Wanted;
use crate::engine::{Cell, ObjectId, word_name};
use crate::format::edit::{ObjectState, Refusal};
use crate::format::json::layout;
use crate::format::mapped::entry::{FoundValue, JsonEntry};
use crate::format::mapped::mapping::{EntryPart, LevelPart, Tree};
use crate::format::mapped::path::JsonPath;
use crate::format::mapped::tree::EditIndex;
use crate::text::{Edit, Span, escape};

const KEYED: &str = "This object has a key of its own in the file, so only its text can add or remove it.";

/// The entries that are to go, and the new ones by the entry that they follow.
#[derive(Default)]
struct Lists {
    removed: Vec<Span>,
    added: BTreeMap<Span, Vec<String>>,
    /// For lists that are empty, and tiles that hold one entry.
    filled: BTreeMap<Span, Vec<String>>,
}

pub struct TreeEditor<'a> {
    pub context: &'a EditContext<'a>,
    pub tree: &'a Tree,
    pub details: &'a EditIndex,
}

impl TreeEditor<'_> {
    pub fn edits(&self) -> Result<Vec<Edit>, Refusal> {
        let (context, text) = (self.context, self.context.level.text);
        // Damaged JSON can read differently once it is cut out of its file.
        if self.details.paths.last().map(|&(start, _)| start)
            < context.level.map.objects.last().map(|last| last.whole.start())
        {
            return Err("Mend the JSON first: part of the level cannot be read.".into());
        }
        let (mut edits, mut lists) = (context.resize(), Lists::default());
        let mut arriving = Vec::new();
        let mut leaving: Vec<Span> =
            context.plan.removed().map(|object| context.level.map.objects[object.index()].whole).collect();
        for change in context.alterations() {
            let (whole, inside) = (change.spans.whole, self.alter(&change)?);
            let [has_x, has_y] = self.path_of(whole).1.coordinates.map(|step| step.is_none());
            if (has_x || change.old.cell.x == change.new.cell.x)
                && (has_y || change.old.cell.y == change.new.cell.y)
            {
                edits.extend(inside);
            } else {
                leaving.push(whole);
                arriving.push((whole, change.new.cell, context::copy_with(text, whole, inside)));
            }
        }
        let mut models = BTreeMap::new();
        for new in context.added() {
            let model = models.entry(new.kind).or_insert_with(|| self.model(new.kind)).clone()?;
            let spans = context.level.map.objects[model.index()];
            let inside = self.alter(&Alteration { spans, old: context.before(model), new })?;
            arriving.push((spans.whole, new.cell, context::copy_with(text, spans.whole, inside)));
        }
        leaving.sort();
        for &whole in &leaving {
            match self.is_whole_tile(whole) {
                true => drop(lists.filled.insert(whole, Vec::new())),
                false if text[..whole.start()].trim_end().ends_with(':') => return Err(KEYED.into()),
                false => lists.removed.push(whole),
            }
        }
        for (like, cell, entry) in arriving {
            self.put(&mut lists, like, cell, entry)?;
        }
        for (span, entries) in lists.filled {
            edits.push(
                match (self.is_whole_tile(span) || !span.of(text).starts_with('['), entries.is_empty()) {
                    (true, true) => Edit::replace(span, self.empty_tile()),
                    (true, false) => Edit::replace(span, entries.concat()),
                    (false, _) => Edit::insert(span.start() + 1, entries.join(", ")),
                },
            );
        }
        edits.extend(layout::change_lists(text, &lists.removed, &Vec::from_iter(lists.added)));
        Ok(edits)
    }

    /// Puts an entry where one on `cell` belongs, if it is of the same path as the entry at `like`.
    fn put(&self, lists: &mut Lists, like: Span, cell: Cell, entry: String) -> Result<(), Refusal> {
        let (text, (index, path)) = (self.context.level.text, (self.path_index(like), &self.path_of(like).1));
        if path.coordinates == [None; 2] {
            if text[..like.start()].trim_end().ends_with(':') {
                return Err(KEYED.into());
            }
            // In a list of all kinds the end is the place for it; otherwise its model's list is the only sure one.
            let objects = self.context.level.map.objects.iter().rev().map(|spans| spans.whole);
            let last = objects
                .take(if path.is_one_list() { usize::MAX } else { 0 })
                .find(|&whole| self.path_index(whole) == index);
            lists.added.entry(last.unwrap_or(like)).or_default().push(entry);
            return Ok(());
        }
        let slot = self
            .details
            .slots
            .get(&(index, cell))
            .ok_or_else(|| format!("This file has no list for the tile {cell}; add it in the text."))?;
        match layout::last_item(text, slot.span).filter(|_| slot.is_list) {
            Some(last) => lists.added.entry(last).or_default().push(entry),
            None if slot.is_list => lists.filled.entry(slot.span).or_default().push(entry),
            None if lists
                .filled
                .get(&slot.span)
                .map_or(self.object_at(slot.span).is_none(), Vec::is_empty) =>
            {
                lists.filled.insert(slot.span, vec![entry]);
            }
            None => {
                return Err(format!(
                    "A tile of this grid holds at most 1 thing, so there is no room at {cell}."
                ));
            }
        }
        Ok(())
    }

    /// The object that a new one is copied from: one of its kind, or else one in a list that takes any.
    fn model(&self, kind: &str) -> Result<ObjectId, Refusal> {
        let (board, map) = (self.context.level.board, self.context.level.map);
        let has_words = self.tree.level.0.iter().any(|(part, _)| *part == LevelPart::Words);
        let takes_any = |&object: &ObjectId| {
            let (part, path) = self.path_of(map.objects[object.index()].whole);
            (*part == LevelPart::Words) == (has_words && word_name(kind).is_some())
                && (path.is_one_list() || !path.coordinates.contains(&None))
        };
        EditContext::last_of(board, |other| other == kind)
            .or_else(|| board.objects().filter(takes_any).last())
            .ok_or_else(|| {
                let name = escape::name(word_name(kind).unwrap_or(kind));
                format!(
                    "Type the first {name} of this level yourself: its table does not say where one belongs."
                )
            })
    }

    /// The edits within an entry.
    fn alter(&self, &Alteration { spans, old, new }: &Alteration) -> Result<Vec<Edit>, Refusal> {
        let (context, text) = (self.context, self.context.level.text);
        let (entry, (part, path)) =
            (JsonEntry::at(&self.tree.entry, text, spans.whole), self.path_of(spans.whole));
        let (facing, typed) = (
            entry.get(EntryPart::Facing),
            entry.get(EntryPart::Kind).and_then(FoundValue::symbol).unwrap_or_default(),
        );
        let mut edits = Vec::new();
        let turn = self.turn(spans.whole, facing, old, new)?;
        let in_symbol = Some(new.facing).filter(|_| facing.is_none() && turn.is_none());
        let wanted = Wanted { kind: new.kind, facing: in_symbol, is_text: *part == LevelPart::Words };
        let is_number = !spans.kind.of(text).starts_with('"');
        let symbol = context
            .symbol(Some((&typed, old)), wanted, &|symbol| !is_number || symbol.parse::<i64>().is_ok())?;
        edits.extend((symbol != typed).then(|| value(text, spans.kind, &symbol)));
        let coordinates = [(spans.x, old.cell.x, new.cell.x), (spans.y, old.cell.y, new.cell.y)];
        for ((span, old, new), step) in coordinates.into_iter().zip(path.coordinates) {
            edits.extend((old != new && step.is_none()).then(|| context::number(text, span, new)));
        }
        edits.extend(turn);
        Ok(edits)
    }

    fn turn(
        &self,
        whole: Span,
        facing: Option<&FoundValue>,
        old: ObjectState,
        new: ObjectState,
    ) -> Result<Option<Edit>, Refusal> {
        let text = self.context.level.text;
        if old.facing == new.facing {
            return Ok(None);
        }
        if let Some(found) = facing {
            let symbol = self.context.facing_symbol(&found.symbol().unwrap_or_default(), new.facing)?;
            return Ok(Some(value(text, found.span, &symbol)));
        }
        // The default key may be one that the project's engine has never heard of.
        let key = self.tree.entry.0.iter().find(|(part, path)| *part == EntryPart::Facing && path.len() == 1);
        let symbol = literal(&self.context.mapping.alphabet.facing_symbol(new.facing));
        Ok(key
            .filter(|_| self.tree.names_facing)
            .and_then(|(_, path)| layout::add_member(text, whole, path.source(), &symbol)))
    }

    /// The way that the level writes an empty tile, or else one that the table allows.
    fn empty_tile(&self) -> String {
        let text = self.context.level.text;
        let used =
            self.details.slots.values().find(|slot| !slot.is_list && self.object_at(slot.span).is_none());
        if let Some(slot) = used {
            return slot.span.of(text).to_owned();
        }
        let mut listed = self.context.mapping.alphabet.guesses("", Default::default(), false, &[]);
        literal(&listed.pop().unwrap_or_default())
    }

    fn object_at(&self, entry: Span) -> Option<usize> {
        self.context.level.map.objects.binary_search_by_key(&entry.start(), |spans| spans.whole.start()).ok()
    }

    fn is_whole_tile(&self, entry: Span) -> bool {
        let found = self.details.paths.binary_search_by_key(&entry.start(), |&(start, _)| start);
        found.is_ok_and(|found| self.tree.level.0[self.details.paths[found].1].1.ends_at_tile())
    }

    fn path_index(&self, entry: Span) -> usize {
        self.details.paths[self.details.paths.partition_point(|&(start, _)| start < entry.start())].1
    }

    fn path_of(&self, entry: Span) -> &(LevelPart, JsonPath) {
        &self.tree.level.0[self.path_index(entry)]
    }
}

/// Writes a symbol over another, as a number if that one is.
fn value(text: &str, old: Span, symbol: &str) -> Edit {
    Edit::replace(old, if old.of(text).starts_with('"') { escape::json(symbol) } else { literal(symbol) })
}

/// A symbol as JSON: a number if it can be one, and otherwise a string.
fn literal(symbol: &str) -> String {
    if symbol.parse::<i64>().is_ok() { symbol.to_owned() } else { escape::json(symbol) }
}
