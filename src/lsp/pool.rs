//! Runs jobs off the loop's thread. A job is cancelled by dropping the future that awaits it.

use std::any::Any;
use std::sync::Arc;

use futures::FutureExt;
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio::task::{AbortHandle, JoinHandle};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::LogTraceParams;
use tower_lsp::lsp_types::notification::LogTrace;

use super::frames;
use crate::text::cancel::CancelFlag;

/// A job waits only for others of its own lane, so an open file never waits for a scan or a search.
#[derive(Clone, Copy)]
pub enum Lane {
    Analysis,
    Request,
    Scan,
    Search,
    LongSearch,
}

/// Each lane's name, and how many of its jobs run at once.
const LANES: [(&str, usize); 5] =
    [("analysis", 2), ("request", 2), ("scan", 1), ("search", 1), ("long search", 1)];

/// Threads start when they are needed, since each reserves 64 MiB of address space.
pub fn runtime() -> std::io::Result<Runtime> {
    let threads = LANES.iter().map(|(_, width)| width).sum();
    tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(threads).build()
}

type Outcome = Box<dyn Any + Send>;

#[derive(Clone)]
pub struct Pool {
    lanes: [Arc<Semaphore>; LANES.len()],
    /// The client has asked to hear of each job's start and end.
    pub is_traced: bool,
}

impl Pool {
    pub fn new() -> Self {
        Self { lanes: LANES.map(|(_, width)| Arc::new(Semaphore::new(width))), is_traced: false }
    }

    /// Fails if the job panics.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let result = self.run_boxed(lane, Box::new(|| Box::new(work()))).await?;
        Ok(*result.downcast().expect("the job returns a T"))
    }

    /// Frees a large analysis off the loop's thread, where the next edit would wait for it.
    pub fn discard(&self, garbage: impl Send + 'static) {
        let garbage: Outcome = Box::new(garbage);
        tokio::task::spawn_blocking(|| drop(garbage));
    }

    /// Not generic, since tokio's machinery is compiled anew for each type of job.
    async fn run_boxed(&self, lane: Lane, work: Box<dyn FnOnce() -> Outcome + Send>) -> Result<Outcome> {
        let place = self.lanes[lane as usize].clone().acquire_owned().await;
        let (flag, is_traced) = (CancelFlag::default(), self.is_traced && !matches!(lane, Lane::Scan));
        let _guard = RaiseOnDrop(flag.clone());
        let job = tokio::task::spawn_blocking(move || {
            let trace = |event| {
                if is_traced {
                    let message = format!("{} {event}", LANES[lane as usize].0);
                    frames::notify::<LogTrace>(LogTraceParams { message, verbose: None });
                }
            };
            trace("started");
            let result = flag.supervise(work);
            trace(if result.is_some() { "finished" } else { "stopped" });
            drop(place);
            result
        });
        job.await.ok().flatten().ok_or_else(Error::internal_error)
    }
}

struct RaiseOnDrop(CancelFlag);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Drives a future to its end on the loop's thread. It is boxed, so that tokio compiles one type of task.
pub fn spawn(future: impl Future + Send + 'static) -> JoinHandle<()> {
    tokio::spawn(async { drop(future.await) }.boxed())
}

/// Drives a future on the loop's thread, until it ends or this is dropped.
pub struct Task(AbortHandle);

impl Task {
    pub fn spawn(future: impl Future<Output: Send> + Send + 'static) -> Self {
        Self(spawn(future).abort_handle())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}
