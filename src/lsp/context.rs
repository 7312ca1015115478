//! What a handler works with: the way to the state, and the part of it that one request needs.

use std::sync::Arc;

use tokio::sync::watch;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::convert::Converter;
use super::documents::SharedAnalysis;
use super::events::Events;
use super::outbox::Outbox;
use super::pool::{Lane, Pool};
use super::session::Session;
use super::snapshot::{self, Buffer, DocumentKey, LevelFile};
use super::state::ServerState;
use super::view::FileView;
use crate::ide::permanence::PermanenceByLevel;
use crate::ide::verdict::Searched;
use crate::project::Resolver;

/// The `LanguageServer`. It holds no state: handlers post events to the loop that does.
#[derive(Clone)]
pub struct Backend {
    pub outbox: Outbox,
    pub events: Events<ServerState>,
    /// Each long search holds a receiver until it answers, so that `shutdown` can wait for that.
    pub solve_requests: watch::Sender<()>,
}

/// The state that concerns one file, as it was when a request came: after every edit before the
/// request, and before any edit after it.
pub struct RequestContext {
    pub uri: Url,
    pub key: DocumentKey,
    pub pool: Pool,
    pub session: Arc<Session>,
    pub resolver: Arc<Resolver>,
    /// None for a file that is not open.
    pub open: Option<(Arc<Buffer>, SharedAnalysis)>,
    pub searched: Searched,
    permanent: Arc<PermanenceByLevel>,
    /// Where its work runs.
    pub lane: Lane,
    events: Events<ServerState>,
    open_buffers: Vec<Arc<Buffer>>,
}

impl Backend {
    pub fn new(outbox: Outbox, events: Events<ServerState>) -> Self {
        Self { outbox, events, solve_requests: watch::Sender::new(()) }
    }

    /// This must be a handler's first `await`, or later edits could get ahead of it.
    pub async fn context(&self, uri: &Url) -> RequestContext {
        let uri = uri.clone();
        self.events.ask(|state| RequestContext::new(state, uri)).await
    }

    /// The same, for a request that looks at no finding and so need not wait for play or reach.
    pub async fn quick_context(&self, uri: &Url) -> RequestContext {
        let uri = uri.clone();
        let context = |state: &mut ServerState| {
            let mut context = RequestContext::new(state, uri);
            if let Some(((_, analysis), check)) = context.open.as_mut().zip(state.check(&context.key)) {
                *analysis = check.quick.clone();
            }
            context
        };
        self.events.ask(context).await
    }

    /// Runs `work` on the quick analysis of an open level. Answers `None` for any other file.
    pub async fn with_level<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&FileView) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.quick_context(uri).await.with_level(work).await
    }
}

impl RequestContext {
    pub fn new(state: &mut ServerState, uri: Url) -> Self {
        let key = DocumentKey::of(&uri);
        let buffer = state.documents.get(&key).map(|document| document.buffer.clone());
        Self {
            uri: buffer.as_ref().map_or(uri, |buffer| buffer.uri.clone()),
            open: buffer.zip(state.check(&key).map(|check| check.full.clone())),
            permanent: state
                .documents
                .get(&key)
                .map(|document| document.permanent.clone())
                .unwrap_or_default(),
            lane: Lane::Request,
            searched: state.searches.searched(&key, &state.session),
            events: state.events.clone(),
            key,
            pool: state.pool.clone(),
            session: state.session.clone(),
            resolver: state.resolver(),
            open_buffers: state.documents.values().map(|document| document.buffer.clone()).collect(),
        }
    }

    pub async fn with_level<T: Send + 'static>(
        self,
        work: impl FnOnce(&FileView) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        if self.open.is_none() {
            return Ok(None);
        }
        Ok(self.with_file(work).await?.ok().flatten())
    }

    /// Runs `work` on the open buffer, or else on the file on disk. The inner error tells the
    /// author why there is no level.
    pub async fn with_file<T: Send + 'static>(
        self,
        work: impl FnOnce(&FileView) -> T + Send + 'static,
    ) -> Result<std::result::Result<T, String>> {
        let file = match self.file().await? {
            Ok(file) => file,
            Err(reason) => return Ok(Err(reason)),
        };
        self.pool.clone().run(self.lane, move || Ok(work(&self.view(&file)))).await
    }

    /// Asking about a file that is not open starts its search, since no edit will.
    pub async fn file(&self) -> Result<std::result::Result<Arc<LevelFile>, String>> {
        match (&self.open, self.key.path().cloned()) {
            (Some((_, file)), _) => Ok(file.clone().await?.map_err(String::from)),
            (None, None) => Ok(Err("That document is not open.".into())),
            (None, Some(path)) => {
                let resolver = self.resolver.clone();
                let read = move || Ok(Arc::new(snapshot::check_closed(resolver.settings(path))??));
                let file: std::result::Result<Arc<LevelFile>, String> =
                    self.pool.run(Lane::Request, read).await?;
                if let Ok(file) = file.clone() {
                    let (key, uri) = (self.key.clone(), self.uri.clone());
                    self.events.post(|state| {
                        if !state.documents.contains_key(&key) {
                            state.searches.start_closed(key, file, state.search_context(uri));
                        }
                    });
                }
                Ok(file)
            }
        }
    }

    fn view<'a>(&'a self, LevelFile { analysis, settings }: &'a LevelFile) -> FileView<'a> {
        FileView {
            session: &self.session,
            uri: &self.uri,
            version: self.open.as_ref().map(|(buffer, _)| buffer.version),
            analysis,
            settings,
            converter: Converter::new(analysis.text(), &self.session),
            searched: &self.searched,
            permanent: &self.permanent,
            open_buffers: &self.open_buffers,
        }
    }
}
