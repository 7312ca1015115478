//! The frontier of Dijkstra's algorithm: the fewest moves go first, which proves a win shortest.
//!
//! Most long walks cost more than the best win, so a walk of n steps is put off until the search is n
//! moves deeper (partial expansion).

use crate::engine::search::buckets::Buckets;
use crate::engine::search::space::store::{self, NodeId};

/// Marks a state in the queue that has had its nearer edges followed.
const RESUMED: NodeId = 1 << 31;

#[derive(Default)]
pub struct UniformCostFrontier {
    queue: Buckets,
    /// By node, the fewest moves known to lead there.
    pub costs: Vec<u32>,
    memory: usize,
}

impl UniformCostFrontier {
    pub fn push(&mut self, node: NodeId, cost: u32) {
        match self.costs.get_mut(node as usize) {
            Some(known) => *known = cost,
            None => self.costs.push(cost),
        }
        store::leap(&mut self.costs);
        self.memory += self.queue.push(cost as usize, node);
    }

    /// Brings a state back at that depth, for its edges that lead deeper.
    pub fn resume(&mut self, node: NodeId, depth: u32) {
        self.memory += self.queue.push(depth as usize, node | RESUMED);
    }

    /// The next state, and its depth, if that is less than `bound`.
    pub fn pop_below(&mut self, bound: u32) -> Option<(NodeId, u32)> {
        let mut depth = 0;
        let entry = self.queue.pop(|bucket, entry| {
            depth = bucket as u32;
            entry & RESUMED != 0 || self.costs[entry as usize] == depth
        })?;
        if depth >= bound {
            self.queue.unpop(entry);
            return None;
        }
        Some((entry & !RESUMED, depth))
    }

    pub fn memory(&self) -> usize {
        self.memory + size_of_val(&*self.costs)
    }
}
