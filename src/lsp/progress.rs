//! Shows the progress of a long search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use super::outbox::Outbox;
use crate::text::phrase;

const INTERVAL: Duration = Duration::from_millis(250);

pub struct SearchProgress<'a> {
    pub outbox: &'a Outbox,
    pub token: ProgressToken,
    pub title: &'static str,
    pub time: Duration,
    pub states: Arc<AtomicUsize>,
}

impl SearchProgress<'_> {
    /// For a token of the server's own, which the client must accept first.
    pub async fn create_and_show(self) {
        let params = WorkDoneProgressCreateParams { token: self.token.clone() };
        if self.outbox.request::<WorkDoneProgressCreate>(params).await.is_some() {
            self.show().await;
        }
    }

    /// Reports until the future is dropped. So the progress ends before the response, even if the
    /// request is cancelled.
    pub async fn show(self) {
        let (start, cancellable) = (Instant::now(), Some(true));
        self.send(WorkDoneProgress::Begin(WorkDoneProgressBegin {
            title: self.title.into(),
            cancellable,
            message: None,
            percentage: Some(0),
        }));
        let _end = EndOnDrop(&self);
        loop {
            tokio::time::sleep(INTERVAL).await;
            self.send(WorkDoneProgress::Report(WorkDoneProgressReport {
                cancellable,
                message: Some(phrase::count(self.states.load(Ordering::Relaxed), "state")),
                percentage: Some((100.0 * start.elapsed().div_duration_f64(self.time).min(1.0)) as u32),
            }));
        }
    }

    fn send(&self, progress: WorkDoneProgress) {
        let value = ProgressParamsValue::WorkDone(progress);
        self.outbox.notify::<Progress>(ProgressParams { token: self.token.clone(), value });
    }
}

struct EndOnDrop<'a>(&'a SearchProgress<'a>);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }
}
