//! A set of tiles as a bitboard, so that a whole region moves or floods in a few operations.

use std::ops::{BitAnd, BitOr, Sub};

use smallvec::{SmallVec, smallvec};

use super::{Cell, Direction};

/// One bit for each tile, a row to a number. Sets that meet in one operation have the same height.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet(SmallVec<[u128; 18]>);

impl TileSet {
    /// The longest side of a board that a set can cover.
    pub const MAX_SIDE: usize = 128;

    pub fn empty(height: usize) -> Self {
        Self(SmallVec::from_slice(&[0; Self::MAX_SIDE][..height]))
    }

    pub fn full(width: usize, height: usize) -> Self {
        Self(smallvec![u128::MAX.unbounded_shr((Self::MAX_SIDE - width) as u32); height])
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// `cell` must be on the board.
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.y as usize] |= 1 << cell.x;
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..Self::MAX_SIDE as i64).contains(&cell.x)
            && self.0.get(cell.y as usize).is_some_and(|row| row >> cell.x & 1 == 1)
    }

    pub fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    // Plain loops keep an unoptimised build usable, since an analysis spends all its time here.
    pub fn meets(&self, other: &Self) -> bool {
        let (own, other, mut row) = (self.0.as_slice(), other.0.as_slice(), 0);
        while row < own.len() && own[row] & other[row] == 0 {
            row += 1;
        }
        row < own.len()
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().zip(0..).flat_map(|(&row, y)| {
            let rests = std::iter::successors(Some(row), |row| Some(row & row.wrapping_sub(1)));
            rests.take_while(|&row| row != 0).map(move |row| Cell::new(row.trailing_zeros().into(), y))
        })
    }

    /// Returns whether the set has grown.
    pub fn add(&mut self, other: &Self) -> bool {
        self.update(other, |own, other| own | other)
    }

    /// Returns whether the set has shrunk.
    pub fn remove(&mut self, other: &Self) -> bool {
        self.update(other, |own, other| own & !other)
    }

    #[inline]
    fn update(&mut self, other: &Self, combine: impl Fn(u128, u128) -> u128) -> bool {
        let (own, other) = (self.0.as_mut_slice(), other.0.as_slice());
        let (height, mut row, mut changes) = (own.len(), 0, 0);
        assert!(other.len() == height);
        while row < height {
            let new = combine(own[row], other[row]);
            changes |= new ^ own[row];
            own[row] = new;
            row += 1;
        }
        changes != 0
    }

    #[inline]
    fn combined(&self, other: &Self, combine: impl Fn(u128, u128) -> u128) -> Self {
        let mut result = Self(SmallVec::from_slice(&self.0));
        result.update(other, combine);
        result
    }

    /// Every tile moved one step. A step to the right can leave the board, so intersect the result.
    pub fn shifted(&self, way: Direction) -> Self {
        let (mut result, last) = (Self::empty(self.height()), self.height().saturating_sub(1));
        match way {
            Direction::Right => _ = result.update(self, |_, row| row << 1),
            Direction::Left => _ = result.update(self, |_, row| row >> 1),
            _ if last == 0 => {}
            Direction::Down => result.0[1..].copy_from_slice(&self.0[..last]),
            Direction::Up => result.0[..last].copy_from_slice(&self.0[1..]),
        }
        result
    }

    /// Extends the set in one direction, as far as the tiles are `open`. Returns whether it has grown.
    pub fn spread(&mut self, way: Direction, open: &Self) -> bool {
        // A sum carries along a run of open tiles, which fills it in one step.
        let to_right =
            |row: u128, open: u128| row | open & (open.wrapping_add(row << 1 & open) ^ open | row << 1);
        match way {
            Direction::Right => self.update(open, to_right),
            Direction::Left => self.update(open, |mut row, open| {
                while row >> 1 & open & !row != 0 {
                    row |= row >> 1 & open;
                }
                row
            }),
            Direction::Down | Direction::Up => {
                let (own, open) = (self.0.as_mut_slice(), open.0.as_slice());
                let (mut step, mut changes) = (1, 0);
                while step < own.len() {
                    let (from, to) = if way == Direction::Down {
                        (step - 1, step)
                    } else {
                        (own.len() - step, own.len() - step - 1)
                    };
                    changes |= own[from] & open[to] & !own[to];
                    own[to] |= own[from] & open[to];
                    step += 1;
                }
                changes != 0
            }
        }
    }
}

impl BitAnd for &TileSet {
    type Output = TileSet;

    fn bitand(self, other: Self) -> TileSet {
        self.combined(other, |own, other| own & other)
    }
}

impl BitOr for &TileSet {
    type Output = TileSet;

    fn bitor(self, other: Self) -> TileSet {
        self.combined(other, |own, other| own | other)
    }
}

impl Sub for &TileSet {
    type Output = TileSet;

    fn sub(self, other: Self) -> TileSet {
        self.combined(other, |own, other| own & !other)
    }
}
