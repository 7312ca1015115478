//! Tiles, and the ways between them.

use std::fmt;
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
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

    /// The way that it is read.
    pub fn forward(self) -> Direction {
        match self {
            Axis::Across => Direction::Right,
            Axis::Down => Direction::Down,
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Axis::Across => '→',
            Axis::Down => '↓',
        }
    }
}

/// Where an object faces, or a move goes. The order is clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    #[default]
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

    pub fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    /// In any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(name))
    }

    /// As the grid notation writes it after a colon.
    pub fn sign(self) -> char {
        ['>', 'v', '<', '^'][self as usize]
    }

    /// This many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// Its axis, and the step along that axis.
    pub fn heading(self) -> (Axis, i64) {
        [(Axis::Across, 1), (Axis::Down, 1), (Axis::Across, -1), (Axis::Down, -1)][self as usize]
    }
}
