//! What the tests share: boards as grids, a scratch project, and a client of the server.

mod client;
pub mod extremes;
pub mod game_file;
mod grid;
pub mod looks;
mod project;
mod random;
pub mod sketch;
#[cfg(unix)]
mod terminal;
mod wire;

pub use client::{Client, apply_edits, position_of, uri};
pub use grid::{Layout, level, level_in, level_with, objects_of};
#[cfg(unix)]
pub use project::binary;
pub use project::{Project, Run, check, codes, findings, rules};
pub use random::Random;
#[cfg(unix)]
pub use terminal::Terminal;
pub use wire::PATIENCE;

/// A level with nothing to report.
pub const CLEAN: &str = "BABA IS YOU / FLAG IS WIN / baba . flag";

/// `CLEAN`, an empty row, and then these rows.
pub fn clean_with(rows: &str) -> String {
    format!("{CLEAN} / . / {rows}")
}

/// A level whose one finding is an info.
pub const INFO: &str = "BABA IS YOU . / . . . . / FLAG IS . . / baba . WIN flag / . . . .";

/// No win, and too many states to prove it: the rock that plugs the way ends up on the flag.
pub const VAST: &str = "BABA IS YOU . . . . . wall wall / WALL IS STOP . . . . . rock flag / \
    ROCK IS PUSH . . . . . wall wall / FLAG IS WIN . . . . . wall . / . . . . . . . . wall . / \
    . rock . rock . rock . . wall . / . . . . . . . . wall . / . rock . baba . rock . . wall . / \
    . . . . . . . . wall . / . . . . . . . . wall .";
