//! The bodies of the fuzz targets in `.fuzz/`. The tests here run them briefly, from fixed seeds.
//!
//! Each export below is one target: it takes any bytes, and panics if a check fails. `json.rs` is a short
//! one to start with.

mod boards;
#[cfg(test)]
mod cuts;
mod edits;
mod exercise;
mod game_files;
mod json;
mod mapped;
mod moves;
mod patterns;
mod reach;
#[cfg(test)]
mod tests;
mod turns;

pub use self::boards::{classic_board, game_board};
pub use self::game_files::game_file;
pub use self::json::json;
pub use self::mapped::mapped;
pub use self::moves::moves;
pub use self::patterns::pattern;
pub use self::reach::reach;
pub use self::turns::turn;
