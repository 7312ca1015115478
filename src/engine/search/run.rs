//! One search to its end: take a batch of states, expand them on as many threads as are free, and
//! store what they lead to in a fixed order. So the result never depends on the threads.

use std::time::Duration;

use super::cheapest::Cheapest;
use super::curious::Curious;
use super::expander::{Child, End, Expander, Task};
use super::outlook::Outlook;
use super::plan::Plan;
use super::request::{Doubt, ParallelJob, Supervisor};
use super::shortening;
use super::sightings::Sightings;
use super::store::{self, Edge, NodeId, Store};
use crate::engine::model::{MAX_MOVES, Move};
use crate::engine::play::Simulation;
use crate::text::cancel;

/// A batch is at most about this many turns, and early ones are far smaller.
const BATCH_EFFORT: usize = 4096;
/// Below this, starting a thread costs more than it saves.
const THREAD_EFFORT: usize = 512;
/// What a thread may come to need for itself.
const THREAD_MEMORY: usize = 8 << 20;
/// How many moves past the present depth the search for the fewest moves follows edges.
const REACH: u32 = 3;
/// The clock and the supervisor are asked after this much work.
const PATIENCE: usize = 500_000;

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub deadline: Option<Duration>,
    pub states: usize,
    pub memory: usize,
    /// The states of the runs before this one, for the supervisor.
    pub earlier_states: usize,
    pub supervisor: &'a dyn Supervisor,
}

impl Limits<'_> {
    fn interruption(&self, states: usize) -> Option<Doubt> {
        if self.supervisor.should_stop(self.earlier_states + states) {
            return Some(Doubt::Stopped);
        }
        self.deadline.is_some_and(|deadline| self.supervisor.now() >= deadline).then_some(Doubt::Budget)
    }
}

/// What a run has found.
#[derive(Default)]
pub struct Yield {
    pub win: Option<Vec<Move>>,
    pub states: usize,
    /// Why it stopped early.
    pub cut: Option<Doubt>,
    /// The first thing met that play cannot see past.
    pub blind_spot: Option<Doubt>,
    pub sightings: Sightings,
}

enum Frontier {
    Curious(Box<Curious>),
    Cheapest(Cheapest),
}

pub struct Run<'a> {
    simulation: &'a dyn Simulation,
    plan: Plan<'a>,
    limits: Limits<'a>,
    store: Store,
    frontier: Frontier,
    /// Only a win with fewer moves is of use. It falls as wins are found.
    bound: u32,
    win: Option<(NodeId, Edge)>,
    found: Yield,
}

impl<'a> Run<'a> {
    /// Where the plan counts moves, it looks for the shortest win that has fewer than `bound`.
    pub fn new(simulation: &'a dyn Simulation, plan: Plan<'a>, limits: Limits<'a>, bound: usize) -> Self {
        Self {
            frontier: if plan.counts_moves {
                Frontier::Cheapest(Cheapest::default())
            } else {
                Frontier::Curious(Box::new(Curious::new()))
            },
            simulation,
            plan,
            limits,
            store: Store::default(),
            bound: bound.min(MAX_MOVES + 1) as u32,
            win: None,
            found: Yield::default(),
        }
    }

    pub fn finish(mut self) -> Yield {
        let mut expanders = vec![Expander::new(self.simulation.fork())];
        self.found.cut = self.explore(&mut expanders).err();
        let path = self.win.map(|last| self.store.path(last));
        expanders.iter().for_each(|expander| self.found.sightings.add(&expander.sightings));
        let has_path = path.is_some();
        let mut found = Yield {
            win: path.and_then(|edges| {
                let may_go_on =
                    || !self.plan.counts_moves && self.limits.interruption(self.store.len()).is_none();
                shortening::moves(self.simulation, &self.plan, edges, &may_go_on)
            }),
            states: self.store.len(),
            ..self.found
        };
        if has_path && found.win.is_none() {
            // Its moves are more than a solution may have.
            found.cut = Some(Doubt::Limit);
        }
        found
    }

    fn explore(&mut self, expanders: &mut Vec<Expander>) -> Result<(), Doubt> {
        if self.limits.states == 0 {
            return Err(Doubt::Budget);
        }
        let first = expanders[0].first_state(&self.plan);
        let start = self.store.add(store::hash(&first), &first, 0, Edge::default());
        match &mut self.frontier {
            Frontier::Curious(curious) => {
                curious.push(start, &Outlook::default(), &Outlook::default(), &expanders[0].scout)
            }
            Frontier::Cheapest(cheapest) => cheapest.push(start, 0),
        }
        let (mut batch, mut effort, mut expanded) = (Vec::new(), 1, 1);
        loop {
            cancel::checkpoint();
            let batch_effort = (effort / 32).min(BATCH_EFFORT);
            self.fill(&mut batch, 1 + batch_effort * expanded / effort);
            if batch.is_empty() {
                return Ok(());
            }
            let threads = self
                .limits
                .supervisor
                .threads()
                .min(batch_effort / THREAD_EFFORT)
                .min(self.limits.memory / (4 * THREAD_MEMORY))
                .max(1);
            expanders.extend((expanders.len()..threads).map(|_| Expander::new(self.simulation.fork())));
            let interruption = self.expand(&batch, expanders, threads);
            let room = self.limits.memory.saturating_sub(expanders.iter().map(Expander::memory).sum());
            let mut stored = Ok(());
            for expander in expanders.iter() {
                effort += expander.effort;
                for child in &expander.children {
                    // A win is worth having even when no more states fit.
                    if stored.is_ok() || !matches!(child.end, End::State { .. }) {
                        stored = stored.and(self.receive(child, expander, room));
                    }
                }
            }
            expanded += batch.len();
            if self.win.is_some() && !self.plan.counts_moves {
                return Ok(());
            }
            interruption.and(stored)?;
            self.limits.interruption(self.store.len()).map_or(Ok(()), Err)?;
        }
    }

    /// Takes up to `count` states.
    fn fill(&mut self, batch: &mut Vec<Task>, count: usize) {
        batch.clear();
        match &mut self.frontier {
            Frontier::Curious(curious) => {
                batch.extend(std::iter::from_fn(|| Some(Task::whole(curious.pop()?))).take(count))
            }
            // States of one depth cannot make each other cheaper, so a batch keeps to one.
            Frontier::Cheapest(cheapest) => {
                let mut below = self.bound.saturating_sub(1);
                while let Some((node, depth)) =
                    (batch.len() < count).then(|| cheapest.pop_below(below)).flatten()
                {
                    let cost = cheapest.costs[node as usize];
                    below = depth + 1;
                    batch.push(Task {
                        node,
                        after: depth - cost,
                        up_to: depth - cost + REACH,
                        bound: self.bound - cost,
                    });
                }
            }
        }
    }

    fn expand(&self, batch: &[Task], expanders: &mut [Expander], threads: usize) -> Result<(), Doubt> {
        let (plan, store, limits) = (&self.plan, &self.store, &self.limits);
        let work = |expander: &mut Expander, nodes: &[Task]| {
            let (mut done, mut interruption) = (0, None);
            let mut goes_on = |work| {
                done += work;
                if done >= PATIENCE {
                    (done, interruption) = (0, limits.interruption(store.len()));
                }
                interruption.is_none()
            };
            _ = nodes.iter().all(|&task| expander.expand(plan, store, task, &mut goes_on));
            interruption.map_or(Ok(()), Err)
        };
        expanders.iter_mut().for_each(Expander::clear);
        let mut results = vec![Ok(()); threads];
        let shares = expanders.iter_mut().zip(batch.chunks(batch.len().div_ceil(threads))).zip(&mut results);
        let jobs = shares.map(|((expander, nodes), result)| {
            Box::new(move || *result = work(expander, nodes)) as ParallelJob
        });
        limits.supervisor.run_all(jobs.collect());
        results.into_iter().collect()
    }

    fn memory(&self) -> usize {
        self.store.memory()
            + match &self.frontier {
                Frontier::Curious(curious) => curious.memory(),
                Frontier::Cheapest(cheapest) => cheapest.memory(),
            }
    }

    fn receive(
        &mut self,
        &Child { parent, edge, cost, ref end }: &Child,
        expander: &Expander,
        room: usize,
    ) -> Result<(), Doubt> {
        let cost = match &self.frontier {
            Frontier::Cheapest(cheapest) => cheapest.costs[parent as usize] + cost,
            Frontier::Curious(_) => 0,
        };
        match end {
            End::Doubt(doubt) => {
                // An unplayed word says more than the others.
                if self.found.blind_spot.as_ref().is_none_or(|known| {
                    matches!(doubt, Doubt::Unplayed(_)) && !matches!(known, Doubt::Unplayed(_))
                }) {
                    self.found.blind_spot = Some(doubt.clone());
                }
            }
            End::Later => {
                if let Frontier::Cheapest(cheapest) = &mut self.frontier {
                    cheapest.resume(parent, cost - 1);
                }
            }
            End::Win if cost >= self.bound => {}
            End::Win => (self.win, self.bound) = (Some((parent, edge)), cost),
            End::State { .. } if cost + 1 >= self.bound => {}
            End::State { bytes, hash, outlooks: [outlook, before] } => {
                let state = &expander.bytes[bytes.clone()];
                let known = self.store.find(*hash, state);
                if known.is_none()
                    && (self.store.len() >= self.limits.states || self.memory() > room.min(Store::MAX_MEMORY))
                {
                    return Err(Doubt::Budget);
                }
                match (&mut self.frontier, known) {
                    (Frontier::Curious(curious), None) => curious.push(
                        self.store.add(*hash, state, parent, edge),
                        outlook,
                        before,
                        &expander.scout,
                    ),
                    (Frontier::Cheapest(cheapest), None) => {
                        cheapest.push(self.store.add(*hash, state, parent, edge), cost)
                    }
                    (Frontier::Cheapest(cheapest), Some(node)) if cost < cheapest.costs[node as usize] => {
                        self.store.reroute(node, parent, edge);
                        cheapest.push(node, cost);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
