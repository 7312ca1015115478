//! Sets of tiles as bitboards: a row of the board is the bits of one number.
//!
//! Unlike a `TileSet`, these are plain 64-bit arrays, as a search makes millions of them.

use crate::engine::model::Direction;
use crate::engine::play::{BoardSize, Spot};

pub const MAX_SIDE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tiles {
    rows: [u64; MAX_SIDE],
    height: usize,
}

impl Default for Tiles {
    fn default() -> Self {
        Self { rows: [0; MAX_SIDE], height: 0 }
    }
}

impl Tiles {
    /// Whether the tiles of such a board fit a set.
    pub fn fit(size: BoardSize) -> bool {
        [size.width, size.height].iter().all(|&side| (1..=MAX_SIDE).contains(&(side as usize)))
    }

    pub fn none(size: BoardSize) -> Self {
        Self { height: size.height as usize, ..Self::default() }
    }

    pub fn all(size: BoardSize) -> Self {
        let mut all = Self::none(size);
        all.rows[..all.height].fill(u64::MAX >> (64 - size.width));
        all
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        &self.rows[..self.height]
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.rows[..self.height]
    }

    /// Adds the open tiles that lie straight on from the set.
    pub fn cast(mut self, way: Direction, open: &Tiles) -> Self {
        let mut before = 0;
        let extend = |(row, &open): (&mut u64, &u64)| {
            let mut run = open;
            match way {
                Direction::Down | Direction::Up => *row |= before & open,
                _ => {
                    for width in [1, 2, 4, 8, 16, 32] {
                        let shift =
                            |bits: u64| if way == Direction::Right { bits << width } else { bits >> width };
                        *row |= shift(*row) & run;
                        run &= shift(run);
                    }
                }
            }
            before = *row;
        };
        let rows = self.rows_mut().iter_mut().zip(open.rows());
        if way == Direction::Up {
            rows.rev().for_each(extend)
        } else {
            rows.for_each(extend)
        }
        self
    }

    /// False off the board.
    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        ((spot.x | spot.y) as u16) < 64 && self.rows[spot.y as usize % 64] >> spot.x & 1 == 1
    }

    /// The tile must be on the board.
    #[inline(always)]
    pub fn add(&mut self, spot: Spot) {
        self.rows[spot.y as usize % 64] |= 1 << (spot.x & 63);
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot) {
        self.rows[spot.y as usize % 64] &= !(1 << (spot.x & 63));
    }

    #[inline]
    pub fn clear(&mut self) {
        self.rows[..self.height].fill(0);
    }

    /// Joins each row with the same row of another set.
    #[inline(always)]
    pub fn merge(&mut self, other: &Tiles, join: impl Fn(u64, u64) -> u64) {
        self.rows.iter_mut().zip(other.rows()).for_each(|(own, &other)| *own = join(*own, other));
    }

    #[inline]
    pub fn and(mut self, other: &Tiles) -> Self {
        self.merge(other, |own, other| own & other);
        self
    }

    #[inline]
    pub fn or(mut self, other: &Tiles) -> Self {
        self.merge(other, |own, other| own | other);
        self
    }

    #[inline]
    pub fn without(mut self, other: &Tiles) -> Self {
        self.merge(other, |own, other| own & !other);
        self
    }

    pub fn meets(&self, other: &Tiles) -> bool {
        self.rows().iter().zip(other.rows()).any(|(own, other)| own & other != 0)
    }

    pub fn count(&self) -> usize {
        self.rows().iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Counts in reading order, from 0.
    pub fn nth(&self, mut index: usize) -> Option<Spot> {
        for (&row, y) in self.rows().iter().zip(0..).filter(|(row, _)| **row != 0) {
            match index.checked_sub(row.count_ones() as usize) {
                Some(rest) => index = rest,
                None => {
                    let rest = (0..index).fold(row, |rest, _| rest & (rest - 1));
                    return Some(Spot { x: rest.trailing_zeros() as i16, y });
                }
            }
        }
        None
    }

    /// In reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.rows().iter().zip(0..).flat_map(|(&row, y)| {
            let rests = std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| Spot { x: rest.trailing_zeros() as i16, y })
        })
    }

    /// Each tile moved one step. Tiles may pass the right edge, so intersect the result with a set.
    #[inline]
    pub fn shifted(mut self, way: Direction) -> Self {
        let rows = &mut self.rows[..self.height];
        match way {
            Direction::Right => rows.iter_mut().for_each(|row| *row <<= 1),
            Direction::Left => rows.iter_mut().for_each(|row| *row >>= 1),
            Direction::Down => _ = rows.iter_mut().fold(0, |above, row| std::mem::replace(row, above)),
            Direction::Up => _ = rows.iter_mut().rfold(0, |below, row| std::mem::replace(row, below)),
        }
        self
    }

    /// These tiles and their neighbours. The same caveat holds as for `shifted`.
    #[inline]
    pub fn grown(&self) -> Self {
        let mut grown = *self;
        for y in 0..self.height.min(MAX_SIDE) {
            let row = |y: usize| self.rows.get(y).copied().unwrap_or(0);
            grown.rows[y] |= row(y) << 1 | row(y) >> 1 | row(y.wrapping_sub(1)) | row(y + 1);
        }
        grown
    }

    /// Adds the `open` tiles that a thing in the set can be pushed to, by someone on one of `stands`.
    pub fn push_about(&mut self, open: &Tiles, stands: &Tiles) {
        let (rows, open, stands) = (self.rows_mut(), open.rows(), stands.rows());
        let along = |mut row: u64, y: usize| loop {
            let (right, left) = (stands[y] << 1 & open[y] >> 1, stands[y] >> 1 & open[y] << 1);
            let (mut next, mut run) = (row | (row & right).wrapping_add(right) ^ right, left >> 1);
            for width in [1, 2, 4, 8, 16, 32] {
                next |= next >> width & run;
                run &= run >> width;
            }
            if std::mem::replace(&mut row, next) == next {
                return row;
            }
        };
        rows.iter_mut().enumerate().filter(|(_, row)| **row != 0).for_each(|(y, row)| *row = along(*row, y));
        let mut push = |behind: usize, from: usize, to: usize| {
            let new = stands[behind] & rows[from] & open[to] & !rows[to];
            if new != 0 {
                rows[to] |= along(new, to);
            }
            new != 0
        };
        loop {
            (2..open.len()).for_each(|y| _ = push(y - 2, y - 1, y));
            if !(2..open.len()).rev().fold(false, |went, y| push(y, y - 1, y - 2) | went) {
                return;
            }
        }
    }

    /// Adds all the open tiles that are joined to the set.
    pub fn flood(&mut self, open: &Tiles) {
        flood(self.rows_mut(), open.rows());
    }
}

/// As `Tiles::has`, for rows that are kept elsewhere.
pub fn has(rows: &[u64], spot: Spot) -> bool {
    (spot.x as u16) < 64 && rows.get(spot.y as usize).is_some_and(|row| row >> spot.x & 1 == 1)
}

/// As `Tiles::flood`.
pub fn flood(rows: &mut [u64], open: &[u64]) {
    // Adding a bit to a run of ones carries to its end, which fills the run in one step.
    let fill_left = |seeds: u64, open: u64| (open.wrapping_add(seeds & open) ^ open) & open | seeds;
    let fill = |seeds: u64, open: u64| {
        let (mut filled, mut run) = (fill_left(seeds, open), open);
        for width in [1, 2, 4, 8, 16, 32] {
            filled |= filled >> width & run;
            run &= run >> width;
        }
        filled
    };
    for (row, &open) in rows.iter_mut().zip(open).filter(|(row, _)| **row != 0) {
        *row = fill(*row | *row << 1 & open, open);
    }
    let mut seep = |from: usize, to: usize| {
        let new = rows[from] & open[to] & !rows[to];
        if new != 0 {
            rows[to] |= fill(new, open[to]);
        }
        new != 0
    };
    loop {
        (1..open.len()).for_each(|y| _ = seep(y - 1, y));
        if !(1..open.len()).rev().fold(false, |went, y| seep(y, y - 1) | went) {
            return;
        }
    }
}
