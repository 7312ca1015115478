//! What can be asked of a level, and what many such changes come to.

use std::collections::BTreeMap;

use crate::engine::{Board, Cell, Direction, Move, ObjectId, Word};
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
    SetSolution(Vec<Move>),
    /// Adds a word to the level's own `words`.
    Define(Word),
    /// Adds codes to the `allow` of an object, or of the level.
    Allow(Option<ObjectId>, Vec<&'static str>),
    /// An edit that the reader of the file has worked out.
    Text(Edit),
}

/// An object by its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thing<'a> {
    pub kind: &'a str,
    pub cell: Cell,
    pub facing: Direction,
}

impl<'a> Thing<'a> {
    pub fn of(board: &'a Board, object: ObjectId) -> Self {
        Self { kind: board.kind(object), cell: board.cell(object), facing: board.facing(object) }
    }
}

/// How a level is to end up. Of two changes to one thing the later counts, but a removal is final.
#[derive(Debug, Default)]
pub struct Plan<'a> {
    /// What becomes of each object that does not stay as it is. None if it goes.
    pub changed: BTreeMap<ObjectId, Option<Thing<'a>>>,
    pub added: Vec<Thing<'a>>,
    /// The width and the height, if either is new.
    pub size: Option<(i64, i64)>,
    pub solution: Option<&'a [Move]>,
    pub words: Vec<&'a Word>,
    /// By object; None is the level.
    pub marks: BTreeMap<Option<ObjectId>, Vec<&'static str>>,
    pub edits: Vec<Edit>,
}

impl<'a> Plan<'a> {
    pub fn new(board: &'a Board, changes: &'a [Change]) -> Self {
        let mut plan = Self::default();
        for change in changes {
            let mut alter = |object: ObjectId, alter: &dyn Fn(Thing<'a>) -> Thing<'a>| {
                let thing = plan.changed.entry(object).or_insert(Some(Thing::of(board, object)));
                *thing = thing.map(alter);
            };
            match *change {
                Change::SetKind(object, ref kind) => alter(object, &|thing| Thing { kind, ..thing }),
                Change::Move(object, cell) => alter(object, &|thing| Thing { cell, ..thing }),
                Change::Turn(object, facing) => alter(object, &|thing| Thing { facing, ..thing }),
                Change::Remove(object) => drop(plan.changed.insert(object, None)),
                Change::Add(ref kind, cell, facing) => plan.added.push(Thing { kind, cell, facing }),
                Change::Resize { width, height } => plan.size = Some((width, height)),
                Change::SetSolution(ref moves) => plan.solution = Some(moves),
                Change::Define(ref word) => plan.words.push(word),
                Change::Allow(object, ref codes) => plan.marks.entry(object).or_default().extend(codes),
                Change::Text(ref edit) => plan.edits.push(edit.clone()),
            }
        }
        plan.changed.retain(|&object, thing| *thing != Some(Thing::of(board, object)));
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

    /// The objects that stay, but not as they were.
    pub fn altered(&self) -> impl Iterator<Item = (ObjectId, Thing<'a>)> {
        self.changed.iter().filter_map(|(&object, &thing)| Some((object, thing?)))
    }
}
