//! Which state to expand next. Every stored state comes up in the end, so running out is a proof.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::novelty::{Novelty, RANKS};
use super::outlook::{Outlook, Scout};
use super::store::NodeId;

/// Lowest rank first, and within a rank oldest first.
#[derive(Default)]
struct Buckets {
    by_rank: Vec<VecDeque<NodeId>>,
    lowest: usize,
}

impl Buckets {
    /// Returns the memory that it has taken.
    fn push(&mut self, rank: usize, node: NodeId) -> usize {
        let added = (rank + 1).saturating_sub(self.by_rank.len());
        self.by_rank.extend(std::iter::repeat_with(VecDeque::new).take(added));
        let bucket = &mut self.by_rank[rank];
        let before = bucket.capacity();
        bucket.push_back(node);
        self.lowest = self.lowest.min(rank);
        added * size_of::<VecDeque<NodeId>>() + (bucket.capacity() - before) * size_of::<NodeId>()
    }

    fn pop(&mut self, mut is_wanted: impl FnMut(usize, NodeId) -> bool) -> Option<NodeId> {
        loop {
            match self.by_rank.get_mut(self.lowest)?.pop_front() {
                Some(node) if is_wanted(self.lowest, node) => return Some(node),
                Some(_) => {}
                None => self.lowest += 1,
            }
        }
    }
}

/// The fewest moves first, which proves a win shortest.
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
            self.queue.by_rank[self.queue.lowest].push_front(node);
            return None;
        }
        Some(node)
    }

    pub fn memory(&self) -> usize {
        self.memory + size_of_val(&*self.costs)
    }
}

/// The states that share their rules.
#[derive(Default)]
struct Family {
    queue: Buckets,
    /// The tiles that a lone player has been able to walk to.
    reached: Vec<u64>,
    is_waiting: bool,
}

/// Several queues that take turns, since each is blind where another is not.
pub struct Curious {
    novelty: Novelty,
    by_novelty: Buckets,
    by_estimate: [Buckets; 2],
    families: Vec<Family>,
    family_of_rules: HashMap<u64, usize>,
    /// The families that have states left, in the order of their next turns.
    rotation: VecDeque<usize>,
    is_expanded: Vec<bool>,
    turn: usize,
    memory: usize,
}

impl Curious {
    pub fn new() -> Self {
        Self {
            novelty: Novelty::new(),
            by_novelty: Buckets::default(),
            by_estimate: Default::default(),
            families: Vec::new(),
            family_of_rules: HashMap::default(),
            rotation: VecDeque::new(),
            is_expanded: Vec::new(),
            turn: 0,
            memory: 0,
        }
    }

    pub fn push(&mut self, node: NodeId, outlook: &Outlook, parent: &Outlook, scout: &Scout) {
        self.is_expanded.push(false);
        self.novelty.make_room(self.is_expanded.len());
        let index = *self.family_of_rules.entry(outlook.rules).or_insert_with(|| {
            self.families.push(Family::default());
            self.memory += 2 * size_of::<Family>() + 8 * outlook.region.len() + 64;
            self.families.len() - 1
        });
        let (family, region) = (&mut self.families[index], &scout.regions[outlook.region.clone()]);
        family.reached.resize(family.reached.len().max(region.len()), 0);
        let widen = |is_wider, (reached, row): (&mut u64, &u64)| {
            is_wider | (std::mem::replace(reached, *reached | row) & row != *row)
        };
        let reaches_further = family.reached.iter_mut().zip(region).fold(false, widen);
        let old_facts = if parent.rules == outlook.rules { &scout.facts[parent.facts.clone()] } else { &[] };
        let rank = self.novelty.of(outlook, scout, old_facts, reaches_further);

        self.memory += family.queue.push(rank, node);
        if !std::mem::replace(&mut family.is_waiting, true) {
            self.rotation.push_back(index);
        }
        if rank < RANKS - 1 {
            self.memory += self.by_novelty.push(rank, node);
            for (queue, estimate) in self.by_estimate.iter_mut().zip(outlook.estimates) {
                self.memory += queue.push(estimate + 2 * rank, node);
            }
        }
    }

    pub fn pop(&mut self) -> Option<NodeId> {
        self.turn += 1;
        let is_fresh = |_, node: NodeId| !self.is_expanded[node as usize];
        let node = match self.turn % 4 {
            0 => self.by_novelty.pop(is_fresh),
            1 => self.by_estimate[0].pop(is_fresh),
            2 => self.by_estimate[1].pop(is_fresh),
            _ => None,
        };
        let node = node.or_else(|| self.pop_from_next_family())?;
        self.is_expanded[node as usize] = true;
        Some(node)
    }

    fn pop_from_next_family(&mut self) -> Option<NodeId> {
        loop {
            let index = self.rotation.pop_front()?;
            let family = &mut self.families[index];
            let node = family.queue.pop(|_, node| !self.is_expanded[node as usize]);
            family.is_waiting = node.is_some();
            if node.is_some() {
                self.rotation.push_back(index);
                return node;
            }
        }
    }

    pub fn memory(&self) -> usize {
        // The table of novelty may be about to double.
        self.memory + self.is_expanded.len() + 2 * self.novelty.memory()
    }
}
