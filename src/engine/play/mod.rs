//! Plays a level, one turn at a time. This folder is the only code that knows how.
//!
//! `world` is the game's turn, with a file in `phases` for each of its phases; `keke` is Keke's turn.
//! `Game` hides which of the two a level has.

mod actions;
mod catalog;
mod conditions;
mod event;
mod game;
mod keke;
mod limits;
mod lines;
mod phases;
mod position;
mod reader;
mod simulation;
mod spot;
mod start;
mod turn;
mod world;

pub use catalog::{Kind, KindCatalog, KindFacts};
pub use event::{Actor, Collapse, Event, Outcome};
pub use game::{Game, word_objects_at_start};
pub use keke::{KekeRole, part_of};
pub use position::{Id, Position, ThingState};
pub use simulation::{Ground, Simulation, simulate};
pub use spot::{BoardSize, Spot};
pub use start::StartState;
