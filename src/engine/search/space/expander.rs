//! Plays every move that matters from a state, and describes the states that they lead to.

use std::ops::Range;

use super::dead_ends::CutContext;
use super::evaluation::{Evaluation, Evaluator};
use super::reasons::Observations;
use super::store::{self, Edge, NodeId, Store};
use super::walks::Walks;
use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, MAX_MOVES, Move, WordSet};
use crate::engine::play::{Id, Outcome, Position, Simulation, Spot};
use crate::engine::search::constraints::{Anchors, Pending};
use crate::engine::search::meter::{Meter, Watchdog};
use crate::engine::search::request::Doubt;

/// A state, and which of its edges to follow, by the moves that they take.
#[derive(Clone, Copy)]
pub struct EdgeRange {
    pub node: NodeId,
    pub after: u32,
    pub up_to: u32,
    /// An edge of this many moves or more is of no use, even later.
    pub bound: u32,
}

impl EdgeRange {
    pub fn whole(node: NodeId) -> Self {
        Self { node, after: 0, up_to: u32::MAX, bound: u32::MAX }
    }
}

/// Where a move leads.
pub struct Child {
    pub parent: NodeId,
    pub edge: Edge,
    /// The moves that the edge takes.
    pub cost: u32,
    pub end: EdgeEnd,
}

pub enum EdgeEnd {
    Win,
    /// `bytes` are in `Expander::bytes`. The evaluations are the state's and its parent's.
    State {
        bytes: Range<usize>,
        hash: u64,
        evaluations: [Evaluation; 2],
    },
    Doubt(Doubt),
    /// This is the nearest of the edges that have been left for later.
    Later,
}

pub struct Expander<'a> {
    watchdog: Watchdog<'a>,
    simulation: Box<dyn Simulation>,
    walks: Walks,
    topics: Vec<WordSet>,
    parent_topics: Vec<WordSet>,
    exits: Vec<(Spot, Direction, u16)>,
    scratch: Vec<u8>,
    pub evaluator: Evaluator,
    pub observations: Observations,
    pub bytes: Vec<u8>,
    pub children: Vec<Child>,
    /// About what the expansions have cost since the last `clear`, the same on any machine.
    pub effort: usize,
}

/// The state that is being expanded.
struct Parent {
    node: NodeId,
    evaluation: Evaluation,
    walker: Option<Id>,
    alive: usize,
    anchors: Anchors,
    pending: Pending,
}

impl<'a> Expander<'a> {
    pub fn new(simulation: Box<dyn Simulation>, meter: &'a Meter<'a>) -> Self {
        Self {
            watchdog: Watchdog::new(meter),
            evaluator: Evaluator::new(&*simulation),
            simulation,
            walks: Walks::default(),
            topics: Vec::new(),
            parent_topics: Vec::new(),
            exits: Vec::new(),
            scratch: Vec::new(),
            observations: Observations::default(),
            bytes: Vec::new(),
            children: Vec::new(),
            effort: 0,
        }
    }

    pub fn memory(&self) -> usize {
        self.simulation.memory()
            + self.bytes.capacity()
            + size_of::<Child>() * self.children.capacity()
            + self.evaluator.memory()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.children.clear();
        self.evaluator.clear();
        self.effort = 0;
    }

    /// The level's first state. It is played one step at a time, as its first turn is like no other.
    pub fn first_state(&mut self, scope: &CutContext) -> Vec<u8> {
        let mut bytes = vec![scope.monitor.pending_at_start(&*self.simulation) << 1];
        self.simulation.save(&mut bytes);
        bytes
    }

    /// The lowest bit of a state's first byte says whether it is calm: it has a walker, and a wait changes
    /// nothing. The other bits are its pending constraints.
    fn load(&mut self, state: &[u8]) -> Option<Id> {
        self.simulation.load(&state[1..]);
        (state[0] & 1 == 1).then(|| self.walks.survey(&*self.simulation)).flatten()
    }

    /// The moves of a path, with every step of its walks. None if they are too many.
    pub fn spell_out(&mut self, store: &Store, path: &[(NodeId, Edge)]) -> Option<Vec<Move>> {
        let (mut moves, mut played) = (Vec::new(), self.simulation.position().clone());
        for &(node, edge) in path {
            let walker = self.load(store.state(node));
            let size = self.simulation.position().size;
            if let Some((walker, tile)) = walker.zip(edge.tile()) {
                // The stored walker may stand elsewhere in its region than the last move left it.
                let from = played[walker].spot;
                self.walks.measure(size, size.spot(tile), &mut Vec::new());
                moves.extend(self.walks.way_from(size, from));
            }
            self.take(walker, edge);
            played.copy_from(self.simulation.position());
            moves.push(edge.input());
            if moves.len() > MAX_MOVES {
                return None;
            }
        }
        Some(moves)
    }

    /// `is_wanted` may leave out a walk and a step from its end, given the moves that they take. It stops short
    /// if the search is interrupted.
    pub fn expand(
        &mut self,
        scope: &CutContext,
        store: &Store,
        EdgeRange { node, after, up_to, bound }: EdgeRange,
        mut is_wanted: impl FnMut(&Position, Spot, Direction, u32) -> bool,
    ) {
        if !self.watchdog.allows(0) {
            return;
        }
        let walker = self.load(store.state(node));
        let position = self.simulation.position();
        let (size, alive) = (position.size, position.alive);
        let mut exits = std::mem::take(&mut self.exits);
        if let Some(walker) = walker {
            self.walks.measure(size, position[walker].spot, &mut exits);
            exits.retain(|&(spot, way, distance)| is_wanted(position, spot, way, u32::from(distance) + 1));
        }
        self.simulation.topics(&mut self.topics);
        self.observations.note(&*self.simulation, &self.topics);
        let evaluation = if scope.counts_moves {
            Evaluation::default()
        } else {
            self.evaluator.rules_and_facts(&*self.simulation, walker)
        };
        self.parent_topics.clone_from(&self.topics);
        let (anchors, pending) = (scope.monitor.anchors(&*self.simulation), store.state(node)[0] >> 1);
        let parent = Parent { node, evaluation, walker, alive, anchors, pending };
        let walks = exits.iter().filter(|_| walker.is_some()).map(|&(spot, way, distance)| {
            (Edge::new(size.index(spot), Move::Go(way)), u32::from(distance) + 1)
        });
        let steps =
            Move::ALL.into_iter().filter(|_| walker.is_none()).map(|input| (Edge::new(None, input), 1));
        let edges = walks.chain(steps).filter(|&(_, cost)| cost > after && cost < bound);
        // The nearest come first.
        let later = edges.clone().find(|&(_, cost)| cost > up_to);
        self.children.extend(later.map(|(edge, cost)| Child {
            parent: node,
            edge,
            cost,
            end: EdgeEnd::Later,
        }));
        _ = edges.take_while(|&(_, cost)| cost <= up_to).all(|(edge, cost)| {
            let before = self.bytes.len();
            let end = self.follow(scope, store, &parent, (edge, cost), bound);
            if !matches!(end, Some(EdgeEnd::State { .. })) {
                self.bytes.truncate(before);
            }
            self.children.extend(end.map(|end| Child { parent: node, edge, cost, end }));
            self.effort += 1 + (self.bytes.len() - before) / 32;
            self.watchdog.allows(self.simulation.position().work_done())
        });
        self.exits = exits;
    }

    fn take(&mut self, walker: Option<Id>, edge: Edge) -> Outcome {
        self.simulation.rewind();
        if let Some((walker, tile)) = walker.zip(edge.tile()) {
            self.simulation.place(walker, self.simulation.position().size.spot(tile));
        }
        self.simulation.play(edge.input())
    }

    /// None where the edge leads nowhere new, or nowhere useful.
    fn follow(
        &mut self,
        scope: &CutContext,
        store: &Store,
        parent: &Parent,
        (edge, cost): (Edge, u32),
        bound: u32,
    ) -> Option<EdgeEnd> {
        let outcome = self.take(parent.walker, edge);
        let (simulation, used_chance) = (&*self.simulation, self.simulation.used_chance());
        if used_chance
            && !matches!(self.children.last(), Some(Child { end: EdgeEnd::Doubt(Doubt::Chance), .. }))
        {
            self.children.push(Child { parent: parent.node, edge, cost, end: EdgeEnd::Doubt(Doubt::Chance) });
        }
        let pending = scope.monitor.after_turn(simulation, &parent.anchors, parent.pending);
        simulation.topics(&mut self.topics);
        match outcome {
            Outcome::Limit(_) => return Some(EdgeEnd::Doubt(Doubt::Limit)),
            Outcome::Unplayed(word) => {
                return Some(EdgeEnd::Doubt(Doubt::Unplayed(
                    simulation.start().catalog.lexicon.name(word).to_owned(),
                )));
            }
            Outcome::Transformed => return Some(EdgeEnd::Doubt(Doubt::Transformed)),
            _ if pending.is_none() => return None,
            Outcome::Won => return (pending == Some(0)).then_some(EdgeEnd::Win),
            Outcome::Destroyed(_) => return None,
            // A win from here would take one move more, and so too many.
            _ if cost + 1 >= bound => return None,
            _ if scope.is_lost(simulation) => return None,
            Outcome::Stuck if !self.heeds_moves() => {
                self.observations.note(simulation, &self.topics);
                if self.is_at_rest(parent, edge, outcome) {
                    return None;
                }
            }
            Outcome::Playing | Outcome::Stuck => {}
        }

        let walker = self.calm_walker(scope, parent, edge, outcome);
        if let Some(walker) = walker {
            let spot = self.simulation.position()[walker].spot;
            self.simulation.place(walker, if scope.counts_moves { spot } else { self.walks.flood(spot) });
        }
        let start = self.bytes.len();
        self.bytes.push(pending? << 1 | u8::from(walker.is_some()));
        self.simulation.save(&mut self.bytes);
        let (bytes, hash) = (start..self.bytes.len(), store::hash(&self.bytes[start..]));
        if scope.counts_moves {
            return (!self.is_only_a_walk(parent, edge, start)).then(|| EdgeEnd::State {
                bytes,
                hash,
                evaluations: Default::default(),
            });
        }
        if store.find(hash, &self.bytes[start..]).is_some() {
            return None;
        }
        let evaluation = self.evaluator.evaluate(
            &*self.simulation,
            &self.topics,
            walker.map(|walker| (walker, &self.walks)),
        );
        Some(EdgeEnd::State { bytes, hash, evaluations: [evaluation, parent.evaluation.clone()] })
    }

    /// With nothing YOU, whether a move could still do more than a wait. A thing that has a YOU rule
    /// may be YOU again as the next turn starts, since BROKEN is then set afresh.
    fn heeds_moves(&self) -> bool {
        let position = self.simulation.position();
        let may_be_you = |(noun, topics): (Noun, &WordSet)| {
            topics.has(Known::You) && (!noun.is_ordinary() || position.named(noun).next().is_some())
        };
        self.simulation.heeds_moves_when_stuck() || (0..).map(Noun).zip(&self.topics).any(may_be_you)
    }

    /// Whether a wait changes nothing in the state that an edge has led to. That state stays.
    fn is_at_rest(&mut self, parent: &Parent, edge: Edge, outcome: Outcome) -> bool {
        self.scratch.clear();
        self.simulation.save(&mut self.scratch);
        let length = self.scratch.len();
        let is_same = self.simulation.play(Move::Wait) == outcome && !self.simulation.used_chance();
        self.simulation.save(&mut self.scratch);
        let is_at_rest = is_same && self.scratch[..length] == self.scratch[length..];
        if !is_at_rest {
            self.take(parent.walker, edge);
        }
        is_at_rest
    }

    fn calm_walker(
        &mut self,
        scope: &CutContext,
        parent: &Parent,
        edge: Edge,
        outcome: Outcome,
    ) -> Option<Id> {
        let find = if scope.counts_moves { Walks::find_walker } else { Walks::survey };
        let walker = find(&mut self.walks, &*self.simulation)
            .filter(|&walker| scope.monitor.anchor_of(&*self.simulation, walker).is_none())?;
        let is_as_before = parent.walker.is_some()
            && self.parent_topics == self.topics
            && parent.alive == self.simulation.position().alive;
        (is_as_before && !self.simulation.may_settle_late() || self.is_at_rest(parent, edge, outcome))
            .then_some(walker)
    }

    /// Whether the move after a walk did nothing, so that the state from `start` on is one that walks reach.
    fn is_only_a_walk(&mut self, parent: &Parent, edge: Edge, start: usize) -> bool {
        let Some((walker, tile)) = parent.walker.zip(edge.tile()) else { return false };
        let position = self.simulation.position();
        let spot = position.size.spot(tile);
        if position.things().get(usize::from(walker)).is_none_or(|thing| thing.spot != spot) {
            return false;
        }
        self.simulation.rewind();
        self.simulation.place(walker, spot);
        self.scratch.clear();
        self.simulation.save(&mut self.scratch);
        self.scratch == self.bytes[start + 1..]
    }
}
