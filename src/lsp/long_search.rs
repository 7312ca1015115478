//! Runs a search that the author has asked for. It shows its progress, and can be stopped.

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::context::{Backend, RequestContext};
use super::pool::Lane;
use super::progress::SearchProgress;
use super::searches::{LongSearch, SearchContext, Searches, StateCounter};
use super::snapshot::{DocumentKey, LevelFile};
use super::state::ServerState;
use crate::analysis::{CompiledLevel, solving};
use crate::engine::search::Supervisor;
use crate::ide::verdict::PuzzleId;

pub struct SearchKind {
    pub is_review: bool,
    pub title: &'static str,
    pub time: Duration,
    /// For a client that shows no progress.
    pub notice: &'static str,
}

/// A level that can be searched, as it was when the request came.
pub struct SearchTarget<'a> {
    backend: &'a Backend,
    pub context: RequestContext,
    file: Arc<LevelFile>,
    index: usize,
    pub puzzle: PuzzleId,
}

/// Makes the client ask for the verdict again when a long search ends, however it does.
struct AnnounceOnDrop(SearchContext<ServerState>);

impl Drop for AnnounceOnDrop {
    fn drop(&mut self) {
        self.0.announce();
    }
}

impl<'a> SearchTarget<'a> {
    /// This must be a handler's first `await`.
    pub async fn find(backend: &'a Backend, uri: &Url, index: usize) -> Result<Self> {
        let context = backend.context(uri).await;
        let file = context.file().await?.map_err(Error::invalid_params)?;
        let levels = file.clone();
        let identify =
            move || levels.analysis.level(index).filter(|it| solving::is_solvable(it)).map(PuzzleId::of);
        let puzzle = context.pool.run(Lane::Request, identify).await?;
        let puzzle = puzzle.ok_or(Error::invalid_params("that level cannot be played"))?;
        Ok(Self { backend, context, file, index, puzzle })
    }

    pub async fn with_level<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&CompiledLevel) -> T + Send + 'static,
    ) -> Result<T> {
        let (file, index) = (self.file.clone(), self.index);
        self.context.pool.run(lane, move || work(&file.analysis.levels[index])).await
    }

    /// Runs `work`, and then `record`s its result. None if it is stopped, the level changes, another search takes
    /// its place, or the server shuts down. `clients_token` is for progress, if the client has sent one.
    pub async fn search<T: Clone + Send + 'static>(
        &self,
        SearchKind { is_review, title, time, notice }: SearchKind,
        clients_token: Option<ProgressToken>,
        work: impl FnOnce(&CompiledLevel, &dyn Supervisor) -> Option<T> + Send + 'static,
        record: impl FnOnce(&mut Searches, &DocumentKey, T) + Send + 'static,
    ) -> Result<Option<T>> {
        let Self { backend, ref context, puzzle, .. } = *self;
        let (stop, mut stopped) = oneshot::channel();
        let (key, uri, is_clients) = (context.key.clone(), context.uri.clone(), clients_token.is_some());
        let token = backend.events.ask(move |state| {
            let token = clients_token
                .unwrap_or_else(|| ProgressToken::String(format!("babalint-{}", state.new_id())));
            state.searches.start_long(LongSearch { key, puzzle, is_review, token: token.clone(), stop });
            (token, AnnounceOnDrop(state.search_context(uri)))
        });
        let (token, announcer) = token.await;
        announcer.0.announce();
        // One core is left to the editor and to the diagnostics.
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| cores.get().saturating_sub(1).max(1));
        let (counter, outbox) = (StateCounter::new(threads), &backend.outbox);
        let progress = SearchProgress { outbox, token, title, time, states: counter.states.clone() };
        let show = async {
            if is_clients {
                progress.show().await;
            } else if context.session.has_progress {
                progress.create_and_show().await;
            } else {
                outbox.show(MessageType::INFO, notice);
            }
        };
        let found = tokio::select! {
            biased;
            _ = &mut stopped => None,
            never = show.then(|()| std::future::pending()) => never,
            found = self.with_level(Lane::LongSearch, move |level| work(level, &counter)) => found?,
        };
        if let Some(found) = found.clone() {
            // It counts as running until now, so that no board shows it as neither running nor done.
            self.change(move |searches, key| {
                record(searches, key, found);
                drop(stopped);
            })
            .await;
        }
        Ok(found)
    }

    /// Changes what is known of the file, and tells the client.
    pub async fn change(&self, change: impl FnOnce(&mut Searches, &DocumentKey) + Send + 'static) {
        let (key, uri) = (self.context.key.clone(), self.context.uri.clone());
        let changed = self.backend.events.ask(move |state| {
            change(&mut state.searches, &key);
            // A new check brings the diagnostics of searches up to date.
            state.forget_check(&key);
            state.check(&key);
            state.search_context(uri).announce();
        });
        changed.await;
    }
}
