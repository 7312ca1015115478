//! Runs jobs off the loop's thread. A job is cancelled by dropping the future that awaits it.

use std::sync::Arc;

use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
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
}

/// Each lane's name, and how many of its jobs run at once.
const LANES: [(&str, usize); 8] = [
    ("analysis", 2),
    ("hints", 2),
    ("full analysis", 2),
    ("marks", 1),
    ("request", 2),
    ("scan", 1),
    ("search", 1),
    ("long search", 1),
];

/// Threads start when they are needed, since each reserves 64 MiB of address space.
pub fn runtime() -> std::io::Result<Runtime> {
    let threads = LANES.iter().map(|(_, width)| width).sum();
    tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(threads).build()
}

#[derive(Clone)]
pub struct Pool {
    lanes: [Arc<Semaphore>; LANES.len()],
    /// Where to report each job's start and end, if the client has asked for a trace.
    pub trace: Option<Outbox>,
}

impl Pool {
    pub fn new() -> Self {
        Self { lanes: LANES.map(|(_, width)| Arc::new(Semaphore::new(width))), trace: None }
    }

    /// Fails if the job panics.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = self.lanes[lane as usize].clone().acquire_owned().await;
        let flag = CancelFlag::default();
        let outbox = self.trace.clone().filter(|_| !matches!(lane, Lane::Scan));
        let _guard = RaiseOnDrop(flag.clone());
        let job = tokio::task::spawn_blocking(move || {
            let trace = |event| {
                if let Some(outbox) = &outbox {
                    let message = format!("{} {event}", LANES[lane as usize].0);
                    outbox.notify::<LogTrace>(LogTraceParams { message, verbose: None });
                }
            };
            trace("started");
            let result = flag.supervise(work);
            trace(if result.is_some() { "finished" } else { "stopped" });
            drop(permit);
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
