//! A board: its size and its objects. Storage follows the objects, not the area.

use std::fmt;
use std::hash::{Hash, Hasher};

use compact_str::CompactString;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

const TEXT_PREFIX: &str = "text:";

/// The word that a kind stands for: `BABA` for `text:BABA`, none for `baba`.
pub fn word_name(kind: &str) -> Option<&str> {
    kind.strip_prefix(TEXT_PREFIX)
}

pub fn word_kind(name: &str) -> String {
    format!("{TEXT_PREFIX}{name}")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub x: i64,
    pub y: i64,
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_i64(self.x ^ self.y.rotate_left(32));
    }
}

impl Cell {
    /// A number that sorts tiles by row and then by column. Tiles past ±2³¹ share theirs.
    pub fn rank(self) -> u64 {
        let half = |value: i64| (value.clamp(i32::MIN.into(), i32::MAX.into()) - i64::from(i32::MIN)) as u64;
        half(self.y) << 32 | half(self.x)
    }

    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn step(self, axis: Axis, tiles: i64) -> Self {
        match axis {
            Axis::Across => Self::new(self.x.saturating_add(tiles), self.y),
            Axis::Down => Self::new(self.x, self.y.saturating_add(tiles)),
        }
    }

    pub fn neighbours(self) -> [Cell; 4] {
        [(Axis::Across, -1), (Axis::Across, 1), (Axis::Down, -1), (Axis::Down, 1)]
            .map(|(axis, tiles)| self.step(axis, tiles))
    }

    pub fn swapped(self) -> Self {
        Self::new(self.y, self.x)
    }

    pub fn distance(self, other: Cell) -> u64 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The direction in which a line is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Across, Axis::Down];

    pub fn other(self) -> Self {
        match self {
            Axis::Across => Axis::Down,
            Axis::Down => Axis::Across,
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Axis::Across => '→',
            Axis::Down => '↓',
        }
    }
}

/// Names one object of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
    objects: Vec<(KindId, Cell)>,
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
        self.objects.push((KindId(index as u32), cell));
        ObjectId(self.objects.len() as u32 - 1)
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
        self.objects[object.index()].1
    }

    pub fn kind_id(&self, object: ObjectId) -> KindId {
        self.objects[object.index()].0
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
