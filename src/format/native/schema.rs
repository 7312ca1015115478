//! The shape of a native level, as the source of its JSON Schema.
//!
//! The scanner reads levels, so nothing builds these types; a test holds the two together.

#![expect(dead_code, reason = "only the schema of these types is used")]

use schemars::JsonSchema;

use crate::engine::{Dialect, Expect, OneOrMany, Physics, Word};
use crate::text::limits;

/// A level for babalint. Extra keys are fine anywhere.
#[derive(JsonSchema)]
#[schemars(rename = "Level")]
pub struct NativeLevel {
    /// The number of columns.
    #[schemars(range(min = 1, max = limits::BOARD_SIDE))]
    width: i64,
    /// The number of rows.
    #[schemars(range(min = 1, max = limits::BOARD_SIDE))]
    height: i64,
    /// Everything on the board. A tile may hold several objects.
    objects: Vec<NativeObject>,
    /// The grammar to read this level in.
    #[schemars(default)]
    dialect: Dialect,
    /// Words that extend the lexicon for this level, and override its roles by name.
    #[schemars(default)]
    words: Vec<Word>,
    /// Codes of lints whose findings are intended, anywhere in this level.
    #[schemars(default)]
    allow: Vec<String>,
    /// Moves that win the level: u, d, l, r, and w to wait. A number repeats a letter, as in "r4u2".
    /// In a list, all must win.
    solution: Option<OneOrMany<String>>,
    /// What every win must do. Of a list, a win must meet one.
    expect: Option<OneOrMany<Expect>>,
    /// How a turn is played.
    physics: Option<Physics>,
}

#[derive(JsonSchema)]
#[schemars(rename = "Facing", rename_all = "lowercase")]
enum NativeFacing {
    Right,
    Up,
    Left,
    Down,
}

/// One thing on a tile.
#[derive(JsonSchema)]
#[schemars(rename = "Object")]
struct NativeObject {
    /// `baba` for an object, `text:BABA` for a word.
    kind: String,
    /// The column, from 0 at the left.
    #[schemars(range(min = 0))]
    x: i64,
    /// The row, from 0 at the top.
    #[schemars(range(min = 0))]
    y: i64,
    /// Where it faces; by default, right.
    facing: Option<NativeFacing>,
    /// Codes of lints whose findings on this object are intended.
    #[schemars(default)]
    allow: Vec<String>,
}
