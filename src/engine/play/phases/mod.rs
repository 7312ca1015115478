//! The phases of a turn of the game, one file each. Start at `World::play`, which runs them in order.
//!
//! `movement` moves things by steps, and `effects` destroys and makes them and judges the win.

pub mod belts;
pub mod changes;
pub mod effects;
pub mod empty;
pub mod facing;
pub mod falling;
pub mod layers;
pub mod level;
pub mod movement;
pub mod teleports;
pub mod tidying;
pub mod words;
