//! Finds the objects on a tile.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::window::Window;
use crate::engine::{Board, Cell, ObjectId, word_name};

/// Up to this many objects, a pass over all of them for each picture is cheaper than an index.
const FEW: usize = 512;

/// Sorts by tile, and words before objects.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StackEntry {
    rank: u64,
    pub is_object: bool,
    pub object: ObjectId,
}

pub struct StackIndex<'a> {
    board: &'a Board,
    all: OnceCell<Vec<StackEntry>>,
}

impl<'a> StackIndex<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, all: OnceCell::new() }
    }

    pub fn all(&self) -> &[StackEntry] {
        self.all.get_or_init(|| self.sorted(|_| true))
    }

    /// At least the entries in a window.
    pub fn covering(&self, window: &Window) -> Cow<'_, [StackEntry]> {
        let reach = |lines: &[i64]| lines[0]..=lines[lines.len() - 1];
        let (columns, rows) = (reach(&window.columns), reach(&window.rows));
        match self.board.object_count() {
            ..=FEW => self.sorted(|cell| columns.contains(&cell.x) & rows.contains(&cell.y)).into(),
            _ => self.all().into(),
        }
    }

    fn sorted(&self, keep: impl Fn(Cell) -> bool) -> Vec<StackEntry> {
        let board = self.board;
        let entry = |object| StackEntry {
            rank: board.cell(object).rank(),
            is_object: word_name(board.kind(object)).is_none(),
            object,
        };
        let mut entries: Vec<StackEntry> =
            board.objects().filter(|&object| keep(board.cell(object))).map(entry).collect();
        entries.sort_unstable();
        entries
    }
}

pub fn at(entries: &[StackEntry], cell: Cell) -> &[StackEntry] {
    let rank = cell.rank();
    let rest = &entries[entries.partition_point(|entry| entry.rank < rank)..];
    let is_here = |entry: &StackEntry| entry.rank == rank;
    if rest.first().is_some_and(is_here) { &rest[..rest.partition_point(is_here)] } else { &[] }
}
