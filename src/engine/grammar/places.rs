//! Finds a tile's place in a list that is in reading order.

use foldhash::HashMap;

use crate::engine::model::Cell;

/// A board with more tiles than this for each listed one is mostly empty.
const SPARSE: u64 = 1024;

#[derive(Debug)]
pub enum TileIndex {
    /// A bit for each tile, 64 at a time, beside the number of bits that are set before those.
    Dense {
        width: u64,
        height: u64,
        blocks: Vec<(u64, u32)>,
    },
    Sparse(HashMap<Cell, u32>),
}

impl TileIndex {
    /// The tiles are distinct, and none is left of or above the board.
    pub fn new(cells: impl ExactSizeIterator<Item = Cell> + Clone) -> Self {
        let reach = |(width, height): (u64, u64), cell: Cell| {
            (width.max(cell.x as u64 + 1), height.max(cell.y as u64 + 1))
        };
        let (width, height) = cells.clone().fold((0, 0), reach);
        if width.saturating_mul(height) > SPARSE * cells.len() as u64 {
            return Self::Sparse(cells.zip(0..).collect());
        }
        let mut blocks = vec![(0, 0); (width * height).div_ceil(64) as usize];
        for (cell, place) in cells.zip(0..) {
            let bit = cell.y as u64 * width + cell.x as u64;
            let (bits, before) = &mut blocks[(bit / 64) as usize];
            *before = if *bits == 0 { place } else { *before };
            *bits |= 1 << (bit % 64);
        }
        Self::Dense { width, height, blocks }
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> Option<usize> {
        match self {
            Self::Dense { width, height, blocks } => {
                let (x, y) = (cell.x as u64, cell.y as u64);
                let bit = (x < *width && y < *height).then(|| y * width + x)?;
                let ((bits, before), mask) = (blocks[(bit / 64) as usize], 1 << (bit % 64));
                (bits & mask != 0).then(|| (before + (bits & (mask - 1)).count_ones()) as usize)
            }
            Self::Sparse(places) => Self::look_up(places, cell),
        }
    }

    #[inline(never)]
    fn look_up(places: &HashMap<Cell, u32>, cell: Cell) -> Option<usize> {
        places.get(&cell).map(|&place| place as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_find_each_tile_and_no_other() {
        for spacing in [1, 1000] {
            let grid = |range: std::ops::Range<i64>| {
                range
                    .clone()
                    .flat_map(move |y| range.clone().map(move |x| Cell::new(x * spacing, y * spacing)))
            };
            let cells: Vec<Cell> = grid(0..19).filter(|cell| (cell.x * cell.y + cell.x) % 3 == 1).collect();
            let places = TileIndex::new(cells.iter().copied());
            assert_eq!(matches!(places, TileIndex::Dense { .. }), spacing == 1);
            for cell in grid(-2..22) {
                assert_eq!(places.of(cell), cells.iter().position(|&other| other == cell), "{cell}");
            }
        }
    }
}
