//! Plays a list of moves with every outcome that chance could give.

use std::sync::Arc;

use foldhash::HashSet;

use crate::engine::model::{Board, Lexicon, Move};
use crate::engine::play::event::Outcome;
use crate::engine::play::game::Game;
use crate::engine::play::turn::Roll;
use crate::engine::play::world::World;
use crate::text::cancel;

/// The most positions that chance may lead to after one move, and the most outcomes of one turn.
const MAX_POSITIONS: usize = 512;
/// The work that a copy of a world costs, beside a step for each tile and a few for each thing.
const COPY_WORK: i64 = 500;

impl Game {
    /// The work that `luck_may_matter` is worth.
    pub const LUCK_WORK: i64 = Self::WORK / 16;

    /// Whether some luck could give the moves another result than `wins`. It is false only if every
    /// outcome of chance was tried before `work_left` ran out. Only the game's physics has chance.
    pub fn luck_may_matter(
        board: &Board,
        lexicon: &Arc<Lexicon>,
        moves: &[Move],
        wins: bool,
        work_left: &mut i64,
    ) -> bool {
        let Ok((start, _)) = World::load(board, lexicon) else { return true };
        // The rolls of loading cannot be scripted.
        if start.record.dice.get().is_some() {
            return true;
        }
        let copy_work = COPY_WORK + board.width * board.height + 4 * board.object_count() as i64;
        let mut worlds = vec![start];
        for &input in moves {
            let (mut next, mut seen) = (Vec::new(), HashSet::default());
            for before in &worlds {
                let mut script = Some(Vec::new());
                while let Some(rolls) = script {
                    cancel::checkpoint();
                    let mut world = before.clone();
                    world.record.script = Some(rolls.into());
                    world.reader.make_room(&world.start.catalog, &mut world.parsed);
                    let outcome = world.play(input);
                    let rolls = world.record.script.take().unwrap_or_default().into_inner();
                    // EMPTY that moves rolls for every tile, so there is no use in starting on that.
                    if rolls.iter().map(|roll| roll.choices).fold(1, usize::saturating_mul) > MAX_POSITIONS {
                        return true;
                    }
                    script = next_script(rolls);
                    *work_left -= copy_work + world.position.work_done() as i64;
                    match outcome {
                        _ if *work_left < 0 || next.len() > MAX_POSITIONS => return true,
                        Outcome::Won | Outcome::Transformed if wins => {}
                        Outcome::Destroyed(_) if !wins => {}
                        Outcome::Playing | Outcome::Stuck => {
                            next.extend(seen.insert(state(&world)).then_some(world))
                        }
                        _ => return true,
                    }
                }
            }
            worlds = next;
        }
        wins && !worlds.is_empty()
    }
}

/// Counts on like an odometer. None once every script has been played.
fn next_script(mut rolls: Vec<Roll>) -> Option<Vec<Roll>> {
    let last = rolls.iter().rposition(|roll| roll.pick + 1 < roll.choices)?;
    rolls.truncate(last + 1);
    rolls[last].pick += 1;
    Some(rolls)
}

/// All that the next turns depend on.
fn state(world: &World) -> Vec<u64> {
    world.position.description().chain([world.rules().fingerprint]).collect()
}
