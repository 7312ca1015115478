//! Turns changes into text edits, for a level in any format.

use std::fmt::Debug;

use super::change::{Change, EditPlan};
use crate::engine::Board;
use crate::format::source_map::SourceMap;
use crate::text::{Edit, limits, phrase};

/// Why a change cannot be made, as a sentence for the author.
pub type Refusal = String;

/// A level together with the text that it was read from.
#[derive(Clone, Copy)]
pub struct LevelText<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub map: &'a SourceMap,
}

/// How a format writes changes down.
pub trait Notation: Debug + Send + Sync {
    /// The edits for `plan`, in any order. `plan.edits` is left to the caller.
    fn edits(&self, level: LevelText, plan: &EditPlan) -> Result<Vec<Edit>, Refusal>;

    /// Why no change to the board can be made at all.
    fn read_only_reason(&self) -> Option<&'static str> {
        None
    }

    /// A new object for the list at `SourceMap::content`, if there is one. Its kind, x and y are text.
    fn object_text(&self, _level: LevelText, _offset: usize, _fields: [String; 3]) -> String {
        String::new()
    }
}

/// A level, ready to be changed.
pub struct Editor<'a> {
    pub level: LevelText<'a>,
    pub notation: &'a dyn Notation,
}

impl Editor<'_> {
    /// Edits that make all of `changes` at once. They are in order, and no two of them touch.
    pub fn edits(&self, changes: &[Change]) -> Result<Vec<Edit>, Refusal> {
        let plan = EditPlan::new(self.level.board, changes);
        if let Some(reason) = self.notation.read_only_reason().filter(|_| plan.changes_board()) {
            return Err(reason.into());
        }
        let sides = 1..=limits::BOARD_SIDE;
        if plan.size.is_some_and(|(width, height)| !sides.contains(&width) || !sides.contains(&height)) {
            let most = phrase::thousands(limits::BOARD_SIDE as usize);
            return Err(format!("A board is from 1 to {most} tiles wide and high."));
        }
        let mut edits = self.notation.edits(self.level, &plan)?;
        edits.extend(plan.edits);
        edits.retain(|edit| edit.span.of(self.level.text) != edit.text);
        joined(edits).ok_or_else(|| "Mend the errors in this file first.".into())
    }

    pub fn object_text(&self, offset: usize, fields: [String; 3]) -> String {
        self.notation.object_text(self.level, offset, fields)
    }
}

/// Editors differ on the order of edits that touch, so those become one. None if two overlap.
fn joined(mut edits: Vec<Edit>) -> Option<Vec<Edit>> {
    edits.sort_by_key(|edit| edit.span);
    let mut result: Vec<Edit> = Vec::with_capacity(edits.len());
    for edit in edits {
        match result.last_mut() {
            Some(last) if last.span.end() > edit.span.start() => return None,
            Some(last) if last.span.end() == edit.span.start() => {
                last.span = last.span.to(edit.span);
                last.text.push_str(&edit.text);
            }
            _ => result.push(edit),
        }
    }
    Some(result)
}
