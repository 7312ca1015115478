//! The phases of a turn of the game, one file each. `world` runs them in order.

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
