//! Macro moves: many turns at a stroke, such as carrying a word across a room.
//!
//! `terrain` draws a position as a Sokoban map, `routes` plans on that map, and `pilot` plays the plan.
//! The explorer and the shortener build on them. No proof does.

mod pilot;
mod routes;
mod terrain;

pub use pilot::{Order, Pilot, PilotStatus};
pub use terrain::{Cargo, Terrain, TerrainLayer};
