//! For each feature, the best position that has it. The rarest features are explored from first.

use hashbrown::HashTable;

use super::features::{Family, Feature};
use crate::engine::model::Move;
use crate::engine::search::buckets::Buckets;

/// The order in which the families take turns.
const ROTATION: [Family; 16] = {
    use Family::*;
    [
        Remote, Placement, World, Remote, Placement, Remote, Placement, Stage, Remote, Placement, World,
        Remote, Placement, Remote, Placement, World,
    ]
};
const FAMILIES: usize = Family::Remote as usize + 1;
/// How many more moves a position may take for each point of promise.
const MOVES_PER_PROMISE: usize = 30;
/// The same, in the hunt for a shorter win.
const MOVES_PER_PROMISE_IF_THRIFTY: usize = 2;
/// Promise counts in a niche's rank, up to this far above that of the start, and twice as far below.
const MOST_GAIN: i16 = 20;
/// A rollout counts as one more visit for each so much work, so that costly positions get fewer.
const WORK_PER_VISIT: usize = 20;

pub type EliteId = u32;
pub type NicheId = u32;

/// A position that is or was the best with some feature, and the way there from an earlier one.
struct Elite {
    parent: EliteId,
    /// Where its state and its moves end. They start where those of the one before it end.
    state_end: u32,
    moves_end: u32,
    /// The number of moves from the start.
    depth: u32,
}

/// What is known of one feature.
struct Niche {
    hash: u64,
    family: Family,
    /// The niche of the stage that it was first seen in. That of a world is its own.
    stage: NicheId,
    /// For a stage or a world, how often one of its niches has been explored from.
    picks: u32,
    elite: EliteId,
    depth: u32,
    /// Against that of the start.
    promise: i16,
    /// How often it has been seen or explored from.
    visits: u16,
    /// Where it is in its queue. An entry of any other rank is stale.
    rank: u16,
}

/// A position that a rollout has reached.
pub struct Reached<'a> {
    pub parent: EliteId,
    pub state: &'a [u8],
    pub moves: &'a [Move],
    /// Its world and its stage come first, in that order.
    pub features: &'a [Feature],
    pub promise: i16,
}

#[derive(Default)]
pub struct Archive {
    elites: Vec<Elite>,
    states: Vec<u8>,
    moves: Vec<Move>,
    niches: Vec<Niche>,
    table: HashTable<NicheId>,
    queues: [Buckets; FAMILIES],
    queue_memory: usize,
    first_promise: i16,
    turn: usize,
    is_thrifty: bool,
}

impl Archive {
    /// A thrifty archive cares more for few moves than for promise.
    pub fn new(is_thrifty: bool) -> Self {
        Self { is_thrifty, ..Self::default() }
    }

    pub fn memory(&self) -> usize {
        // The table may be about to double.
        let tables = size_of_val(&*self.niches) + 3 * self.table.allocation_size() + self.queue_memory;
        size_of_val(&*self.elites) + self.states.len() + size_of_val(&*self.moves) + tables
    }

    pub fn feature_count(&self) -> usize {
        self.niches.len()
    }

    pub fn depth(&self, elite: EliteId) -> usize {
        self.elites.get(elite as usize).map_or(0, |elite| elite.depth as usize)
    }

    pub fn state(&self, elite: EliteId) -> &[u8] {
        let start = elite.checked_sub(1).map_or(0, |before| self.elites[before as usize].state_end);
        &self.states[start as usize..self.elites[elite as usize].state_end as usize]
    }

    /// The moves from the start.
    pub fn path(&self, mut elite: EliteId) -> Vec<Move> {
        let mut parts = Vec::new();
        while elite > 0 {
            let [before, own] = [elite - 1, elite].map(|index| &self.elites[index as usize]);
            parts.push(&self.moves[before.moves_end as usize..own.moves_end as usize]);
            elite = own.parent;
        }
        parts.into_iter().rev().flatten().copied().collect()
    }

    /// Keeps a position if it is the first or the best with some feature, and returns whether it did.
    /// The first that is offered must be the start.
    pub fn offer(&mut self, candidate: &Reached) -> bool {
        if self.elites.is_empty() {
            self.first_promise = candidate.promise;
        }
        let (elite, promise) = (self.elites.len() as EliteId, candidate.promise - self.first_promise);
        let depth = (self.depth(candidate.parent) + candidate.moves.len()) as u32;
        let price = if self.is_thrifty { MOVES_PER_PROMISE_IF_THRIFTY } else { MOVES_PER_PROMISE } as i64;
        let worth = |promise: i16, depth: u32| price * i64::from(promise) - i64::from(depth);
        let (mut is_kept, mut stage) = (false, 0);
        for &Feature { hash, family } in candidate.features {
            let niches = &mut self.niches;
            let found = self.table.find(hash, |&id| niches[id as usize].hash == hash).copied();
            let id = found.unwrap_or(niches.len() as NicheId);
            if matches!(family, Family::World | Family::Stage) {
                stage = id;
            }
            match found {
                Some(_) => {
                    let niche = &mut niches[id as usize];
                    niche.visits = niche.visits.saturating_add(1);
                    if worth(promise, depth) <= worth(niche.promise, niche.depth) {
                        continue;
                    }
                    // More words are free here than in the position that those visits went to.
                    niche.visits >>= u8::from(promise > niche.promise);
                    (niche.elite, niche.promise, niche.depth) = (elite, promise, depth);
                }
                None => {
                    let (picks, visits, rank) = (0, 0, u16::MAX);
                    niches.push(Niche { hash, family, stage, picks, elite, depth, promise, visits, rank });
                    self.table.insert_unique(hash, id, |&id| niches[id as usize].hash);
                }
            }
            is_kept = true;
            if self.due_rank(id) < self.niches[id as usize].rank {
                self.enqueue(id);
            }
        }
        if is_kept {
            self.states.extend_from_slice(candidate.state);
            self.moves.extend_from_slice(candidate.moves);
            let (state_end, moves_end) = (self.states.len() as u32, self.moves.len() as u32);
            self.elites.push(Elite { parent: candidate.parent, state_end, moves_end, depth });
        }
        is_kept
    }

    /// The lowest goes first. Twice the visits weigh as much as eight points of promise, and as twice the
    /// picks of its stage. So a stage with many placements does not starve one with few.
    fn due_rank(&self, id: NicheId) -> u16 {
        let niche = &self.niches[id as usize];
        let rarity = (u64::from(niche.visits / 2) + 1).pow(4).ilog2();
        let crowding = 4 * (self.niches[niche.stage as usize].picks / 4 + 1).ilog2();
        let loss = MOST_GAIN - niche.promise.clamp(-2 * MOST_GAIN, MOST_GAIN);
        (rarity + crowding) as u16 + loss as u16 / 2
    }

    fn enqueue(&mut self, id: NicheId) {
        let rank = self.due_rank(id);
        let niche = &mut self.niches[id as usize];
        niche.rank = rank;
        self.queue_memory += self.queues[niche.family as usize].push(niche.rank.into(), id);
    }

    /// The position to explore from next, and the niche that it was picked for. The start must be in.
    pub fn select(&mut self) -> (NicheId, EliteId) {
        loop {
            self.turn += 1;
            let family = ROTATION[self.turn % ROTATION.len()] as usize;
            while let Some(id) =
                self.queues[family].pop(|rank, id| usize::from(self.niches[id as usize].rank) == rank)
            {
                // A visit does not move a niche in its queue. That is made up for here.
                let Niche { rank, elite, stage, visits, .. } = self.niches[id as usize];
                let is_due = self.due_rank(id) <= rank;
                self.niches[id as usize].visits = visits.saturating_add(is_due.into());
                self.enqueue(id);
                if is_due {
                    self.niches[stage as usize].picks += 1;
                    return (id, elite);
                }
            }
        }
    }

    pub fn charge(&mut self, niche: NicheId, work: usize) {
        let visits = &mut self.niches[niche as usize].visits;
        *visits = visits.saturating_add((work / WORK_PER_VISIT).min(u16::MAX.into()) as u16);
    }
}
