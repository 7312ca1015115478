//! The frontier that finds a win soonest: several queues that take turns, since each heuristic fails on
//! other levels. Every stored state comes up in the end, so running out is a proof.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::novelty::{Novelty, RANKS};
use crate::engine::search::buckets::Buckets;
use crate::engine::search::space::store::NodeId;
use crate::engine::search::space::{Evaluation, Evaluator, MAX_ESTIMATE};

/// One rank of novelty weighs as much as this many tiles on the way to a win.
const PER_NOVELTY: usize = 2;

/// The states that share their rules.
#[derive(Default)]
struct RuleGroup {
    queue: Buckets,
    /// The tiles that a lone player has been able to walk to.
    reached: Vec<u64>,
    is_waiting: bool,
}

pub struct GreedyFrontier {
    novelty: Novelty,
    by_novelty: Buckets,
    by_way_to_win: Buckets,
    groups: Vec<RuleGroup>,
    group_of_rules: HashMap<u64, usize>,
    /// The groups that have states left, in the order of their next turns.
    rotation: VecDeque<usize>,
    is_expanded: Vec<bool>,
    /// The first state of each set of rules, until someone takes them.
    pub discoveries: Vec<NodeId>,
    turn: usize,
    memory: usize,
}

impl GreedyFrontier {
    pub fn new() -> Self {
        Self {
            novelty: Novelty::new(),
            by_novelty: Buckets::default(),
            by_way_to_win: Buckets::default(),
            groups: Vec::new(),
            group_of_rules: HashMap::default(),
            rotation: VecDeque::new(),
            is_expanded: Vec::new(),
            discoveries: Vec::new(),
            turn: 0,
            memory: 0,
        }
    }

    pub fn push(
        &mut self,
        node: NodeId,
        evaluation: &Evaluation,
        parent: &Evaluation,
        evaluator: &Evaluator,
    ) {
        self.is_expanded.push(false);
        self.novelty.make_room(self.is_expanded.len());
        let index = *self.group_of_rules.entry(evaluation.rules).or_insert_with(|| {
            self.groups.push(RuleGroup::default());
            self.discoveries.push(node);
            self.memory += 2 * size_of::<RuleGroup>() + 8 * evaluation.region.len() + 64;
            self.groups.len() - 1
        });
        let (group, region) = (&mut self.groups[index], &evaluator.regions[evaluation.region.clone()]);
        group.reached.resize(group.reached.len().max(region.len()), 0);
        let mut reaches_further = false;
        for (reached, row) in group.reached.iter_mut().zip(region) {
            reaches_further |= row & !*reached != 0;
            *reached |= row;
        }
        let old_facts =
            if parent.rules == evaluation.rules { &evaluator.facts[parent.facts.clone()] } else { &[] };
        let novelty = self.novelty.of(evaluation, evaluator, old_facts, reaches_further);

        self.memory += group.queue.push(novelty, node);
        if !std::mem::replace(&mut group.is_waiting, true) {
            self.rotation.push_back(index);
        }
        if novelty < RANKS - 1 {
            self.memory += self.by_novelty.push(novelty, node);
            if evaluation.way_to_win < MAX_ESTIMATE {
                self.memory += self.by_way_to_win.push(PER_NOVELTY * novelty + evaluation.way_to_win, node);
            }
        }
    }

    pub fn pop(&mut self) -> Option<NodeId> {
        self.turn += 1;
        let is_fresh = |_, node: NodeId| !self.is_expanded[node as usize];
        let node = match self.turn % 3 {
            0 => self.by_novelty.pop(is_fresh),
            1 => self.by_way_to_win.pop(is_fresh),
            _ => None,
        };
        let node = node.or_else(|| self.pop_from_next_group())?;
        self.is_expanded[node as usize] = true;
        Some(node)
    }

    fn pop_from_next_group(&mut self) -> Option<NodeId> {
        loop {
            let index = self.rotation.pop_front()?;
            let group = &mut self.groups[index];
            let node = group.queue.pop(|_, node| !self.is_expanded[node as usize]);
            group.is_waiting = node.is_some();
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
