//! Bounds the work on one board, so that an explosive one is refused before it is built.

use crate::text::{cancel, limits};

/// The board spells too many rules, or rules that are too long in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

pub struct ParseBudget {
    steps: usize,
    rules: usize,
}

impl ParseBudget {
    /// Enough to read every word several times over, and to build the most rules allowed.
    pub fn for_board(words: usize) -> Self {
        Self { steps: 12_000_000 + 24 * words, rules: limits::RULES }
    }

    /// Enough for one short line.
    pub fn for_trial() -> Self {
        Self { steps: 4_000, rules: 256 }
    }

    /// For work that builds no rules.
    pub fn of_steps(steps: usize) -> Self {
        Self { steps, rules: 0 }
    }

    pub fn left(&self) -> usize {
        self.steps
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        let left = self.steps.checked_sub(steps).ok_or(Exhausted)?;
        // Once in every 4,096 steps.
        if std::mem::replace(&mut self.steps, left) >> 12 != left >> 12 {
            cancel::checkpoint();
        }
        Ok(())
    }

    pub fn spend_rules(&mut self, rules: usize) -> Result<(), Exhausted> {
        self.rules = self.rules.checked_sub(rules).ok_or(Exhausted)?;
        Ok(())
    }
}
