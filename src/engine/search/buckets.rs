//! A bucket queue: numbers, ordered by a small rank.

use std::collections::VecDeque;

/// Lowest rank first, and within a rank oldest first.
#[derive(Default)]
pub struct Buckets {
    by_rank: Vec<VecDeque<u32>>,
    lowest: usize,
}

impl Buckets {
    /// Returns the memory that it has taken.
    pub fn push(&mut self, rank: usize, node: u32) -> usize {
        let added = (rank + 1).saturating_sub(self.by_rank.len());
        self.by_rank.extend(std::iter::repeat_with(VecDeque::new).take(added));
        let bucket = &mut self.by_rank[rank];
        let before = bucket.capacity();
        bucket.push_back(node);
        self.lowest = self.lowest.min(rank);
        added * size_of::<VecDeque<u32>>() + (bucket.capacity() - before) * size_of::<u32>()
    }

    pub fn pop(&mut self, mut is_wanted: impl FnMut(usize, u32) -> bool) -> Option<u32> {
        loop {
            match self.by_rank.get_mut(self.lowest)?.pop_front() {
                Some(node) if is_wanted(self.lowest, node) => return Some(node),
                Some(_) => {}
                None => self.lowest += 1,
            }
        }
    }

    /// Puts back the number that was last taken.
    pub fn unpop(&mut self, node: u32) {
        self.by_rank[self.lowest].push_front(node);
    }
}
