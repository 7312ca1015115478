//! An object that is WORD also reads as its noun.

use super::layers;
use crate::engine::meaning::Noun;
use crate::engine::model::Known;
use crate::engine::play::position::ThingState;
use crate::engine::play::turn::Turn;

/// After this many readings that do not settle, the level is destroyed as a loop.
pub const MAX_READINGS: usize = 200;

/// Flags the objects that the current rules make WORD.
pub fn mark(turn: &mut Turn) {
    layers::store(turn, Known::Word, ThingState::READS);
}

/// A hash of the WORD rules that have objects on the board. The rules are read until it stays the same.
pub fn signature(turn: &Turn) -> u64 {
    let clauses = turn.rules.about(Known::Word).iter();
    let with_objects = clauses.filter(|clause| {
        clause.subject != Noun::TEXT && turn.position.named(clause.subject).next().is_some()
    });
    let mut scopes: smallvec::SmallVec<[u64; 8]> = with_objects.map(|clause| clause.scope()).collect();
    scopes.sort_unstable();
    scopes.dedup();
    scopes.into_iter().fold(0, u64::wrapping_add)
}
