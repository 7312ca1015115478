//! What a picture of a board shows, before it is text or SVG.

use std::ops::Range;

use compact_str::CompactString;

use super::art::{Drawing, Sprite};
use super::scenery::Relevance;
use super::window::Window;
use crate::engine::{Axis, Cell, Direction, ObjectId, Role};
use crate::settings::Severity;

pub struct Scene {
    pub window: Window,
    /// Row by row.
    pub tiles: Vec<SceneTile>,
}

#[derive(Clone, Debug)]
pub struct SceneTile {
    pub cell: Cell,
    pub is_on_board: bool,
    /// Words first.
    pub things: Vec<SceneObject>,
    /// The whole stack, of which `things` may be only the top.
    pub count: usize,
    /// For each axis, the tile's place in a sentence.
    pub outline: [Option<Outline>; 2],
    pub fault: Option<Severity>,
    /// A word is missing here.
    pub is_gap: bool,
    pub is_focus: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub starts: bool,
    pub ends: bool,
}

#[derive(Clone, Debug)]
pub struct SceneObject {
    pub object: ObjectId,
    pub label: CompactString,
    pub look: Appearance,
    pub facing: Direction,
    /// None for a word.
    pub drawing: Option<Drawing>,
    pub relevance: Relevance,
    pub joins: Joins,
}

/// Which of the eight tiles around a wall, a fence or a liquid hold its own kind. One bit for each, clockwise from
/// the right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Joins(u8);

impl Joins {
    const AROUND: [(i64, i64); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

    pub fn around(cell: Cell, is_joined: impl Fn(Cell) -> bool) -> Self {
        let holds = |&(x, y)| is_joined(cell.step(Axis::Across, x).step(Axis::Down, y));
        Self(Self::AROUND.iter().rev().fold(0, |bits, offset| bits << 1 | u8::from(holds(offset))))
    }

    pub fn side(self, side: Direction) -> bool {
        self.0 >> (2 * side as u8) & 1 == 1
    }

    /// The corner that comes next after a side, going clockwise.
    pub fn corner_after(self, side: Direction) -> bool {
        self.0 >> (2 * side as u8 + 1) & 1 == 1
    }

    pub fn is_alone(self) -> bool {
        self.0 & 0b0101_0101 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Appearance {
    Word(Role, WordUse),
    UnknownWord,
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordUse {
    InRule,
    /// Every rule that ends in this word is overruled.
    Cancelled,
    Loose,
}

impl Scene {
    pub fn things(&self) -> impl Iterator<Item = &SceneObject> {
        self.tiles.iter().flat_map(|tile| &tile.things)
    }

    pub fn tile(&self, cell: Cell) -> Option<&SceneTile> {
        let Window { columns, rows, .. } = &self.window;
        self.tiles
            .get(rows.binary_search(&cell.y).ok()? * columns.len() + columns.binary_search(&cell.x).ok()?)
    }

    /// Some of the columns, by their place in the window.
    pub fn band(&self, columns: Range<usize>) -> Scene {
        let rows = self.tiles.chunks(self.window.columns.len());
        Scene {
            tiles: rows.flat_map(|row| &row[columns.clone()]).cloned().collect(),
            window: Window { columns: self.window.columns[columns].to_vec(), ..self.window.clone() },
        }
    }
}

impl SceneTile {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl SceneObject {
    pub fn sprite(&self) -> Option<&'static Sprite> {
        self.drawing.as_ref()?.sprite()
    }

    pub fn is_scenery(&self) -> bool {
        self.sprite().is_some_and(|sprite| sprite.is_scenery)
    }

    pub fn is_mass(&self) -> bool {
        self.sprite().is_some_and(|sprite| sprite.is_mass)
    }

    /// The main colour of an object's drawing, as red, green and blue.
    pub fn colour(&self) -> Option<[u8; 3]> {
        Some(self.drawing.as_ref()?.colour().on_dark.0)
    }

    /// Nothing for the default, which most things keep.
    pub fn arrow(&self) -> &'static str {
        match self.facing {
            Direction::Right => "",
            Direction::Down => "↓",
            Direction::Left => "←",
            Direction::Up => "↑",
        }
    }
}
