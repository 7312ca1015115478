//! Picks the writer for a file's shape, and reads the result to be sure of it.

use std::sync::{Arc, OnceLock};

use super::context::EditContext;
use super::speller::{Speller, Usage};
use super::tree::TreeEditor;
use super::{grid, lines};
use crate::engine::write_moves;
use crate::format::edit::{EditPlan, LevelText, Notation, ObjectState, Refusal};
use crate::format::keys::edits as key_edits;
use crate::format::mapped::entry::{FoundValue, JsonEntry};
use crate::format::mapped::mapping::{EntryPart, FileShape, Mapping};
use crate::format::mapped::read::read;
use crate::format::mapped::tree::{self, EditIndex};
use crate::format::mapped::{self, spreadsheet, tiles};
use crate::text::{Edit, apply};

#[derive(Debug)]
pub struct MappedNotation {
    mapping: Arc<Mapping>,
    /// Of the level in its file.
    index: usize,
    /// These are worked out for the first change, as a level may get many fixes.
    usage: OnceLock<Usage>,
    details: OnceLock<EditIndex>,
}

impl MappedNotation {
    pub fn new(mapping: Arc<Mapping>, index: usize) -> Self {
        Self { mapping, index, usage: OnceLock::new(), details: OnceLock::new() }
    }

    fn usage(&self, LevelText { text, board, map }: LevelText) -> Usage {
        let mut usage = Usage::default();
        for (object, spans) in board.objects().zip(&map.objects) {
            let symbol = match &self.mapping.shape {
                FileShape::Lines(frame, layout) => {
                    spreadsheet::fit(&layout.patterns, frame.delimiter, text, spans.whole)
                        .map(|captures| mapped::lines::symbol(text, &captures).0)
                }
                FileShape::Grid(_, grid) => Some(tiles::unquoted(spans.kind.of(text), &grid.separator)),
                FileShape::Json(tree) => JsonEntry::at(&tree.entry, text, spans.kind)
                    .get(EntryPart::Kind)
                    .and_then(FoundValue::symbol),
            };
            usage.add(board.kind(object), &symbol.unwrap_or_default());
        }
        usage
    }

    /// Reads the edited text back. A table can give it an unexpected meaning, as when a new row matches `ignore`.
    fn confirm(&self, context: &EditContext, edits: &[Edit]) -> Result<(), Refusal> {
        let old = read(&self.mapping, context.level.text);
        let new = read(&self.mapping, &apply(context.level.text, edits.to_vec()));
        let is_sound = new.faults.len() <= old.faults.len() && new.levels.len() == old.levels.len();
        let cannot = "This format cannot express that change: the file would be read as another level.";
        let board = &new.levels.get(self.index).filter(|_| is_sound).ok_or(cannot)?.board;
        let mut found: Vec<_> = board
            .objects()
            .map(|object| context.typed(ObjectState::of(board, object), board.height))
            .collect();
        let mut wanted: Vec<_> = context
            .level
            .board
            .objects()
            .filter_map(|object| context.after(object))
            .chain(context.added())
            .collect();
        found.sort();
        wanted.sort();
        if found != wanted {
            return Err(cannot.into());
        }
        match context.plan.size.is_none_or(|size| size == (board.width, board.height)) {
            true => Ok(()),
            false => Err("This file states no size, so its board is as large as what is on it.".into()),
        }
    }
}

impl Notation for MappedNotation {
    fn edits(&self, level: LevelText, plan: &EditPlan) -> Result<Vec<Edit>, Refusal> {
        if !plan.marks.is_empty() || !plan.words.is_empty() || plan.expect.is_some() {
            return Err(
                "This format has no place for marks, words or an `expect`; they go in babalint.toml.".into(),
            );
        }
        let mut solution = None;
        if let Some(solutions) = plan.solutions {
            let value = level
                .map
                .solution
                .ok_or("This format has no place for a solution; it goes in babalint.toml.")?;
            solution = key_edits::replace_solutions(level, value, solutions, write_moves)?;
        }
        if !plan.changes_board() {
            return Ok(Vec::from_iter(solution));
        }
        let mapping = &*self.mapping;
        let speller =
            Speller { alphabet: &*mapping.alphabet, usage: self.usage.get_or_init(|| self.usage(level)) };
        let context = EditContext { mapping, level, plan, speller };
        // The fix of a typo must not cost a pass over the file, as `--fix` may make thousands.
        let changes = context.alterations();
        let is_renaming = plan.added.is_empty()
            && plan.size.is_none()
            && changes.len() == plan.changed.len()
            && changes
                .iter()
                .all(|change| (change.old.cell, change.old.facing) == (change.new.cell, change.new.facing));
        let mut edits = match &mapping.shape {
            FileShape::Lines(frame, layout) => lines::edits(&context, frame, &layout.patterns)?,
            FileShape::Grid(_, layout) if is_renaming => grid::renamings(&context, layout)?,
            FileShape::Grid(frame, layout) => grid::edits(&context, frame, layout)?,
            FileShape::Json(tree) => {
                let details =
                    self.details.get_or_init(|| tree::details(mapping, tree, level.text, level.map.whole));
                TreeEditor { context: &context, tree, details }.edits()?
            }
        };
        if !is_renaming {
            self.confirm(&context, &edits)?;
        }
        edits.extend(solution);
        Ok(edits)
    }
}
