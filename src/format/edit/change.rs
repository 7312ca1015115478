//! The changes that can be made to a level, and their combined effect.

use std::collections::BTreeMap;

use crate::engine::{Board, Cell, Direction, Expect, Move, ObjectId, Word};
use crate::text::Edit;

#[derive(Clone, Debug)]
pub enum Change {
    SetKind(ObjectId, String),
    Move(ObjectId, Cell),
    Turn(ObjectId, Direction),
    Remove(ObjectId),
    Add(String, Cell, Direction),
    Resize {
        width: i64,
        height: i64,
    },
    SetSolutions(Vec<Vec<Move>>),
    SetExpect(Vec<Expect>),
    /// Adds a word to the level's own `words`.
    Define(Word),
    /// Adds codes to the `allow` of an object, or of the level.
    Allow(Option<ObjectId>, Vec<&'static str>),
    /// An edit that the reader of the file has worked out.
    Text(Edit),
}

/// An object's kind, tile and facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectState<'a> {
    pub kind: &'a str,
    pub cell: Cell,
    pub facing: Direction,
}

impl<'a> ObjectState<'a> {
    pub fn of(board: &'a Board, object: ObjectId) -> Self {
        Self { kind: board.kind(object), cell: board.cell(object), facing: board.facing(object) }
    }
}

/// The combined effect of a list of changes. A later change to an object wins, except over its removal.
#[derive(Debug, Default)]
pub struct EditPlan<'a> {
    /// The new state of each changed object. None if it is removed.
    pub changed: BTreeMap<ObjectId, Option<ObjectState<'a>>>,
    pub added: Vec<ObjectState<'a>>,
    /// The width and the height, if either is new.
    pub size: Option<(i64, i64)>,
    pub solutions: Option<&'a [Vec<Move>]>,
    pub expect: Option<&'a [Expect]>,
    pub words: Vec<&'a Word>,
    /// By object; None is the level.
    pub marks: BTreeMap<Option<ObjectId>, Vec<&'static str>>,
    pub edits: Vec<Edit>,
}

impl<'a> EditPlan<'a> {
    pub fn new(board: &'a Board, changes: &'a [Change]) -> Self {
        let mut plan = Self::default();
        for change in changes {
            let mut alter = |object: ObjectId, alter: &dyn Fn(ObjectState<'a>) -> ObjectState<'a>| {
                let thing = plan.changed.entry(object).or_insert(Some(ObjectState::of(board, object)));
                *thing = thing.map(alter);
            };
            match *change {
                Change::SetKind(object, ref kind) => alter(object, &|thing| ObjectState { kind, ..thing }),
                Change::Move(object, cell) => alter(object, &|thing| ObjectState { cell, ..thing }),
                Change::Turn(object, facing) => alter(object, &|thing| ObjectState { facing, ..thing }),
                Change::Remove(object) => drop(plan.changed.insert(object, None)),
                Change::Add(ref kind, cell, facing) => plan.added.push(ObjectState { kind, cell, facing }),
                Change::Resize { width, height } => plan.size = Some((width, height)),
                Change::SetSolutions(ref solutions) => plan.solutions = Some(solutions),
                Change::SetExpect(ref tables) => plan.expect = Some(tables),
                Change::Define(ref word) => plan.words.push(word),
                Change::Allow(object, ref codes) => plan.marks.entry(object).or_default().extend(codes),
                Change::Text(ref edit) => plan.edits.push(edit.clone()),
            }
        }
        plan.changed.retain(|&object, thing| *thing != Some(ObjectState::of(board, object)));
        plan.marks.retain(|object, _| object.is_none_or(|object| plan.changed.get(&object) != Some(&None)));
        plan.size = plan.size.filter(|&size| size != (board.width, board.height));
        plan
    }

    pub fn changes_board(&self) -> bool {
        !self.changed.is_empty() || !self.added.is_empty() || self.size.is_some()
    }

    pub fn removed(&self) -> impl Iterator<Item = ObjectId> {
        self.changed.iter().filter(|(_, thing)| thing.is_none()).map(|(&object, _)| object)
    }

    /// The objects that are changed but not removed.
    pub fn altered(&self) -> impl Iterator<Item = (ObjectId, ObjectState<'a>)> {
        self.changed.iter().filter_map(|(&object, &thing)| Some((object, thing?)))
    }
}
