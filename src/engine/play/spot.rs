//! Tile coordinates in 16 bits. Play uses these in place of `Cell`, to keep a position small.

use super::limits::{self, Limit};
use crate::engine::model::{Board, Cell, Direction};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub x: i16,
    pub y: i16,
}

impl Spot {
    /// `cell` must be on a board that has a `BoardSize`.
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x as i16, y: cell.y as i16 }
    }

    /// A number for the tile, to mix into a hash.
    #[inline]
    pub fn key(self) -> u64 {
        (self.y as u64) << 8 | self.x as u64
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    #[inline(always)]
    pub fn plus(self, x: i16, y: i16) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y) }
    }

    #[inline(always)]
    pub fn next(self, direction: Direction) -> Self {
        let (x, y) = [(1, 0), (0, 1), (-1, 0), (0, -1)][direction as usize];
        self.plus(x, y)
    }

    /// The tile that many steps on.
    #[inline]
    pub fn after(self, direction: Direction, steps: usize) -> Self {
        let (Self { x, y }, steps) = (Self::default().next(direction), steps.min(i16::MAX as usize) as i16);
        self.plus(x * steps, y * steps)
    }

    pub fn distance(self, other: Spot) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BoardSize {
    pub width: i16,
    pub height: i16,
}

impl BoardSize {
    pub fn of(board: &Board) -> Result<Self, Limit> {
        let fits = |side: i64| (0..=limits::SIDE as i64).contains(&side);
        if fits(board.width) && fits(board.height) && board.width * board.height <= limits::TILES as i64 {
            Ok(Self { width: board.width as i16, height: board.height as i16 })
        } else {
            Err(Limit::Tiles)
        }
    }

    pub fn tiles(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    pub fn contains(self, spot: Spot) -> bool {
        (spot.x as u16) < self.width as u16 && (spot.y as u16) < self.height as u16
    }

    /// Counts row by row. None off the board.
    #[inline(always)]
    pub fn index(self, spot: Spot) -> Option<usize> {
        self.contains(spot).then(|| spot.y as usize * self.width as usize + spot.x as usize)
    }

    pub fn spot(self, index: usize) -> Spot {
        let (index, width) = (index as u32, self.width as u32);
        Spot { x: (index % width) as i16, y: (index / width) as i16 }
    }

    /// Column by column, as the game goes through them.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.width).flat_map(move |x| (0..self.height).map(move |y| Spot { x, y }))
    }
}
