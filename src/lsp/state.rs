//! The server's state, and what each change to a document or to the settings does to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use futures::FutureExt;
use serde_json::Value;
use tokio::sync::watch;
use tower_lsp::lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest};
use tower_lsp::lsp_types::{Diagnostic, DidChangeTextDocumentParams, TextDocumentItem, Url};

use super::convert;
use super::documents::{DocumentCheck, OpenDocument, SharedAnalysis};
use super::events::Events;
use super::outbox::Outbox;
use super::pool::{AbortOnDrop, Lane, Pool};
use super::published::PublishedDiagnostics;
use super::searches::{SearchContext, SearchOwner, Searches};
use super::session::Session;
use super::snapshot::{CheckedDocument, DocumentKey, DocumentSnapshot};
use crate::project::{Disk, Overlay, Resolver, Signal, paths};

/// The analysis of a larger text is freed on another thread, so that no message waits for that.
const LARGE_TEXT: usize = 1 << 19;

pub struct ServerState {
    pub outbox: Outbox,
    pub events: Events<Self>,
    pub pool: Pool,
    pub session: Arc<Session>,
    pub roots: Vec<PathBuf>,
    /// Tells the tracker of the files on disk what to look at. None before `initialized`.
    pub signals: Option<Sender<Signal>>,
    pub resolver: watch::Sender<Arc<Resolver>>,
    pub documents: BTreeMap<DocumentKey, OpenDocument>,
    pub searches: Searches,
    pub is_shut_down: bool,
    published: PublishedDiagnostics,
    last_id: u64,
}

impl SearchOwner for ServerState {
    fn searches(&mut self) -> &mut Searches {
        &mut self.searches
    }

    fn published(&mut self) -> &mut PublishedDiagnostics {
        &mut self.published
    }
}

impl ServerState {
    pub fn new(outbox: Outbox, events: Events<Self>) -> Self {
        Self {
            published: PublishedDiagnostics::new(outbox.clone()),
            outbox,
            events,
            pool: Pool::new(),
            session: Arc::default(),
            roots: Vec::new(),
            signals: None,
            resolver: watch::Sender::new(Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)))),
            documents: BTreeMap::new(),
            searches: Searches::default(),
            is_shut_down: false,
            last_id: 0,
        }
    }

    pub fn set_trace(&mut self, is_on: bool) {
        self.pool.trace = is_on.then(|| self.outbox.clone());
    }

    pub fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn search_context(&self, uri: Url) -> SearchContext<Self> {
        let Self { events, pool, outbox, session, .. } = self;
        SearchContext {
            events: events.clone(),
            pool: pool.clone(),
            outbox: outbox.clone(),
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
        let document = OpenDocument::new(item);
        let key = document.buffer.key.clone();
        self.documents.insert(key.clone(), document);
        self.touch(&key);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let key = DocumentKey::of(&params.text_document.uri);
        if let Some(document) = self.documents.get_mut(&key) {
            document.change(params.text_document.version, params.content_changes, self.session.unit);
            self.touch(&key);
        }
    }

    pub fn close(&mut self, key: DocumentKey) {
        self.documents.remove(&key);
        self.searches.forget(&key);
        self.touch(&key);
        match key {
            // The file on disk counts again.
            DocumentKey::File(path) => self.signal(Signal::Recheck(path)),
            DocumentKey::Other(_) => self.published.clear(&key, None),
        }
    }

    /// Notes that a document has been opened, changed, saved or closed. More edits may be right
    /// behind this one, so it is not checked before `check_edited`.
    pub fn touch(&mut self, key: &DocumentKey) {
        self.forget_check(key);
        self.searches.interrupt(key);
        if key.path().is_some_and(|path| self.holds_settings(path)) {
            self.renew_settings();
        }
    }

    pub fn forget_check(&mut self, key: &DocumentKey) {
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
        self.searches.interrupt_all();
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
    pub fn check(&mut self, key: &DocumentKey) -> Option<SharedAnalysis> {
        let (id, resolver) = (self.new_id(), self.resolver());
        let OpenDocument { buffer, was_level, earlier, check } = self.documents.get_mut(key)?;
        let start = || {
            let (key, events, pool) = (key.clone(), self.events.clone(), self.pool.clone());
            let snapshot = DocumentSnapshot {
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
            DocumentCheck { id, _task: AbortOnDrop::spawn(file.clone()), file }
        };
        Some(check.get_or_insert_with(start).file.clone())
    }

    fn finish_check(&mut self, key: &DocumentKey, id: u64, checked: CheckedDocument) {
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
        let earlier = std::mem::replace(&mut document.earlier, checked.file.clone().ok());
        if document.buffer.text.content.len() > LARGE_TEXT {
            tokio::task::spawn_blocking(|| drop(earlier));
        }
        let uri = document.buffer.uri.clone();
        match checked.file {
            Ok(file) => self.searches.start(key.clone(), file, self.search_context(uri)),
            Err(_) => self.searches.forget(key),
        }
    }

    /// Shows what was found on the disk, unless the file is open.
    pub fn publish_closed(&mut self, path: PathBuf, diagnostics: Vec<Diagnostic>) {
        let (uri, key) = (convert::uri(&path), DocumentKey::File(path));
        match uri {
            _ if self.documents.contains_key(&key) => {}
            Some(uri) if !diagnostics.is_empty() => self.published.show(&key, &uri, diagnostics, None),
            _ => self.published.clear(&key, None),
        }
    }

    /// Tells the client that the settings are new.
    pub fn refresh_views(&self) {
        if self.session.is_plugin() {
            self.outbox.notify_custom("babalint/settingsChanged", Value::Null);
        }
        if self.session.refreshes_hints {
            self.outbox.request_and_forget::<InlayHintRefreshRequest>(());
        }
        if self.session.refreshes_lenses {
            self.outbox.request_and_forget::<CodeLensRefresh>(());
        }
    }
}
