//! Takes a request from its message to a job on a snapshot.

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::client::Client;
use super::convert::Converter;
use super::documents::Awaited;
use super::events::Events;
use super::pool::{Lane, Pool};
use super::session::Session;
use super::snapshot::{self, Buffer, Key, LevelFile};
use super::state::State;
use super::view::View;
use crate::ide::verdict::Searched;
use crate::project::Resolver;

pub struct Server {
    pub client: Client,
    pub events: Events<State>,
}

/// The state that bears on one file, as it was when a request came: after every edit before the
/// request, and before any edit after it.
pub struct Subject {
    pub uri: Url,
    pub key: Key,
    pub pool: Pool,
    pub session: Arc<Session>,
    pub resolver: Arc<Resolver>,
    /// None for a file that is not open.
    pub open: Option<(Arc<Buffer>, Awaited)>,
    pub searched: Searched,
    events: Events<State>,
    open_buffers: Vec<Arc<Buffer>>,
}

impl Server {
    /// This must be a handler's first `await`, or later edits could get ahead of it.
    pub async fn subject(&self, uri: &Url) -> Subject {
        let uri = uri.clone();
        self.events.ask(|state| Subject::new(state, uri)).await
    }

    /// Runs `work` on an open level. Answers `None` for any other file.
    pub async fn with_level<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.subject(uri).await.with_level(work).await
    }
}

impl Subject {
    pub fn new(state: &mut State, uri: Url) -> Self {
        let key = Key::of(&uri);
        let buffer = state.documents.get(&key).map(|document| document.buffer.clone());
        Self {
            uri: buffer.as_ref().map_or(uri, |buffer| buffer.uri.clone()),
            open: buffer.zip(state.check(&key)),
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
        work: impl FnOnce(&View) -> Option<T> + Send + 'static,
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
        work: impl FnOnce(&View) -> T + Send + 'static,
    ) -> Result<std::result::Result<T, String>> {
        let file = match self.file().await? {
            Ok(file) => file,
            Err(reason) => return Ok(Err(reason)),
        };
        self.pool.clone().run(Lane::Request, move || Ok(work(&self.view(&file)))).await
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
                            state.searches.start_closed(key, file, state.searcher(uri));
                        }
                    });
                }
                Ok(file)
            }
        }
    }

    fn view<'a>(&'a self, LevelFile { analysis, settings }: &'a LevelFile) -> View<'a> {
        View {
            session: &self.session,
            uri: &self.uri,
            version: self.open.as_ref().map(|(buffer, _)| buffer.version),
            analysis,
            settings,
            converter: Converter::new(analysis.text(), &self.session),
            searched: &self.searched,
            open_buffers: &self.open_buffers,
        }
    }
}
