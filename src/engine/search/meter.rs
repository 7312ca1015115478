//! Keeps all the searches for one query inside its budget.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::request::{Budget, Doubt, ParallelJob, Supervisor};
use crate::text::cancel;

/// What a thread may come to need for itself.
const THREAD_MEMORY: usize = 8 << 20;
/// Offsets into the stores are 32 bits wide.
const MAX_MEMORY: usize = u32::MAX as usize;
/// Within a batch, the clock is read after this much work of play.
const PATIENCE: usize = 500_000;

pub struct Meter<'a> {
    supervisor: &'a dyn Supervisor,
    budget: Budget,
    deadline: Option<Duration>,
    states: AtomicUsize,
    memory: AtomicUsize,
    /// It stays once it is set, so a batch that was cut short is never taken for a whole one.
    interruption: OnceLock<Doubt>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &Budget, supervisor: &'a dyn Supervisor) -> Self {
        Self {
            supervisor,
            budget: *budget,
            deadline: budget.time.and_then(|time| supervisor.now().checked_add(time)),
            states: 0.into(),
            memory: 0.into(),
            interruption: OnceLock::new(),
        }
    }

    pub fn states(&self) -> usize {
        self.states.load(Relaxed)
    }

    /// Fails once the time is up, or the supervisor has said stop.
    pub fn check(&self) -> Result<(), Doubt> {
        cancel::checkpoint();
        if self.supervisor.should_stop(self.states()) {
            _ = self.interruption.set(Doubt::Stopped);
        } else if self.deadline.is_some_and(|deadline| self.supervisor.now() >= deadline) {
            _ = self.interruption.set(Doubt::Budget);
        }
        self.interruption.get().cloned().map_or(Ok(()), Err)
    }

    /// How many threads to use, for work that is worth at most `most`.
    pub fn threads(&self, most: usize) -> usize {
        self.supervisor.threads().min(most).min(self.budget.memory / (8 * THREAD_MEMORY)).max(1)
    }

    /// Deals the tasks out to the workers in order, and runs the workers side by side.
    pub fn share_out<W: Send, T: Sync>(
        &self,
        workers: &mut [W],
        tasks: &[T],
        work: impl Fn(&mut W, &T) + Sync,
    ) {
        let (shares, work) = (tasks.chunks(tasks.len().div_ceil(workers.len()).max(1)), &work);
        let jobs = workers.iter_mut().zip(shares).map(|(worker, tasks)| {
            Box::new(move || tasks.iter().for_each(|task| work(worker, task))) as ParallelJob
        });
        self.supervisor.run_all(jobs.collect());
    }
}

/// One search's part of the memory. It is given back when the search is dropped.
pub struct Account<'a> {
    meter: &'a Meter<'a>,
    memory: usize,
}

impl<'a> Account<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, memory: 0 }
    }

    /// Counts one more state, if it fits. `memory` is all that this search then holds.
    #[inline]
    pub fn add_state(&mut self, memory: usize) -> Result<(), Doubt> {
        let Meter { budget, states, memory: total, .. } = self.meter;
        // Only one thread stores states.
        total.store(total.load(Relaxed) + memory - std::mem::replace(&mut self.memory, memory), Relaxed);
        let count = states.load(Relaxed);
        let is_full = count > 0 && total.load(Relaxed) > budget.memory.min(MAX_MEMORY);
        if is_full || budget.states.is_some_and(|most| count >= most) {
            return Err(Doubt::Budget);
        }
        states.store(count + 1, Relaxed);
        Ok(())
    }
}

impl Drop for Account<'_> {
    fn drop(&mut self) {
        self.meter.memory.fetch_sub(self.memory, Relaxed);
    }
}

/// Lets one thread notice an interruption, without reading the clock after every turn.
pub struct Watchdog<'a> {
    meter: &'a Meter<'a>,
    work: usize,
}

impl<'a> Watchdog<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, work: 0 }
    }

    /// Counts the work of a turn, and returns whether to go on.
    #[inline]
    pub fn allows(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= PATIENCE {
            self.work = 0;
            _ = self.meter.check();
        }
        self.meter.interruption.get().is_none()
    }
}
