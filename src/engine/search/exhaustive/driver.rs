//! One exhaustive search: take a batch of states, expand them on as many threads as are free, and
//! store what they lead to in a fixed order. So the result never depends on the threads.

use super::greedy::GreedyFrontier;
use super::uniform_cost::UniformCostFrontier;
use crate::engine::model::{MAX_MOVES, Move};
use crate::engine::search::meter::Account;
use crate::engine::search::request::Doubt;
use crate::engine::search::space::store::{self, Edge, NodeId, Store};
use crate::engine::search::space::{
    Child, CutContext, EdgeEnd, EdgeRange, Evaluation, Expander, Observations,
};
use crate::engine::search::task::SearchTask;

/// A batch is at most about this many turns, and early ones are far smaller.
const BATCH_EFFORT: usize = 4096;
/// Below this, starting a thread costs more than it saves.
const THREAD_EFFORT: usize = 512;
/// How many moves past the present depth the search for the fewest moves follows edges.
const LOOKAHEAD: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ordering {
    /// Whatever looks nearest to a win goes first.
    Greedy,
    /// The fewest moves go first, so the last win that it finds is the shortest.
    UniformCost,
}

enum Frontier {
    Greedy(Box<GreedyFrontier>),
    UniformCost(UniformCostFrontier),
}

pub struct Exhaustive<'a> {
    task: &'a SearchTask<'a>,
    scope: CutContext<'a>,
    account: Account<'a>,
    expanders: Vec<Expander<'a>>,
    store: Store,
    frontier: Frontier,
    /// Only a win with fewer moves is of use. It falls as wins are found.
    bound: u32,
    win: Option<(NodeId, Edge)>,
    /// The turns that have been played, and the states that they were played from.
    effort: usize,
    expanded: usize,
    /// Something met on the way that play cannot see past. With one, running out proves nothing.
    pub blind_spot: Option<Doubt>,
}

impl<'a> Exhaustive<'a> {
    pub fn new(task: &'a SearchTask<'a>, ordering: Ordering) -> Self {
        let SearchTask { start, monitor, meter } = *task;
        let scope = CutContext::new(start, monitor, ordering == Ordering::UniformCost);
        Self {
            frontier: match scope.counts_moves {
                true => Frontier::UniformCost(UniformCostFrontier::default()),
                false => Frontier::Greedy(Box::new(GreedyFrontier::new())),
            },
            task,
            scope,
            account: Account::new(meter),
            expanders: vec![Expander::new(start.fork(), meter)],
            store: Store::default(),
            bound: MAX_MOVES as u32 + 1,
            win: None,
            effort: 1,
            expanded: 1,
            blind_spot: None,
        }
    }

    /// From now on, a search that counts moves looks only for wins with fewer than this.
    pub fn tighten(&mut self, bound: usize) {
        if self.scope.counts_moves {
            self.bound = bound.min(self.bound as usize) as u32;
        }
    }

    /// The best win since the last call. It fails if the win has more moves than a solution may have.
    pub fn take_win(&mut self) -> Result<Option<Vec<Move>>, Doubt> {
        let Some(last) = self.win.take() else { return Ok(None) };
        self.moves(last).map(Some).ok_or(Doubt::Limit)
    }

    /// The moves to the first state of each set of rules that it has met since the last call.
    pub fn take_discoveries(&mut self, most: usize) -> Vec<Vec<Move>> {
        let Frontier::Greedy(greedy) = &mut self.frontier else { return Vec::new() };
        let nodes = std::mem::take(&mut greedy.discoveries);
        nodes.into_iter().take(most).filter_map(|node| self.moves(self.store.way_in(node)?)).collect()
    }

    /// The moves from the start, up to and including an edge. None if they are too many.
    fn moves(&mut self, last: (NodeId, Edge)) -> Option<Vec<Move>> {
        self.expanders[0].spell_out(&self.store, &self.store.path(last))
    }

    pub fn observations(&self) -> Observations {
        let mut all = Observations::default();
        self.expanders.iter().for_each(|expander| all.add(&expander.observations));
        all
    }

    /// Plays about `effort` turns, or fewer if it finds a win. Returns whether it has run out of states.
    pub fn advance(&mut self, effort: usize) -> Result<bool, Doubt> {
        if self.store.len() == 0 {
            self.store_start()?;
        }
        let (mut batch, end) = (Vec::new(), self.effort + effort);
        while self.effort < end && (self.win.is_none() || self.scope.counts_moves) {
            let batch_effort = (self.effort / 32).min(BATCH_EFFORT);
            self.fill(&mut batch, 1 + batch_effort * self.expanded / self.effort);
            if batch.is_empty() {
                return Ok(true);
            }
            let threads = self.task.meter.threads(batch_effort / THREAD_EFFORT);
            let mut expanders = std::mem::take(&mut self.expanders);
            expanders.extend(
                (expanders.len()..threads).map(|_| Expander::new(self.task.start.fork(), self.task.meter)),
            );
            expanders.iter_mut().for_each(Expander::clear);
            let (scope, store) = (&self.scope, &self.store);
            self.task.meter.share_out(&mut expanders[..threads], &batch, |expander, &task| {
                expander.expand(scope, store, task, |_, _, _, _| true)
            });
            let stored = self.receive_all(&expanders);
            (self.expanders, self.expanded) = (expanders, self.expanded + batch.len());
            stored.and(self.task.meter.check())?;
        }
        Ok(false)
    }

    fn store_start(&mut self) -> Result<(), Doubt> {
        self.account.add_state(self.memory())?;
        let first = self.expanders[0].first_state(&self.scope);
        let start = self.store.add(store::hash(&first), &first, 0, Edge::default());
        match &mut self.frontier {
            Frontier::Greedy(greedy) => greedy.push(
                start,
                &Evaluation::default(),
                &Evaluation::default(),
                &self.expanders[0].evaluator,
            ),
            Frontier::UniformCost(uniform) => uniform.push(start, 0),
        }
        Ok(())
    }

    fn receive_all(&mut self, expanders: &[Expander]) -> Result<(), Doubt> {
        let (scratch_memory, mut stored) = (expanders.iter().map(Expander::memory).sum(), Ok(()));
        for expander in expanders {
            self.effort += expander.effort;
            for child in &expander.children {
                // A win is worth having even when no more states fit.
                if stored.is_ok() || !matches!(child.end, EdgeEnd::State { .. }) {
                    stored = stored.and(self.receive(child, expander, scratch_memory));
                }
            }
        }
        stored
    }

    /// Takes up to `count` states.
    fn fill(&mut self, batch: &mut Vec<EdgeRange>, count: usize) {
        batch.clear();
        match &mut self.frontier {
            Frontier::Greedy(greedy) => {
                batch.extend(std::iter::from_fn(|| Some(EdgeRange::whole(greedy.pop()?))).take(count))
            }
            // States of one depth cannot make each other cheaper, so a batch keeps to one.
            Frontier::UniformCost(uniform) => {
                let mut below = self.bound.saturating_sub(1);
                while let Some((node, depth)) =
                    (batch.len() < count).then(|| uniform.pop_below(below)).flatten()
                {
                    let cost = uniform.costs[node as usize];
                    below = depth + 1;
                    batch.push(EdgeRange {
                        node,
                        after: depth - cost,
                        up_to: depth - cost + LOOKAHEAD,
                        bound: self.bound - cost,
                    });
                }
            }
        }
    }

    fn memory(&self) -> usize {
        self.store.memory()
            + match &self.frontier {
                Frontier::Greedy(greedy) => greedy.memory(),
                Frontier::UniformCost(uniform) => uniform.memory(),
            }
    }

    fn receive(
        &mut self,
        &Child { parent, edge, cost, ref end }: &Child,
        expander: &Expander,
        scratch_memory: usize,
    ) -> Result<(), Doubt> {
        let cost = match &self.frontier {
            Frontier::UniformCost(uniform) => uniform.costs[parent as usize] + cost,
            Frontier::Greedy(_) => 0,
        };
        match end {
            EdgeEnd::Doubt(doubt) => {
                // An unplayed word says more than the others.
                if self.blind_spot.as_ref().is_none_or(|known| {
                    matches!(doubt, Doubt::Unplayed(_)) && !matches!(known, Doubt::Unplayed(_))
                }) {
                    self.blind_spot = Some(doubt.clone());
                }
            }
            EdgeEnd::Later => {
                if let Frontier::UniformCost(uniform) = &mut self.frontier {
                    uniform.resume(parent, cost - 1);
                }
            }
            EdgeEnd::Win if cost >= self.bound => {}
            EdgeEnd::Win => (self.win, self.bound) = (Some((parent, edge)), cost),
            EdgeEnd::State { .. } if cost + 1 >= self.bound => {}
            EdgeEnd::State { bytes, hash, evaluations: [evaluation, before] } => {
                let state = &expander.bytes[bytes.clone()];
                let known = self.store.find(*hash, state);
                if known.is_none() {
                    self.account.add_state(self.memory() + scratch_memory)?;
                }
                match (&mut self.frontier, known) {
                    (Frontier::Greedy(greedy), None) => greedy.push(
                        self.store.add(*hash, state, parent, edge),
                        evaluation,
                        before,
                        &expander.evaluator,
                    ),
                    (Frontier::UniformCost(uniform), None) => {
                        uniform.push(self.store.add(*hash, state, parent, edge), cost)
                    }
                    (Frontier::UniformCost(uniform), Some(node)) if cost < uniform.costs[node as usize] => {
                        self.store.reroute(node, parent, edge);
                        uniform.push(node, cost);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
