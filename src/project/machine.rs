//! The clock and the threads that a search borrows, since the core has neither.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::engine::search::ParallelJob;

pub fn now() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

/// Runs the first job on this thread, and each other on a thread of its own.
pub fn run_all(jobs: Vec<ParallelJob>) {
    let mut jobs = jobs.into_iter();
    let own = jobs.next();
    std::thread::scope(|scope| {
        jobs.for_each(|job| _ = scope.spawn(job));
        own.into_iter().for_each(|job| job());
    });
}
