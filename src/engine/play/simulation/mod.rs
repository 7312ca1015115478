//! The turn as a search needs it: states that are saved in a few bytes, loaded, and played from
//! again and again. It adds no physics, but for saying where a step can do nothing.

mod codec;
mod game;
mod interface;
mod keke;
mod luck;

use std::sync::Arc;

pub use interface::{Ground, Simulation};

use super::event::Outcome;
use super::keke::KekeWorld;
use super::limits::Limit;
use super::world::World;
use crate::engine::model::{Board, Lexicon, Physics};

/// A level as it starts, and how play then stands.
pub fn simulate(
    board: &Board,
    lexicon: &Arc<Lexicon>,
    physics: Physics,
) -> Result<(Box<dyn Simulation>, Outcome), Limit> {
    Ok(match physics {
        Physics::Keke => {
            let (world, outcome) = KekeWorld::load(board, lexicon)?;
            (Box::new(keke::KekeSimulation::new(world)), outcome)
        }
        Physics::Game | Physics::None => {
            let (world, outcome) = World::load(board, lexicon)?;
            (Box::new(game::GameSimulation::new(world)), outcome)
        }
    })
}
