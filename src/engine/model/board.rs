//! A board: its size and its objects. Storage follows the objects, not the area.

use std::collections::BTreeSet;
use std::ops::Range;

use compact_str::CompactString;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Cell, Direction};

const TEXT_PREFIX: &str = "text:";

/// The word that a kind stands for: `BABA` for `text:BABA`, none for `baba`.
pub fn word_name(kind: &str) -> Option<&str> {
    kind.strip_prefix(TEXT_PREFIX)
}

pub fn word_kind(name: &str) -> String {
    format!("{TEXT_PREFIX}{name}")
}

/// Names one object of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjectId(pub(crate) u32);

impl ObjectId {
    /// The object's place in the level's list, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names one of the distinct kinds on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindId(u32);

impl KindId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub width: i64,
    pub height: i64,
    kinds: IndexSet<CompactString, RandomState>,
    objects: Vec<BoardObject>,
}

#[derive(Clone, Copy, Debug)]
struct BoardObject {
    kind: KindId,
    cell: Cell,
    facing: Direction,
}

impl Board {
    pub fn new(width: i64, height: i64) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn reserve(&mut self, objects: usize) {
        self.objects.reserve(objects);
        self.kinds.reserve(objects.min(28));
    }

    /// Adds an object, on the board or off it.
    pub fn place(&mut self, kind: &str, cell: Cell) -> ObjectId {
        let index = self.kinds.get_index_of(kind).unwrap_or_else(|| self.kinds.insert_full(kind.into()).0);
        self.objects.push(BoardObject { kind: KindId(index as u32), cell, facing: Direction::default() });
        ObjectId(self.objects.len() as u32 - 1)
    }

    /// Adds an object of the same kind as `model`, without looking that kind up.
    #[inline]
    pub fn place_like(&mut self, model: ObjectId, cell: Cell, facing: Direction) -> ObjectId {
        self.objects.push(BoardObject { kind: self.kind_id(model), cell, facing });
        ObjectId(self.objects.len() as u32 - 1)
    }

    pub fn set_cell(&mut self, object: ObjectId, cell: Cell) {
        self.objects[object.index()].cell = cell;
    }

    /// Places a stretch of another board's objects, looking each of their kinds up only once.
    pub fn append(&mut self, other: &Board, objects: Range<usize>) {
        let entries = &other.objects[objects];
        // A table of all kinds would cost more than it saves on a short stretch.
        let mut own_ids = vec![None; other.kinds.len().min(entries.len())];
        self.objects.extend(entries.iter().map(|&entry| {
            let mut look_up =
                || KindId(self.kinds.insert_full(other.kinds[entry.kind.index()].clone()).0 as u32);
            let kind = match own_ids.get_mut(entry.kind.index()) {
                Some(own) => *own.get_or_insert_with(look_up),
                None => look_up(),
            };
            BoardObject { kind, ..entry }
        }));
    }

    /// A copy that lacks these objects. The others get new ids.
    pub fn without(&self, removed: &[ObjectId]) -> Self {
        let (mut rest, removed) = (Self::new(self.width, self.height), BTreeSet::from_iter(removed));
        for object in self.objects().filter(|object| !removed.contains(object)) {
            let copy = rest.place(self.kind(object), self.cell(object));
            rest.turn(copy, self.facing(object));
        }
        rest
    }

    pub fn turn(&mut self, object: ObjectId, facing: Direction) {
        self.objects[object.index()].facing = facing;
    }

    pub fn facing(&self, object: ObjectId) -> Direction {
        self.objects[object.index()].facing
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.objects.len() as u32).map(ObjectId)
    }

    pub fn objects_on_board(&self) -> impl Iterator<Item = ObjectId> {
        self.objects().filter(|&object| self.contains(self.cell(object)))
    }

    pub fn cell(&self, object: ObjectId) -> Cell {
        self.objects[object.index()].cell
    }

    pub fn kind_id(&self, object: ObjectId) -> KindId {
        self.objects[object.index()].kind
    }

    pub fn kind(&self, object: ObjectId) -> &str {
        &self.kinds[self.kind_id(object).index()]
    }

    /// The kind without its `text:`.
    pub fn name(&self, object: ObjectId) -> &str {
        let kind = self.kind(object);
        word_name(kind).unwrap_or(kind)
    }

    /// The distinct kinds, in the order of their ids.
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &str)> {
        self.kinds.iter().zip(0..).map(|(kind, id)| (KindId(id), kind.as_str()))
    }
}
