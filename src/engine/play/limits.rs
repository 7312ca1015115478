//! The sizes past which play stops and says so. Published levels stay far below them.

use std::fmt;

use crate::engine::meaning::MAX_CLAUSES;
use crate::text::phrase::thousands;

/// The game destroys a level that has this many things, so none may start with as many.
pub const THINGS: usize = 2_000;
pub const TILES: usize = 1_000_000;
pub const SIDE: usize = 10_000;
/// Things that have been on the board within one turn. Their numbers must fit 16 bits.
pub const SLOTS: usize = 30_000;
/// How deep pushes, pulls and conditions may nest.
pub const DEPTH: usize = 400;
/// A step of work is about one look at a thing or a tile. A turn of a published level takes some thousands.
pub const TURN_WORK: i64 = 20_000_000;
/// For all the turns of one replay.
pub const REPLAY_WORK: i64 = 200_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Things,
    Tiles,
    Rules,
    TurnWork,
    ReplayWork,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Things => write!(f, "play takes fewer than {} things", thousands(THINGS)),
            Limit::Tiles => {
                write!(f, "play takes at most {} tiles, and {} a side", thousands(TILES), thousands(SIDE))
            }
            Limit::Rules => {
                write!(f, "play takes at most {} rules, the implied ones included", thousands(MAX_CLAUSES))
            }
            Limit::TurnWork => f.write_str("the turn takes more work than play allows"),
            Limit::ReplayWork => f.write_str("the moves take more work in all than play allows"),
        }
    }
}
