//! Shows the progress of a long search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use super::client::Client;
use super::frames;
use crate::text::phrase;

const INTERVAL: Duration = Duration::from_millis(250);

pub struct SearchProgress {
    pub token: ProgressToken,
    pub time: Duration,
    pub states: Arc<AtomicUsize>,
}

impl SearchProgress {
    /// For a token of the server's own. It must run as a task, since it waits for the client.
    pub async fn create_and_show(self, client: Client, end: oneshot::Receiver<()>) {
        let params = WorkDoneProgressCreateParams { token: self.token.clone() };
        if client.ask::<WorkDoneProgressCreate>(params).await.is_ok() {
            self.show(end).await;
        }
    }

    /// Goes on until the sender of `end` is dropped.
    pub async fn show(self, mut end: oneshot::Receiver<()>) {
        let (start, cancellable) = (Instant::now(), Some(true));
        let title = "Searching the level".into();
        self.send(WorkDoneProgress::Begin(WorkDoneProgressBegin {
            title,
            cancellable,
            message: None,
            percentage: Some(0),
        }));
        while tokio::time::timeout(INTERVAL, &mut end).await.is_err() {
            self.send(WorkDoneProgress::Report(WorkDoneProgressReport {
                cancellable,
                message: Some(phrase::count(self.states.load(Ordering::Relaxed), "state")),
                percentage: Some((100.0 * start.elapsed().div_duration_f64(self.time).min(1.0)) as u32),
            }));
        }
        self.send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }

    fn send(&self, progress: WorkDoneProgress) {
        let value = ProgressParamsValue::WorkDone(progress);
        frames::notify::<Progress>(ProgressParams { token: self.token.clone(), value });
    }
}
