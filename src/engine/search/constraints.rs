//! Checks a path against the constraints of a query, one turn at a time.

use smallvec::SmallVec;

use super::request::Constraint;
use crate::engine::meaning::Noun;
use crate::engine::play::{Id, Simulation, Spot, ThingState};

/// A bit for each `OnceInForce` rule that has not been in force yet. It is part of a state.
pub type Pending = u8;
/// One bit of a state's first byte is put to another use.
const MAX_PENDING: usize = 7;

/// Where the things stand that must stay untouched, each with the number of its constraint.
pub type Anchors = SmallVec<[(usize, Spot); 8]>;

pub struct Monitor {
    /// Rules, each with whether it must be in force after every turn or after none.
    invariants: Vec<(String, bool)>,
    once: Vec<String>,
    /// Each kind as its noun and, for a word, its number.
    untouched: Vec<(Noun, u16)>,
    /// A win must have fewer moves than this.
    pub move_bound: Option<usize>,
}

impl Monitor {
    /// None if there are too many constraints to track.
    pub fn new(constraints: &[Constraint], simulation: &dyn Simulation) -> Option<Self> {
        let mut monitor =
            Self { invariants: Vec::new(), once: Vec::new(), untouched: Vec::new(), move_bound: None };
        let kinds = simulation.start().catalog.kinds();
        for constraint in constraints {
            match constraint {
                Constraint::NeverInForce(rule) => monitor.invariants.push((rule.clone(), false)),
                Constraint::AlwaysInForce(rule) => monitor.invariants.push((rule.clone(), true)),
                Constraint::OnceInForce(rule) => monitor.once.push(rule.clone()),
                Constraint::Untouched(name) => {
                    let named = kinds.iter().zip(0..).filter(|(facts, _)| facts.name == name);
                    monitor.untouched.extend(named.map(|(facts, kind)| (facts.noun, kind)));
                }
                &Constraint::FewerMoves(bound) => {
                    monitor.move_bound = Some(monitor.move_bound.map_or(bound, |other| other.min(bound)));
                }
            }
        }
        (monitor.once.len() <= MAX_PENDING).then_some(monitor)
    }

    /// Whether it limits anything but the number of moves.
    pub fn limits_paths(&self) -> bool {
        !(self.invariants.is_empty() && self.once.is_empty() && self.untouched.is_empty())
    }

    pub fn pending_at_start(&self, simulation: &dyn Simulation) -> Pending {
        self.still_pending(simulation, (1 << self.once.len()) - 1)
    }

    fn still_pending(&self, simulation: &dyn Simulation, pending: Pending) -> Pending {
        let met = self.once.iter().zip(0..).filter(|(rule, _)| simulation.is_in_force(rule));
        met.fold(pending, |pending, (_, bit)| pending & !(1 << bit))
    }

    /// The number of the constraint that keeps a thing untouched, if there is one.
    pub fn anchor_of(&self, simulation: &dyn Simulation, id: Id) -> Option<usize> {
        let thing = &simulation.position()[id];
        self.untouched.iter().position(|&(noun, kind)| match noun {
            _ if thing.has(ThingState::GONE) => false,
            Noun::TEXT => thing.kind.0 == kind,
            _ => simulation.present_noun(thing.noun) == noun,
        })
    }

    /// What `after_turn` must know of the position before the turn.
    pub fn anchors(&self, simulation: &dyn Simulation) -> Anchors {
        let position = simulation.position();
        let ids = (0..position.next_id()).take_while(|_| !self.untouched.is_empty());
        let mut anchors: Anchors =
            ids.filter_map(|id| Some((self.anchor_of(simulation, id)?, position[id].spot))).collect();
        anchors.sort_unstable();
        anchors
    }

    /// None if the last turn has broken a constraint. A win counts only once nothing is pending.
    pub fn after_turn(
        &self,
        simulation: &dyn Simulation,
        before: &Anchors,
        pending: Pending,
    ) -> Option<Pending> {
        if !before.is_empty() {
            // Both lists are sorted, and new things may have come.
            let mut now = self.anchors(simulation).into_iter();
            if !before.iter().all(|&anchor| now.any(|other| other == anchor)) {
                return None;
            }
        }
        let holds = self.invariants.iter().all(|(rule, wanted)| simulation.is_in_force(rule) == *wanted);
        holds.then(|| self.still_pending(simulation, pending))
    }
}
