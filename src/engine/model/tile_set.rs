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
        Self(smallvec![0; height])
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
        self.0.iter().all(|&row| row == 0)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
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
        let mut changes = 0;
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            let new = combine(*own, other);
            changes |= new ^ std::mem::replace(own, new);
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
        let mut result = Self::empty(self.height());
        let (from, to, last) = (&self.0[..], &mut result.0[..], self.height().saturating_sub(1));
        match way {
            Direction::Right => to.iter_mut().zip(from).for_each(|(to, from)| *to = from << 1),
            Direction::Left => to.iter_mut().zip(from).for_each(|(to, from)| *to = from >> 1),
            _ if last == 0 => {}
            Direction::Down => to[1..].copy_from_slice(&from[..last]),
            Direction::Up => to[..last].copy_from_slice(&from[1..]),
        }
        result
    }

    /// Extends the set in one direction, as far as the tiles are `open`. Returns whether it has grown.
    pub fn spread(&mut self, way: Direction, open: &Self) -> bool {
        let (mut changes, mut before) = (0, 0);
        let mut extend = |(row, &open): (&mut u128, &u128)| {
            let new = match way {
                Direction::Right | Direction::Left if *row == 0 => 0,
                Direction::Right => fill(*row, open, |bits, by| bits << by),
                Direction::Left => fill(*row, open, |bits, by| bits >> by),
                Direction::Down | Direction::Up => *row | before & open,
            };
            changes |= new ^ std::mem::replace(row, new);
            before = new;
        };
        let rows = self.0.iter_mut().zip(&open.0);
        if way == Direction::Up {
            rows.rev().for_each(&mut extend)
        } else {
            rows.for_each(&mut extend)
        }
        changes != 0
    }
}

/// A Kogge-Stone fill: each round doubles the distance that is covered.
#[inline]
fn fill(mut bits: u128, mut open: u128, shift: impl Fn(u128, u32) -> u128) -> u128 {
    for by in [1, 2, 4, 8, 16, 32, 64] {
        bits |= open & shift(bits, by);
        open &= shift(open, by);
    }
    bits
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
