//! What a win does to the rules on its way.

use std::collections::BTreeSet;

use super::expectation::Expectation;
use crate::analysis::CompiledLevel;
use crate::engine::{Expect, Game, Move};

#[derive(Default)]
pub struct Trace {
    pub moves: Vec<Move>,
    pub used_chance: bool,
    at_start: BTreeSet<String>,
    /// The rules in force after at least one turn, and those in force after every turn.
    ever: BTreeSet<String>,
    always: BTreeSet<String>,
}

impl Trace {
    /// The moves after the one that ends the level are dropped.
    pub fn of(level: &CompiledLevel, moves: &[Move]) -> Self {
        let Some(mut game) = level.game() else { return Self::default() };
        let mut trace = Self { at_start: in_force(&game), ..Self::default() };
        let mut stamp = None;
        for &step in moves {
            if game.outcome().is_over() {
                break;
            }
            game.play(step);
            trace.moves.push(step);
            let before = stamp.replace(game.rules_stamp());
            if before != stamp {
                let rules = in_force(&game);
                trace.always = if before.is_none() { rules.clone() } else { &trace.always & &rules };
                trace.ever.extend(rules);
            }
        }
        Self { used_chance: game.used_chance(), ..trace }
    }

    /// A trace that records no rules, and so needs no replay. It is enough for a level with no `expect`.
    pub fn without_rules(moves: &[Move], used_chance: bool) -> Self {
        Self { moves: moves.to_vec(), used_chance, ..Self::default() }
    }

    pub fn meets(&self, expectation: &Expectation) -> bool {
        match expectation {
            Expectation::Forms(rule) => self.ever.contains(rule),
            Expectation::Breaks(rule) => !self.always.contains(rule),
            Expectation::Moves(least) => self.moves.len() >= *least,
        }
    }

    /// Whether the level meets an expectation before the first move, so that it tests nothing.
    pub fn is_met_at_start(&self, expectation: &Expectation) -> bool {
        match expectation {
            Expectation::Forms(rule) => self.at_start.contains(rule),
            Expectation::Breaks(rule) => !self.at_start.contains(rule),
            Expectation::Moves(_) => false,
        }
    }

    /// The rules that this win forms and breaks.
    pub fn deeds(&self) -> Expect {
        let [forms, breaks] = [self.ever.difference(&self.at_start), self.at_start.difference(&self.always)]
            .map(|rules| rules.cloned().collect());
        Expect { forms, breaks, moves: None }
    }

    /// The rules that this win forms or breaks, and `other` does not.
    pub fn beyond(&self, other: &Trace) -> Vec<Expectation> {
        let Expect { forms, breaks, .. } = self.deeds();
        let deeds =
            forms.into_iter().map(Expectation::Forms).chain(breaks.into_iter().map(Expectation::Breaks));
        deeds.filter(|deed| !other.meets(deed)).collect()
    }
}

/// In capitals, as expectations are compared.
fn in_force(game: &Game) -> BTreeSet<String> {
    game.rules_in_force().iter().map(|rule| rule.to_uppercase()).collect()
}
