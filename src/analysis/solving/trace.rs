//! What a win does on its way.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::expectation::{Expectation, Requirement};
use crate::analysis::CompiledLevel;
use crate::engine::{Event, Expect, Game, Move};
use crate::replay::{self, RuleChange, Standing};

/// A win with more changes of rule than this is told only up to there.
const MAX_CHANGES: usize = 1_000;
/// Asking whether a win depends on a deed takes a replay. These share the work of one game.
const MAX_TRIALS: usize = 32;

#[derive(Default)]
pub struct Trace {
    pub moves: Vec<Move>,
    pub used_chance: bool,
    pub changes: Vec<RuleChange>,
    at_start: BTreeSet<String>,
    /// The rules in force after at least one turn, and those in force after every turn.
    ever: BTreeSet<String>,
    always: BTreeSet<String>,
    /// The kinds that were moved, changed or destroyed, and those of them that were not YOU at the time.
    touched: BTreeSet<String>,
    pub handled: BTreeSet<String>,
    idea: OnceCell<Vec<Expectation>>,
}

impl Trace {
    /// The moves after the one that ends the level are dropped.
    pub fn of(level: &CompiledLevel, moves: &[Move]) -> Self {
        let Some(mut game) = level.game() else { return Self::default() };
        let mut in_force = game.rules_in_force();
        let mut trace = Self { at_start: in_force.iter().cloned().collect(), ..Self::default() };
        for &step in moves {
            if game.outcome().is_over() {
                break;
            }
            let change = replay::play_noting_rules(&mut game, step, &mut in_force);
            if trace.moves.is_empty() {
                trace.ever.extend(in_force.iter().cloned());
                trace.always = trace.ever.clone();
            }
            trace.moves.push(step);
            game.events().iter().for_each(|event| trace.note(event));
            if let Some(change) = change {
                trace.ever.extend(change.gained.iter().cloned());
                change.lost.iter().for_each(|rule| _ = trace.always.remove(rule));
                trace.changes.extend((trace.changes.len() < MAX_CHANGES).then_some(change));
            }
        }
        Self { used_chance: game.used_chance(), ..trace }
    }

    /// A trace that records nothing, and so needs no replay. It is enough where nothing is expected.
    pub fn bare(moves: &[Move], used_chance: bool) -> Self {
        Self { moves: moves.to_vec(), used_chance, ..Self::default() }
    }

    fn note(&mut self, event: &Event) {
        let (Event::Moved { actor, .. } | Event::Changed { actor, .. } | Event::Destroyed { actor, .. }) =
            event
        else {
            return;
        };
        for kinds in
            [Some(&mut self.touched), (!actor.is_you).then_some(&mut self.handled)].into_iter().flatten()
        {
            if !kinds.contains(actor.kind.as_str()) {
                kinds.insert(actor.kind.to_string());
            }
        }
    }

    /// Of two wins, the one with the lower rank is the better.
    pub fn rank(&self) -> (bool, usize) {
        (self.used_chance, self.moves.len())
    }

    pub fn meets(&self, expectation: &Expectation) -> bool {
        match expectation {
            Expectation::Forms(rule) => self.ever.contains(rule),
            Expectation::Breaks(rule) => !self.always.contains(rule),
            Expectation::Uses(kind) => self.touched.contains(kind),
            Expectation::Never(rule) => !self.at_start.contains(rule) && !self.ever.contains(rule),
            Expectation::Moves(least) => self.moves.len() >= *least,
        }
    }

    /// The first of a requirement's ways that this win takes.
    pub fn way_in<'a>(&self, Requirement(ways): &'a Requirement) -> Option<&'a Vec<Expectation>> {
        ways.iter().find(|way| way.iter().all(|expectation| self.meets(expectation)))
    }

    /// Whether the level meets a requirement before the first move, so that it tests nothing.
    pub fn is_met_at_start(&self, Requirement(ways): &Requirement) -> bool {
        let is_met = |expectation: &Expectation| match expectation {
            Expectation::Forms(rule) => self.at_start.contains(rule),
            Expectation::Breaks(rule) => !self.at_start.contains(rule),
            Expectation::Uses(_) | Expectation::Never(_) | Expectation::Moves(_) => false,
        };
        ways.iter().any(|way| way.iter().all(is_met))
    }

    /// The rules that this win forms and breaks, in the order of play.
    pub fn deeds(&self) -> Vec<Expectation> {
        let breaks = self.at_start.difference(&self.always).cloned().map(Expectation::Breaks);
        let mut deeds = Vec::from_iter(
            breaks.chain(self.ever.difference(&self.at_start).cloned().map(Expectation::Forms)),
        );
        deeds.sort_by_cached_key(|deed| self.move_of(deed).unwrap_or(usize::MAX));
        deeds
    }

    /// The move on which a rule is first formed, or first broken.
    pub fn move_of(&self, deed: &Expectation) -> Option<usize> {
        let does_it = |change: &&RuleChange| match deed {
            Expectation::Forms(rule) => change.gained.binary_search(rule).is_ok(),
            Expectation::Breaks(rule) => change.lost.binary_search(rule).is_ok(),
            _ => false,
        };
        self.changes.iter().find(does_it).map(|change| change.at)
    }

    /// The deeds that this win depends on. The others merely happen: the same moves win if those rules
    /// stay as they were at the start.
    pub fn idea(&self, level: &CompiledLevel) -> &[Expectation] {
        self.idea.get_or_init(|| {
            let (mut deeds, mut trials) = (self.deeds(), 0..MAX_TRIALS);
            let Some(mut start) = level.game() else { return deeds };
            deeds.retain(|deed| {
                if trials.next().is_none() {
                    return true;
                }
                let mut pinned = start.clone();
                pinned.pin(&deed.entry().1);
                let mut game = pinned.clone();
                game.play_all(&self.moves);
                let is_needed = Standing::of(&game) != Standing::Wins;
                if !is_needed {
                    start = pinned;
                }
                start.set_work_left(game.work_left().min(Game::WORK));
                is_needed
            });
            deeds
        })
    }

    /// A table of `expect` that lets wins of this kind pass.
    pub fn as_way(&self, level: &CompiledLevel) -> Expect {
        Expectation::table(self.idea(level).iter().cloned().chain(Expectation::nearly(self.moves.len())))
    }
}
