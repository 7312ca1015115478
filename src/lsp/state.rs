//! The server's state, and what each change to a document or to the settings does to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use futures::FutureExt;
use tokio::sync::watch;
use tower_lsp::jsonrpc::Request;
use tower_lsp::lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest};
use tower_lsp::lsp_types::{Diagnostic, DidChangeTextDocumentParams, TextDocumentItem, Url};

use super::client::Client;
use super::documents::{Awaited, Check, Document};
use super::events::Events;
use super::frames;
use super::pool::{Lane, Pool, Task};
use super::published::Published;
use super::searches::{Searcher, Searches};
use super::session::Session;
use super::snapshot::{Checked, Key, Snapshot};
use crate::project::{Disk, Overlay, Resolver, Signal, paths};

/// From this size on, freeing an analysis is worth a thread.
const LARGE_TEXT: usize = 1 << 19;

pub struct State {
    client: Client,
    pub events: Events<Self>,
    pub pool: Pool,
    pub session: Arc<Session>,
    pub roots: Vec<PathBuf>,
    /// To the tracker of the files on disk, once there is one.
    pub signals: Option<Sender<Signal>>,
    pub resolver: watch::Sender<Arc<Resolver>>,
    pub documents: BTreeMap<Key, Document>,
    pub searches: Searches,
    published: Published,
    last_id: u64,
}

impl AsMut<Searches> for State {
    fn as_mut(&mut self) -> &mut Searches {
        &mut self.searches
    }
}

impl State {
    pub fn new(client: Client, events: Events<Self>) -> Self {
        Self {
            client,
            events,
            pool: Pool::new(),
            session: Arc::default(),
            roots: Vec::new(),
            signals: None,
            resolver: watch::Sender::new(Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)))),
            documents: BTreeMap::new(),
            searches: Searches::default(),
            published: Published::default(),
            last_id: 0,
        }
    }

    pub fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn searcher(&self, uri: Url) -> Searcher<Self> {
        let Self { events, pool, client, session, .. } = self;
        Searcher {
            events: events.clone(),
            pool: pool.clone(),
            client: client.clone(),
            session: session.clone(),
            uri,
        }
    }

    pub fn resolver(&self) -> Arc<Resolver> {
        self.resolver.borrow().clone()
    }

    pub fn signal(&self, signal: Signal) {
        let _ = self.signals.as_ref().map(|signals| signals.send(signal));
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let document = Document::new(item);
        let key = document.buffer.key.clone();
        self.documents.insert(key.clone(), document);
        self.touch(&key);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let key = Key::of(&params.text_document.uri);
        if let Some(document) = self.documents.get_mut(&key) {
            document.change(params.text_document.version, params.content_changes, self.session.unit);
            self.touch(&key);
        }
    }

    pub fn close(&mut self, key: Key) {
        self.documents.remove(&key);
        self.searches.forget(&key);
        self.touch(&key);
        match key {
            // The disk has the last word again.
            Key::File(path) => self.signal(Signal::Recheck(path)),
            Key::Other(_) => self.published.clear(&key, None),
        }
    }

    /// Notes that a document has been opened, changed, saved or closed. More edits may be right
    /// behind this one, so it is not checked before `check_edited`.
    pub fn touch(&mut self, key: &Key) {
        self.forget_check(key);
        self.searches.interrupt(key);
        if key.path().is_some_and(|path| self.holds_settings(path)) {
            self.renew_settings();
        }
    }

    pub fn forget_check(&mut self, key: &Key) {
        if let Some(document) = self.documents.get_mut(key) {
            document.check = None;
        }
    }

    fn holds_settings(&self, path: &Path) -> bool {
        path.ends_with(paths::CONFIG_NAME) || self.resolver.borrow().depends_on(path)
    }

    /// Reads configs and word lists again, from their open buffers where they have one.
    pub fn renew_settings(&mut self) {
        let open = self.documents.iter().filter_map(|(key, document)| Some((key.path()?, document)));
        let buffers = open
            .filter(|(path, _)| self.holds_settings(path))
            .map(|(path, document)| (path.clone(), document.buffer.text.content.clone()));
        self.resolver.send_replace(Arc::new(self.resolver().renewed(Arc::new(Overlay(buffers.collect())))));
        self.documents.values_mut().for_each(|document| document.check = None);
        self.searches = Searches::default();
        self.signal(Signal::Rescan);
    }

    /// Starts a check of each document whose diagnostics are out of date.
    pub fn check_edited(&mut self) {
        let edited = self.documents.iter().filter(|(_, document)| document.check.is_none());
        for key in edited.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            self.check(&key);
        }
    }

    /// The analysis of a document as it is now. None if it is not open.
    pub fn check(&mut self, key: &Key) -> Option<Awaited> {
        let (id, resolver) = (self.new_id(), self.resolver());
        let Document { buffer, was_level, earlier, check } = self.documents.get_mut(key)?;
        let start = || {
            let (key, events, pool) = (key.clone(), self.events.clone(), self.pool.clone());
            let snapshot = Snapshot {
                buffer: buffer.clone(),
                resolver,
                session: self.session.clone(),
                was_level: *was_level,
                earlier: earlier.clone(),
            };
            let file = async move {
                let checked = pool.run(Lane::Analysis, || snapshot.check()).await?;
                let file = checked.file.clone();
                events.post(move |state| state.finish_check(&key, id, checked));
                Ok(file)
            };
            let file = file.boxed().shared();
            Check { id, _task: Task::spawn(file.clone()), file }
        };
        Some(check.get_or_insert_with(start).file.clone())
    }

    fn finish_check(&mut self, key: &Key, id: u64, checked: Checked) {
        let Some(document) = self.documents.get_mut(key) else { return };
        document.was_level = checked.was_level;
        if document.check.as_ref().is_none_or(|check| check.id != id) {
            return;
        }
        let version = Some(document.buffer.version);
        match checked.diagnostics {
            Some(diagnostics) => self.published.show(key, &document.buffer.uri, diagnostics, version),
            None => self.published.clear(key, version),
        }
        // Only now, so that the diagnostics do not wait for the earlier analysis to be freed.
        let earlier = std::mem::replace(&mut document.earlier, checked.file.clone().ok());
        if document.buffer.text.content.len() > LARGE_TEXT {
            self.pool.discard(earlier);
        }
        let uri = document.buffer.uri.clone();
        match checked.file {
            Ok(file) => self.searches.start(key.clone(), file, self.searcher(uri)),
            Err(_) => self.searches.forget(key),
        }
    }

    /// Shows what was found on the disk, unless the file is open.
    pub fn publish_closed(&mut self, path: PathBuf, diagnostics: Vec<Diagnostic>) {
        let (uri, key) = (Url::from_file_path(&path), Key::File(path));
        match uri {
            _ if self.documents.contains_key(&key) => {}
            Ok(uri) if !diagnostics.is_empty() => self.published.show(&key, &uri, diagnostics, None),
            _ => self.published.clear(&key, None),
        }
    }

    /// Tells the client that the settings are new.
    pub fn refresh_views(&self) {
        if self.session.is_plugin() {
            frames::write(&Request::build("babalint/settingsChanged").finish());
        }
        if self.session.refreshes_hints {
            self.client.tell::<InlayHintRefreshRequest>(());
        }
        if self.session.refreshes_lenses {
            self.client.tell::<CodeLensRefresh>(());
        }
    }
}
