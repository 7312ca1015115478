//! Solves levels side by side, and shares the cores and the memory among them.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use super::job::LevelJob;
use crate::analysis::solving::{self, Request, Solved};
use crate::cli::output;
use crate::engine::search::{ParallelJob, Supervisor};
use crate::project::machine;

/// With less memory than this for each, fewer levels run at once, down to two, each on more cores.
const LEAST_SHARE: usize = 128 << 20;
const TICK: Duration = Duration::from_millis(100);

pub struct Runner<'a> {
    jobs: &'a [LevelJob<'a>],
    request: Request,
    cores: usize,
    workers: usize,
    next: AtomicUsize,
    running: AtomicUsize,
    /// Held to read by a level that has its share of the memory, and to write by one that has it all.
    memory: RwLock<()>,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Runner<'a> {
    pub fn new(jobs: &'a [LevelJob<'a>], request: Request) -> Self {
        let cores = rayon::current_num_threads();
        let workers = cores.min(jobs.len()).min((request.budget.memory / LEAST_SHARE).max(2)).max(1);
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            // The first signal ends the searches, and a second one the process.
            let _ = signal_hook::flag::register_conditional_default(signal, interrupted.clone());
            let _ = signal_hook::flag::register(signal, interrupted.clone());
        }
        Self {
            jobs,
            request,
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

    /// Calls `step` every so often, with the results that are next in order and the number of levels done.
    pub fn run(&self, step: &mut dyn FnMut(Vec<(LevelJob<'a>, Solved)>, usize)) {
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.workers) {
                scope.spawn(move || self.work(&sender));
            }
            let (mut waiting, mut reported) = (BTreeMap::new(), 0);
            loop {
                match results.recv_timeout(TICK) {
                    Ok(result) => waiting.extend([result]),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                let mut ready = Vec::new();
                while let Some(solved) = waiting.remove(&reported) {
                    ready.extend(Option::map(solved, |solved| (self.jobs[reported], solved)));
                    reported += 1;
                }
                step(ready, reported + waiting.len());
            }
        });
    }

    fn work(&self, results: &Sender<(usize, Option<Solved>)>) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(job) = self.jobs.get(index) else { return };
            let shared = self.memory.read().unwrap_or_else(PoisonError::into_inner);
            let mut solved = self.solve(job, self.workers);
            drop(shared);
            // Its verdict must not depend on how many cores there are, so it gets all the memory, alone.
            if self.workers > 1 && solved.as_ref().is_some_and(|solved| solved.ran_out_of_memory) {
                let _alone = self.memory.write().unwrap_or_else(PoisonError::into_inner);
                solved = self.solve(job, 1).filter(|_| !self.is_interrupted()).or(solved);
            }
            let _ = results.send((index, solved));
        }
    }

    fn solve(&self, job: &LevelJob, sharers: usize) -> Option<Solved> {
        let mut request = self.request.clone();
        request.budget.memory /= sharers;
        self.running.fetch_add(1, Relaxed);
        let solved = solving::solve(job.level, &request, self);
        self.running.fetch_sub(1, Relaxed);
        solved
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
