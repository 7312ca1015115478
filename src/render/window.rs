//! Chooses the columns and rows to draw, so that a picture is small whatever the board.

use std::collections::BTreeSet;

use compact_str::ToCompactString;

use crate::engine::Cell;

/// The columns and the rows of a picture, in order. Where two are not neighbours, some are left out.
#[derive(Clone, Debug)]
pub struct Window {
    pub columns: Vec<i64>,
    pub rows: Vec<i64>,
    /// The number of the top row, where the file counts its rows from the bottom.
    pub top_number: Option<i64>,
}

impl Window {
    pub fn new(columns: Vec<i64>, rows: Vec<i64>) -> Self {
        Self { columns, rows, top_number: None }
    }

    /// A row's number in the file.
    pub fn number(&self, row: i64) -> i64 {
        self.top_number.map_or(row, |top| top.saturating_sub(row))
    }

    pub fn as_typed(&self, cell: Cell) -> Cell {
        Cell::new(cell.x, self.number(cell.y))
    }

    /// The length of the longest number of a row.
    pub fn digits(&self) -> usize {
        let ends = [self.rows.first(), self.rows.last()].into_iter().flatten();
        ends.map(|&row| self.number(row).to_compact_string().len()).max().unwrap_or(1)
    }

    /// Shows `cells`, the first ones first, each with `margin` tiles around it, until `most` is reached.
    /// A side of the board that is no longer than `whole` is shown whole.
    pub fn around(
        size: Cell,
        cells: impl Iterator<Item = Cell>,
        margin: i64,
        whole: i64,
        most: Cell,
    ) -> Self {
        let mut columns = Side::new(size.x, whole, most.x);
        let mut rows = Side::new(size.y, whole, most.y);
        for cell in cells {
            if columns.has_room_for(cell.x) && rows.has_room_for(cell.y) {
                columns.add(cell.x, margin);
                rows.add(cell.y, margin);
            }
        }
        Self::new(columns.finish(), rows.finish())
    }
}

struct Side {
    length: i64,
    most: usize,
    shown: BTreeSet<i64>,
}

impl Side {
    fn new(length: i64, whole: i64, most: i64) -> Self {
        Self {
            length,
            most: most as usize,
            shown: if length <= whole { (0..length).collect() } else { BTreeSet::new() },
        }
    }

    fn has_room_for(&self, at: i64) -> bool {
        self.shown.len() < self.most || self.shown.contains(&at)
    }

    fn add(&mut self, at: i64, margin: i64) {
        if self.shown.len() < self.most {
            // Something off the board is shown beside the edge that it is past.
            let nearest = at.clamp(0, self.length - 1);
            self.shown
                .extend((nearest - margin).max(0)..=nearest.saturating_add(margin).min(self.length - 1));
            self.shown.insert(at);
        }
    }

    fn finish(self) -> Vec<i64> {
        let mut shown: Vec<i64> = Vec::with_capacity(self.shown.len());
        for at in self.shown {
            // One line left out would take as much room as the mark for it.
            shown.extend(shown.last().filter(|&&last| last.checked_add(2) == Some(at)).map(|last| last + 1));
            shown.push(at);
        }
        if shown.is_empty() { (0..self.length.min(8)).collect() } else { shown }
    }
}

/// Whether some lines are left out before the one at `index`.
pub fn skips_before(lines: &[i64], index: usize) -> bool {
    index > 0 && lines[index - 1] != lines[index] - 1
}
