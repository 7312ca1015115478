//! A set of tiles as a bitboard, so that a whole region moves or floods in a few operations.

use std::ops::{BitAnd, BitOr, Sub};

use smallvec::{SmallVec, smallvec};

use super::{Cell, Direction};

/// One bit for each tile, row after row. A spare bit after each row keeps a step off the board from
/// landing on the next row. Sets that meet in one operation belong to one board.
#[derive(Debug, PartialEq, Eq)]
pub struct TileSet {
    /// A level of the game fits without an allocation.
    blocks: SmallVec<[u64; 10]>,
    stride: usize,
}

impl TileSet {
    pub fn full(width: usize, height: usize) -> Self {
        let mut set = Self { blocks: smallvec![0; ((width + 1) * height).div_ceil(64)], stride: width + 1 };
        let blocks = set.blocks.as_mut_slice();
        for start in (0..height).map(|y| y * (width + 1)) {
            (start..start + width).for_each(|bit| blocks[bit / 64] |= 1 << (bit % 64));
        }
        set
    }

    /// The empty set of the same board.
    #[inline]
    pub fn cleared(&self) -> Self {
        let blocks = match self.blocks.len() {
            count @ ..=10 => SmallVec::from_buf_and_len([0; 10], count),
            count => smallvec![0; count],
        };
        Self { blocks, stride: self.stride }
    }

    /// What one operation on the set costs.
    pub fn cost(&self) -> usize {
        self.blocks.len() + 4
    }

    /// `cell` must be on the board.
    pub fn insert(&mut self, cell: Cell) {
        let bit = cell.y as usize * self.stride + cell.x as usize;
        self.blocks[bit / 64] |= 1 << (bit % 64);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let bit = (cell.y as usize).saturating_mul(self.stride).saturating_add(cell.x as usize);
        (cell.x as usize) < self.stride
            && self.blocks.get(bit / 64).is_some_and(|block| block >> (bit % 64) & 1 == 1)
    }

    pub fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    // Plain loops keep an unoptimised build usable, since an analysis spends all its time here.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let (own, other, mut index) = (self.blocks.as_slice(), other.blocks.as_slice(), 0);
        while index < own.len() && own[index] & other[index] == 0 {
            index += 1;
        }
        index < own.len()
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let bits = self.blocks.iter().enumerate().flat_map(|(index, &block)| {
            let rests = std::iter::successors(Some(block), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        });
        bits.map(|bit| Cell::new((bit % self.stride) as i64, (bit / self.stride) as i64))
    }

    /// Returns whether the set has grown.
    #[inline]
    pub fn add(&mut self, other: &Self) -> bool {
        self.update(other, |own, other| own | other)
    }

    /// Returns whether the set has shrunk.
    #[inline]
    pub fn remove(&mut self, other: &Self) -> bool {
        self.update(other, |own, other| own & !other)
    }

    #[inline]
    fn update(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> bool {
        let (own, other) = (self.blocks.as_mut_slice(), other.blocks.as_slice());
        let (count, mut index, mut changes) = (own.len(), 0, 0);
        assert!(other.len() == count);
        while index < count {
            let new = combine(own[index], other[index]);
            changes |= new ^ own[index];
            own[index] = new;
            index += 1;
        }
        changes != 0
    }

    #[inline]
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self.clone();
        result.update(other, combine);
        result
    }

    /// Every tile moved one step. A step can leave the board, so intersect the result.
    #[inline]
    pub fn shifted(&self, way: Direction) -> Self {
        let mut result = self.cleared();
        self.shift_into(way, 1, &mut result);
        result
    }

    #[inline]
    fn shift_into(&self, way: Direction, steps: usize, result: &mut Self) {
        let bits = (steps * if matches!(way, Direction::Right | Direction::Left) { 1 } else { self.stride })
            as isize;
        // Each block is cut from two neighbours. An index below 0 wraps round, and so reads as empty too.
        let start = if matches!(way, Direction::Right | Direction::Down) { -bits } else { bits };
        let (first, offset) = ((start >> 6) as usize, start & 63);
        let (from, to) = (self.blocks.as_slice(), result.blocks.as_mut_slice());
        let (mut low, mut index) = (if first < from.len() { from[first] } else { 0 }, 0);
        while index < to.len() {
            let next = first.wrapping_add(index + 1);
            let high = if next < from.len() { from[next] } else { 0 };
            to[index] = low >> offset | high << 1 << (63 - offset);
            (low, index) = (high, index + 1);
        }
    }

    /// Extends the set in one direction, as far as the tiles are `open`. Returns whether it has grown.
    pub fn spread(&mut self, way: Direction, open: &Self) -> bool {
        // A Kogge-Stone fill: each round doubles the distance that is covered.
        let (mut open, mut moved, mut steps) = (open.clone(), open.cleared(), 1);
        loop {
            self.shift_into(way, steps, &mut moved);
            moved.update(&open, |moved, open| moved & open);
            if !self.add(&moved) {
                return steps > 1;
            }
            open.shift_into(way, steps, &mut moved);
            open.update(&moved, |open, moved| open & moved);
            steps *= 2;
        }
    }
}

impl Clone for TileSet {
    // A derived one would go through an iterator.
    #[inline]
    fn clone(&self) -> Self {
        let mut copy = self.cleared();
        copy.update(self, |_, block| block);
        copy
    }
}

impl BitAnd for &TileSet {
    type Output = TileSet;

    #[inline]
    fn bitand(self, other: Self) -> TileSet {
        self.combined(other, |own, other| own & other)
    }
}

impl BitOr for &TileSet {
    type Output = TileSet;

    #[inline]
    fn bitor(self, other: Self) -> TileSet {
        self.combined(other, |own, other| own | other)
    }
}

impl Sub for &TileSet {
    type Output = TileSet;

    #[inline]
    fn sub(self, other: Self) -> TileSet {
        self.combined(other, |own, other| own & !other)
    }
}
