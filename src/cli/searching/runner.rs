//! Searches levels side by side, and shares the cores and the memory among them.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use super::job::LevelJob;
use crate::cli::output;
use crate::cli::progress::Bar;
use crate::engine::search::{Budget, ParallelJob, Supervisor};
use crate::project::machine;

/// With less memory than this for each, fewer levels run at once, down to two, each on more cores.
const LEAST_SHARE: usize = 128 << 20;
const TICK: Duration = Duration::from_millis(100);

pub trait SearchResult: Send {
    fn ran_out_of_memory(&self) -> bool;
}

/// What is done with each level.
type Work<'a, T> = &'a (dyn Fn(&LevelJob, Budget, &dyn Supervisor) -> Option<T> + Sync);

pub struct Runner<'a> {
    jobs: &'a [LevelJob<'a>],
    budget: Budget,
    cores: usize,
    workers: usize,
    next: AtomicUsize,
    running: AtomicUsize,
    /// Held to read by a level that has its share of the memory, and to write by one that has it all.
    memory: RwLock<()>,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Runner<'a> {
    pub fn new(jobs: &'a [LevelJob<'a>], budget: Budget) -> Self {
        let cores = rayon::current_num_threads();
        let workers = cores.min(jobs.len()).min((budget.memory / LEAST_SHARE).max(2)).max(1);
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            // The first signal ends the searches, and a second one the process.
            let _ = signal_hook::flag::register_conditional_default(signal, interrupted.clone());
            let _ = signal_hook::flag::register(signal, interrupted.clone());
        }
        Self {
            jobs,
            budget,
            cores,
            workers,
            next: 0.into(),
            running: 0.into(),
            memory: RwLock::default(),
            interrupted,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Calls `report` with each result, in order, as soon as it can. `verb` heads the progress bar, which
    /// `report` must hide before it prints.
    pub fn run<T: SearchResult>(
        &self,
        verb: &str,
        work: Work<T>,
        report: &mut dyn FnMut(LevelJob<'a>, T, &mut Bar),
    ) {
        let mut bar = Bar::new(verb, self.jobs.len(), "levels");
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.workers) {
                scope.spawn(move || self.work(work, &sender));
            }
            let (mut waiting, mut reported) = (BTreeMap::new(), 0);
            loop {
                match results.recv_timeout(TICK) {
                    Ok(result) => waiting.extend([result]),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                while let Some(result) = waiting.remove(&reported) {
                    Option::into_iter(result)
                        .for_each(|result| report(self.jobs[reported], result, &mut bar));
                    reported += 1;
                }
                bar.show(reported + waiting.len());
            }
        });
    }

    fn work<T: SearchResult>(&self, work: Work<T>, results: &Sender<(usize, Option<T>)>) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(job) = self.jobs.get(index) else { return };
            let shared = self.memory.read().unwrap_or_else(PoisonError::into_inner);
            let mut result = self.search(work, job, self.workers);
            drop(shared);
            // Its verdict must not depend on how many cores there are, so it gets all the memory, alone.
            if self.workers > 1 && result.as_ref().is_some_and(T::ran_out_of_memory) {
                let _alone = self.memory.write().unwrap_or_else(PoisonError::into_inner);
                result = self.search(work, job, 1).filter(|_| !self.is_interrupted()).or(result);
            }
            let _ = results.send((index, result));
        }
    }

    fn search<T>(&self, work: Work<T>, job: &LevelJob, sharers: usize) -> Option<T> {
        self.running.fetch_add(1, Relaxed);
        let result = work(job, Budget { memory: self.budget.memory / sharers, ..self.budget }, self);
        self.running.fetch_sub(1, Relaxed);
        result
    }
}

impl Supervisor for Runner<'_> {
    fn now(&self) -> Duration {
        machine::now()
    }

    fn run_all(&self, jobs: Vec<ParallelJob>) {
        machine::run_all(jobs);
    }

    fn should_stop(&self, _states: usize) -> bool {
        self.is_interrupted() || output::is_closed()
    }

    fn threads(&self) -> usize {
        self.cores.div_ceil(self.running.load(Relaxed).max(1))
    }
}
