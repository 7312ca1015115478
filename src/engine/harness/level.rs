//! A level as the library's users give it.

use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::model::Direction;

/// A level in the `classic` dialect with the built-in words. It deserializes from native JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Everything on the board. One that is off the board spells nothing.
    pub objects: Vec<Object>,
}

impl Level {
    /// A board of this size with these objects.
    pub fn new(width: u32, height: u32, objects: impl IntoIterator<Item = Object>) -> Self {
        Self { width, height, objects: objects.into_iter().collect() }
    }
}

/// One thing on a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// `baba` for an object, `text:BABA` for a word.
    pub kind: String,
    /// The column, from 0 at the left.
    pub x: i64,
    /// The row, from 0 at the top.
    pub y: i64,
    /// Where it faces. In JSON, any value but the four names reads as right.
    #[serde(default, deserialize_with = "any_facing", skip_serializing_if = "is_default")]
    pub facing: Facing,
}

impl Object {
    /// An object of this kind on this tile.
    pub fn new(kind: impl Into<String>, x: i64, y: i64) -> Self {
        Self { kind: kind.into(), x, y, facing: Facing::Right }
    }
}

/// Where an object faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Facing {
    #[default]
    Right,
    Down,
    Left,
    Up,
}

impl Facing {
    pub(super) fn of(direction: Direction) -> Self {
        [Facing::Right, Facing::Down, Facing::Left, Facing::Up][direction as usize]
    }

    pub(super) fn direction(self) -> Direction {
        Direction::ALL[self as usize]
    }
}

fn is_default(facing: &Facing) -> bool {
    *facing == Facing::default()
}

/// An engine may have a `facing` of its own, such as a number.
fn any_facing<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Facing, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    Ok(value.as_str().and_then(Direction::from_name).map(Facing::of).unwrap_or_default())
}
