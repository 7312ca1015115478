//! How new a state is. One that puts something where it has not been comes before one that only
//! mixes what has been seen.

use crate::engine::search::random::mix;
use crate::engine::search::space::{Evaluation, Evaluator};

/// From the newest: a thing on a new tile; the same under these rules, or a new tile to walk to; the
/// same with these half-sentences; a new pair of such things; and nothing new.
pub const RANKS: usize = 5;
/// The table has about this many bits for each stored state.
const BITS_A_STATE: usize = 32;

/// A table of bits by hash. A collision makes a state evaluate older than it is, and costs nothing else.
pub struct Novelty {
    bits: Vec<u64>,
}

impl Novelty {
    pub fn new() -> Self {
        Self { bits: vec![0; 1 << 12] }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.bits)
    }

    pub fn make_room(&mut self, states: usize) {
        if states * BITS_A_STATE > 64 * self.bits.len() {
            // One more bit of each hash now counts, and either half may be where it points.
            self.bits.extend_from_within(..);
        }
    }

    #[inline]
    fn is_new(&mut self, key: u64) -> bool {
        let index = (key >> 26) as usize & (self.bits.len() - 1);
        let (word, bit) = (&mut self.bits[index], 1 << (key >> 20 & 63));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// `reaches_further` says that a lone player can get somewhere new under these rules.
    /// `old_facts` are those of the state before, if its rules were the same.
    pub fn of(
        &mut self,
        evaluation: &Evaluation,
        evaluator: &Evaluator,
        old_facts: &[u32],
        reaches_further: bool,
    ) -> usize {
        let facts = &evaluator.facts[evaluation.facts.clone()];
        let rules = evaluation.rules;
        let stage = mix(rules, evaluation.progress);
        let mut is_new = [false, reaches_further, self.is_new(stage), false, true];
        for &fact in facts {
            is_new[2] |= self.is_new(mix(stage, fact.into()));
            if !old_facts.contains(&fact) {
                let under_rules = mix(rules, fact.into());
                is_new[0] |= self.is_new(mix(0, fact.into()));
                is_new[1] |= self.is_new(under_rules);
                if !old_facts.is_empty() {
                    for &other in facts.iter().filter(|&&other| other != fact) {
                        is_new[3] |= self.is_new(mix(
                            rules,
                            u64::from(fact.min(other)) << 32 | u64::from(fact.max(other)),
                        ));
                    }
                }
            }
        }
        is_new.iter().position(|&is_new| is_new).unwrap_or(RANKS - 1)
    }
}
