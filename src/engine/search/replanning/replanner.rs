//! A* along a plan. Each step of the plan has its own queue, and the queues take turns.
//!
//! Of the states that look alike it keeps only the one with the fewest moves, so it proves nothing.

use foldhash::HashMap;

use super::guide::{Guide, Rating};
use super::plan::{Plan, Siting};
use crate::engine::model::{Direction, Move};
use crate::engine::play::{Position, Spot};
use crate::engine::search::buckets::Buckets;
use crate::engine::search::meter::Account;
use crate::engine::search::random::mix;
use crate::engine::search::request::Doubt;
use crate::engine::search::space::store::{Edge, NodeId, Store, hash};
use crate::engine::search::space::{Child, CutContext, EdgeEnd, EdgeRange, Expander};
use crate::engine::search::task::SearchTask;
use crate::engine::search::tiles::Tiles;

// In the work of the pilot.
const STATE_WORK: usize = 12;
const EDGE_WORK: usize = 4;
const RATING_WORK: usize = 2;
const DISTANCES_PER_WORK: usize = 8;

/// Looks for a shorter win that starts with the first `kept` moves of this one. Also returns the work done.
pub fn replan(
    task: &SearchTask,
    win: &[Move],
    kept: usize,
    siting: Siting,
    most_work: usize,
) -> (Option<Vec<Move>>, usize) {
    if !Tiles::fit(task.start.position().size) {
        return (None, 0);
    }
    let (mut start, (head, tail)) = (task.start.fork(), win.split_at(kept));
    head.iter().for_each(|&input| _ = start.play(input));
    let (plan, task) = (Plan::of(&*start, tail, siting), SearchTask { start: &*start, ..*task });
    let (mut replanner, mut expander) =
        (Replanner::new(&task, &plan, tail.len()), Expander::new(start.fork(), task.meter));
    // A win is worth having even where the budget has run out, which the next search will notice.
    _ = replanner.run(&mut expander, most_work);
    let store = &replanner.store;
    let tail = replanner.win.and_then(|last| expander.spell_out(store, &store.path(last)));
    (tail.map(|tail| [head, &tail].concat()), replanner.work())
}

#[derive(Clone, Copy, Default)]
struct Visit {
    moves: u32,
    rating: Rating,
    is_expanded: bool,
}

struct Replanner<'a> {
    task: &'a SearchTask<'a>,
    plan: &'a Plan,
    account: Account<'a>,
    guide: Guide<'a>,
    store: Store,
    /// By node.
    visits: Vec<Visit>,
    /// The fewest moves to a state of each likeness, and to each push that is no part of the plan.
    fewest: HashMap<u64, u32>,
    queues: Vec<Buckets>,
    turn: usize,
    /// Only a win with fewer moves is of use.
    bound: u32,
    win: Option<(NodeId, Edge)>,
    work: usize,
}

impl<'a> Replanner<'a> {
    fn new(task: &'a SearchTask<'a>, plan: &'a Plan, bound: usize) -> Self {
        Self {
            task,
            plan,
            account: Account::new(task.meter),
            guide: Guide::new(plan, task.start.fork()),
            store: Store::default(),
            visits: Vec::new(),
            fewest: HashMap::default(),
            queues: plan.steps.iter().map(|_| Buckets::default()).collect(),
            turn: 0,
            bound: bound as u32,
            win: None,
            work: 0,
        }
    }

    fn work(&self) -> usize {
        self.work + self.guide.distances / DISTANCES_PER_WORK
    }

    fn run(&mut self, expander: &mut Expander, most_work: usize) -> Result<(), Doubt> {
        let scope = CutContext::new(self.task.start, self.task.monitor, true);
        self.add(&expander.first_state(&scope), None, (0, Edge::default()), Visit::default())?;
        while self.work() < most_work
            && let Some(node) = self.pop()
        {
            self.expand(expander, &scope, node);
            expander.children.iter().try_for_each(|child| self.receive(child, &expander.bytes))?;
            self.task.meter.check()?;
        }
        Ok(())
    }

    /// Most edges push a thing that the plan has no use for. Each is played only where it is cheapest to get to.
    fn expand(&mut self, expander: &mut Expander, scope: &CutContext, node: NodeId) {
        let Visit { moves, rating, .. } = self.visits[node as usize];
        let step = &self.plan.steps[usize::from(rating.step)];
        let is_wanted = |position: &Position, from: Spot, way: Direction, cost: u32| {
            let ahead = position.at(from.next(way));
            let push =
                [from.x as u64, from.y as u64, way as u64].into_iter().chain(ahead.clone().map(u64::from));
            ahead.clone().any(|id| step.involves(id))
                || lower(&mut self.fewest, push.fold(rating.progress, mix), moves + cost)
        };
        expander.clear();
        let edges = EdgeRange { bound: self.bound - moves, ..EdgeRange::whole(node) };
        expander.expand(scope, &self.store, edges, is_wanted);
        self.work += STATE_WORK + EDGE_WORK * expander.effort;
    }

    fn pop(&mut self) -> Option<NodeId> {
        let is_wanted = |_, node: NodeId| {
            let Visit { moves, rating, is_expanded } = self.visits[node as usize];
            !is_expanded
                && moves + 1 < self.bound
                && self.fewest.get(&rating.likeness).is_none_or(|&fewest| fewest == moves)
        };
        let count = self.queues.len();
        let node = (0..count).find_map(|_| {
            self.turn += 1;
            self.queues[self.turn % count].pop(is_wanted)
        })?;
        self.visits[node as usize].is_expanded = true;
        Some(node)
    }

    fn receive(&mut self, &Child { parent, edge, cost, ref end }: &Child, bytes: &[u8]) -> Result<(), Doubt> {
        let before = self.visits[parent as usize];
        let moves = before.moves + cost;
        let (state, known) = match end {
            _ if moves >= self.bound => return Ok(()),
            EdgeEnd::Win => {
                (self.win, self.bound) = (Some((parent, edge)), moves);
                return Ok(());
            }
            EdgeEnd::State { bytes: range, hash, .. } => {
                (&bytes[range.clone()], self.store.find(*hash, &bytes[range.clone()]))
            }
            EdgeEnd::Doubt(_) | EdgeEnd::Later => return Ok(()),
        };
        if known.is_some_and(|known| self.visits[known as usize].moves <= moves) {
            return Ok(());
        }
        self.work += RATING_WORK;
        let mut rating = self.guide.rate(&state[1..], before.rating.step);
        // The way of the last move tells what has just been pushed.
        rating.likeness = mix(rating.likeness, (edge.input().index() as u64) << 8 | u64::from(state[0]));
        if !lower(&mut self.fewest, rating.likeness, moves) {
            return Ok(());
        }
        self.add(state, known, (parent, edge), Visit { moves, rating, is_expanded: false })
    }

    /// `known` is the state's node, if it has one already.
    fn add(
        &mut self,
        state: &[u8],
        known: Option<NodeId>,
        (parent, edge): (NodeId, Edge),
        visit: Visit,
    ) -> Result<(), Doubt> {
        let node = match known {
            Some(node) => {
                self.store.reroute(node, parent, edge);
                self.visits[node as usize] = visit;
                node
            }
            None => {
                // Each of these may be about to double. A node also has a place in a queue.
                let tables = 2 * (size_of::<Visit>() + 4) * self.visits.len() + 48 * self.fewest.capacity();
                self.account.add_state(self.store.memory() + tables + self.guide.memory())?;
                self.visits.push(visit);
                self.store.add(hash(state), state, parent, edge)
            }
        };
        let Rating { step, estimate, .. } = visit.rating;
        self.queues[usize::from(step)].push(visit.moves as usize + usize::from(estimate), node);
        Ok(())
    }
}

/// Notes the moves for a key if they are the fewest so far, and returns whether they are.
fn lower(fewest: &mut HashMap<u64, u32>, key: u64, moves: u32) -> bool {
    let known = fewest.entry(key).or_insert(u32::MAX);
    std::mem::replace(known, moves.min(*known)) > moves
}
