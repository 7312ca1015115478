//! Runs jobs off the loop's thread. A job is cancelled by dropping the future that awaits it.

use std::sync::{Arc, Mutex, mpsc};

use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, oneshot};
use tokio::task::AbortHandle;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::LogTraceParams;
use tower_lsp::lsp_types::notification::LogTrace;

use super::outbox::Outbox;
use crate::text::cancel::CancelFlag;

/// A job waits only for others of its own lane, so an open file never waits for a scan or a search.
#[derive(Clone, Copy)]
pub enum Lane {
    /// Jobs of these two lanes neither play nor ask reach.
    Analysis,
    Hints,
    FullAnalysis,
    /// Finds the permanent rules.
    Marks,
    Request,
    Scan,
    Search,
    LongSearch,
    /// A hint, and beside it the look for a dead end.
    Advice,
}

/// Each lane's name, and how many of its jobs run at once.
const LANES: [(&str, usize); 9] = [
    ("analysis", 2),
    ("hints", 2),
    ("full analysis", 2),
    ("marks", 1),
    ("request", 2),
    ("scan", 1),
    ("search", 1),
    ("long search", 1),
    ("advice", 2),
];

/// Its one other thread only frees large analyses.
pub fn runtime() -> std::io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(1).build()
}

/// It calls its argument once its thread can take the next job.
type Job = Box<dyn FnOnce(&dyn Fn()) + Send>;

/// The threads of one lane that have no job. The allocator keeps a heap for each thread, as large as the
/// largest job that it has run. So a lane keeps to its own threads, and starts one only if all are busy.
#[derive(Clone, Default)]
struct IdleThreads(Arc<Mutex<Vec<mpsc::Sender<Job>>>>);

impl IdleThreads {
    /// The job is dropped if no thread can be started. A job that panics ends its thread.
    fn give(&self, job: Job) {
        let idle = self.0.lock().ok().and_then(|mut idle| idle.pop());
        let _ = idle.unwrap_or_else(|| self.start()).send(job);
    }

    fn start(&self) -> mpsc::Sender<Job> {
        let (thread, jobs) = mpsc::channel::<Job>();
        let (lane, own) = (self.clone(), thread.clone());
        let rest = move || lane.0.lock().into_iter().for_each(|mut idle| idle.push(own.clone()));
        let _ = std::thread::Builder::new().spawn(move || jobs.into_iter().for_each(|job| job(&rest)));
        thread
    }
}

/// Jobs that run one after another. A cancelled one keeps its place until it has stopped, so the next
/// takes over its thread, and its heap with it.
#[derive(Clone, Default)]
pub struct Series(Arc<tokio::sync::Mutex<()>>);

#[derive(Clone)]
pub struct Pool {
    lanes: [(Arc<Semaphore>, IdleThreads); LANES.len()],
    /// Where to report each job's start and end, if the client has asked for a trace.
    pub trace: Option<Outbox>,
}

impl Pool {
    pub fn new() -> Self {
        Self {
            lanes: LANES.map(|(_, width)| (Arc::new(Semaphore::new(width)), IdleThreads::default())),
            trace: None,
        }
    }

    /// Fails if the job panics.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.run_in(&Series::default(), lane, work).await
    }

    /// Like `run`, once the earlier jobs of the series have ended.
    pub async fn run_in<T: Send + 'static>(
        &self,
        series: &Series,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let (places, threads) = &self.lanes[lane as usize];
        let permits = (series.0.clone().lock_owned().await, places.clone().acquire_owned().await);
        let flag = CancelFlag::default();
        let outbox = self.trace.clone().filter(|_| !matches!(lane, Lane::Scan));
        let _guard = RaiseOnDrop(flag.clone());
        let (finish, finished) = oneshot::channel();
        threads.give(Box::new(move |rest| {
            let trace = |event| {
                if let Some(outbox) = &outbox {
                    let message = format!("{} {event}", LANES[lane as usize].0);
                    outbox.notify::<LogTrace>(LogTraceParams { message, verbose: None });
                }
            };
            trace("started");
            let result = flag.supervise(work);
            trace(if result.is_some() { "finished" } else { "stopped" });
            rest();
            drop(permits);
            let _ = finish.send(result);
        }));
        finished.await.ok().flatten().ok_or_else(Error::internal_error)
    }
}

struct RaiseOnDrop(CancelFlag);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Drives a future on the loop's thread, until it ends or this is dropped.
pub struct AbortOnDrop(AbortHandle);

impl AbortOnDrop {
    pub fn spawn(future: impl Future<Output: Send + 'static> + Send + 'static) -> Self {
        Self(tokio::spawn(future).abort_handle())
    }
}

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn the_next_job_of_a_series_takes_the_thread_of_a_cancelled_one() {
        let (pool, series) = (Pool::new(), Series::default());
        let ((release, released), (report, threads)) = (mpsc::channel::<()>(), mpsc::channel());
        let slow_to_stop = move || {
            report.send(std::thread::current().id()).unwrap();
            let _ = released.recv();
        };
        assert!(pool.run_in(&series, Lane::FullAnalysis, slow_to_stop).now_or_never().is_none());
        let mut next = Box::pin(pool.run_in(&series, Lane::FullAnalysis, || std::thread::current().id()));
        assert!(next.as_mut().now_or_never().is_none());
        drop(release);
        assert_eq!(runtime().unwrap().block_on(next).unwrap(), threads.recv().unwrap());
    }
}
