//! The order of the fewest moves first, which proves a win shortest.

use super::buckets::Buckets;
use super::store::NodeId;

#[derive(Default)]
pub struct Cheapest {
    queue: Buckets,
    /// By node, the fewest moves known to lead there.
    pub costs: Vec<u32>,
    memory: usize,
}

impl Cheapest {
    pub fn push(&mut self, node: NodeId, cost: u32) {
        match self.costs.get_mut(node as usize) {
            Some(known) => *known = cost,
            None => self.costs.push(cost),
        }
        self.memory += self.queue.push(cost as usize, node);
    }

    /// The next state that costs less than `bound`.
    pub fn pop_below(&mut self, bound: u32) -> Option<NodeId> {
        let node = self.queue.pop(|cost, node| self.costs[node as usize] as usize == cost)?;
        if self.costs[node as usize] >= bound {
            self.queue.unpop(node);
            return None;
        }
        Some(node)
    }

    pub fn memory(&self) -> usize {
        self.memory + size_of_val(&*self.costs)
    }
}
