//! The order that finds a win soonest: several queues that take turns, since each is blind where
//! another is not. Every stored state comes up in the end, so running out is a proof.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::aims::{Aim, MAX_SENTENCES};
use super::buckets::Buckets;
use super::novelty::{Novelty, RANKS};
use super::outlook::{MAX_ESTIMATE, Outlook, Scout};
use super::store::{NodeId, mix};

// What each thing adds to a state's rank in a queue. A push that a sentence still needs adds 1.
const PER_NOVELTY: usize = 8;
const PER_TILE: usize = 4;
/// For each doubling of the states that were as near to the same aim.
const PER_CROWD: usize = 4;
const NOT_WINNING: usize = 6;
const SPELLED_BEFORE: usize = 6;
const MOST_DAMAGE: usize = 12;

/// The states that share their rules.
#[derive(Default)]
struct Family {
    queue: Buckets,
    /// The tiles that a lone player has been able to walk to.
    reached: Vec<u64>,
    is_waiting: bool,
}

pub struct Curious {
    novelty: Novelty,
    by_novelty: Buckets,
    by_way_to_win: Buckets,
    by_aim: Buckets,
    /// By a hash of rules, plan and distance, how many states have come that near. A plan that cannot
    /// be finished gathers a crowd, and so makes way for others.
    crowds: Vec<u8>,
    was_spelled: Vec<bool>,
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
            by_way_to_win: Buckets::default(),
            by_aim: Buckets::default(),
            crowds: vec![0; 1 << 19],
            was_spelled: vec![false; MAX_SENTENCES],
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
        let mut reaches_further = false;
        for (reached, row) in family.reached.iter_mut().zip(region) {
            reaches_further |= row & !*reached != 0;
            *reached |= row;
        }
        let old_facts = if parent.rules == outlook.rules { &scout.facts[parent.facts.clone()] } else { &[] };
        let (novelty, damage) =
            (self.novelty.of(outlook, scout, old_facts, reaches_further), outlook.damage.min(MOST_DAMAGE));
        let rank = PER_NOVELTY * novelty + damage;

        self.memory += family.queue.push(rank / 2, node);
        if !std::mem::replace(&mut family.is_waiting, true) {
            self.rotation.push_back(index);
        }
        if novelty < RANKS - 1 {
            self.memory += self.by_novelty.push(rank, node);
            if outlook.way_to_win < MAX_ESTIMATE {
                self.memory += self.by_way_to_win.push(rank + PER_TILE * outlook.way_to_win, node);
            }
        }
        if let Some(rank) =
            scout.aims[outlook.aims.clone()].iter().filter_map(|aim| self.rank_of(aim, outlook.rules)).min()
        {
            self.memory += self.by_aim.push(rank + damage, node);
        }
    }

    /// None for an aim that is reached, or hopelessly crowded.
    fn rank_of(&mut self, aim: &Aim, rules: u64) -> Option<usize> {
        let was_spelled = &mut self.was_spelled[usize::from(aim.sentence)];
        *was_spelled |= aim.distance == 0;
        let slot = (mix(rules, u64::from(aim.plan) << 8 | u64::from(aim.distance)) >> 32) as usize
            % self.crowds.len();
        self.crowds[slot] = self.crowds[slot].checked_add(1).filter(|_| aim.distance > 0)?;
        let crowd = PER_CROWD * u32::from(self.crowds[slot]).pow(2).ilog2() as usize / 2;
        Some(
            crowd
                + usize::from(aim.distance)
                + NOT_WINNING * usize::from(!aim.wins)
                + SPELLED_BEFORE * usize::from(*was_spelled),
        )
    }

    pub fn pop(&mut self) -> Option<NodeId> {
        self.turn += 1;
        let is_fresh = |_, node: NodeId| !self.is_expanded[node as usize];
        let node = match self.turn % 6 {
            0 => self.by_novelty.pop(is_fresh),
            2 => self.by_way_to_win.pop(is_fresh),
            4 => None,
            _ => self.by_aim.pop(is_fresh),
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
        self.memory + self.is_expanded.len() + self.crowds.len() + 2 * self.novelty.memory()
    }
}
