//! What a picture of a board shows, before it is text or SVG.

use std::ops::Range;

use compact_str::CompactString;

use super::sprites;
use super::window::Window;
use crate::engine::{Cell, Direction, ObjectId, Role};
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
    /// The colour of an object, in degrees. Scenery has none.
    pub fn hue(&self) -> Option<u32> {
        Some(sprites::of(&self.label)).filter(|sprite| !sprite.is_scenery).map(|sprite| sprite.hue)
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
