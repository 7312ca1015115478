//! A queue of states by a small rank.

use std::collections::VecDeque;

use super::store::NodeId;

/// Lowest rank first, and within a rank oldest first.
#[derive(Default)]
pub struct Buckets {
    by_rank: Vec<VecDeque<NodeId>>,
    lowest: usize,
}

impl Buckets {
    /// Returns the memory that it has taken.
    pub fn push(&mut self, rank: usize, node: NodeId) -> usize {
        let added = (rank + 1).saturating_sub(self.by_rank.len());
        self.by_rank.extend(std::iter::repeat_with(VecDeque::new).take(added));
        let bucket = &mut self.by_rank[rank];
        let before = bucket.capacity();
        bucket.push_back(node);
        self.lowest = self.lowest.min(rank);
        added * size_of::<VecDeque<NodeId>>() + (bucket.capacity() - before) * size_of::<NodeId>()
    }

    pub fn pop(&mut self, mut is_wanted: impl FnMut(usize, NodeId) -> bool) -> Option<NodeId> {
        loop {
            match self.by_rank.get_mut(self.lowest)?.pop_front() {
                Some(node) if is_wanted(self.lowest, node) => return Some(node),
                Some(_) => {}
                None => self.lowest += 1,
            }
        }
    }

    /// Puts back the state that was last taken.
    pub fn unpop(&mut self, node: NodeId) {
        self.by_rank[self.lowest].push_front(node);
    }
}
