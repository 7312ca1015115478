//! The server's state, and what each change to a document or to the settings does to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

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
use super::snapshot::{CheckStage, CheckedDocument, DocumentKey, DocumentSnapshot, check_fully};
use crate::ide::permanence;
use crate::project::{Disk, Overlay, Resolver, Signal, paths};

/// The analysis of a larger text is freed on another thread, so that no message waits for that.
const LARGE_TEXT: usize = 1 << 19;
/// How long a partial check is held back, in the hope that the full one makes it needless. Meanwhile
/// the editor keeps the diagnostics that it has, so none blinks.
const HOLD: Duration = Duration::from_millis(250);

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

    /// The check of a document as it is now, which this starts if need be. None if it is not open.
    pub fn check(&mut self, key: &DocumentKey) -> Option<&mut DocumentCheck> {
        if self.documents.get(key)?.check.is_none() {
            let id = self.new_id();
            self.documents.get_mut(key)?.check = Some(self.start_check(&self.documents[key], id));
            self.mark_permanent_rules(key, Vec::new());
        }
        self.documents.get_mut(key)?.check.as_mut()
    }

    /// A check has two stages, so that no diagnostic waits for play or reach unless it needs them.
    fn start_check(&self, document: &OpenDocument, id: u64) -> DocumentCheck {
        let (buffer, session) = (document.buffer.clone(), self.session.clone());
        let snapshot = DocumentSnapshot {
            buffer: buffer.clone(),
            resolver: self.resolver(),
            session: session.clone(),
            was_level: document.was_level,
            earlier: document.earlier.clone(),
        };
        let parts = || (buffer.key.clone(), self.events.clone(), self.pool.clone());
        let ((key, events, pool), for_full) = (parts(), parts());
        let quick = async move {
            let (checked, was_level) = pool.run(Lane::Analysis, || snapshot.check_quickly()).await?;
            let file = checked.file();
            events.post(move |state| {
                state.documents.entry(key.clone()).and_modify(|document| document.was_level = was_level);
                state.finish_stage(key, id, checked);
            });
            Ok(file)
        };
        let quick: SharedAnalysis = quick.boxed().shared();
        let ((key, events, pool), first, series) = (for_full, quick.clone(), document.full_checks.clone());
        let full = async move {
            let quick = match first.await? {
                Ok(quick) => quick,
                no_level => return Ok(no_level),
            };
            let work = move || check_fully(&quick, &buffer, &session);
            let checked = pool.run_in(&series, Lane::FullAnalysis, work).await?;
            let file = checked.file();
            // So the diagnostics go out before any answer that rests on them.
            events.ask(move |state| state.finish_stage(key, id, checked)).await;
            Ok(file)
        };
        let full = full.boxed().shared();
        let tasks = vec![AbortOnDrop::spawn(full.clone())];
        DocumentCheck { id, quick, full, published: None, marked: Default::default(), tasks }
    }

    fn finish_stage(&mut self, key: DocumentKey, id: u64, checked: CheckedDocument) {
        let Some(document) = self.documents.get_mut(&key) else { return };
        let is_wanted =
            |check: &&mut DocumentCheck| check.id == id && check.published != Some(CheckStage::Full);
        let Some(check) = document.check.as_mut().filter(is_wanted) else { return };
        if checked.stage == CheckStage::Partial {
            let events = self.events.clone();
            return check.tasks.push(AbortOnDrop::spawn(async move {
                tokio::time::sleep(HOLD).await;
                let checked = CheckedDocument { stage: CheckStage::Quick, ..checked };
                events.post(move |state| state.finish_stage(key, id, checked));
            }));
        }
        let (uri, version) = (document.buffer.uri.clone(), Some(document.buffer.version));
        let (file, is_second) = (checked.file(), check.published.replace(checked.stage).is_some());
        match checked.diagnostics {
            Some(diagnostics) if is_second && self.published.is_showing(&key, &diagnostics) => {}
            Some(diagnostics) => self.published.show(&key, &uri, diagnostics, version),
            None => self.published.clear(&key, version),
        }
        let earlier = std::mem::replace(&mut document.earlier, checked.version.ok());
        if document.buffer.text.content.len() > LARGE_TEXT {
            tokio::task::spawn_blocking(|| drop(earlier));
        }
        match file {
            Ok(_) if checked.stage != CheckStage::Full => {}
            Ok(file) => self.searches.start(key, file, self.search_context(uri)),
            Err(_) => self.searches.forget(&key),
        }
    }

    /// Notes that the client has hints for these levels too, and works out the permanent rules of all
    /// such levels. If a mark is new or gone, the client is asked to fetch its hints again.
    pub fn mark_permanent_rules(&mut self, key: &DocumentKey, levels: Vec<usize>) {
        // Any other client would go on showing a mark that no longer holds.
        let Some(document) = self.documents.get_mut(key).filter(|_| self.session.refreshes_hints) else {
            return;
        };
        document.hinted.extend(levels);
        let Some(check) = &mut document.check else { return };
        let levels: Vec<usize> =
            document.hinted.iter().copied().filter(|&level| check.marked.insert(level)).collect();
        if levels.is_empty() {
            return;
        }
        let (key, id, quick, shown) =
            (key.clone(), check.id, check.quick.clone(), document.permanent.clone());
        let (events, pool) = (self.events.clone(), self.pool.clone());
        check.tasks.push(AbortOnDrop::spawn(async move {
            let file = quick.await.ok()?.ok()?;
            let work = move || permanence::renewed(&file.analysis, &levels, &shown);
            let (found, has_news) = pool.run(Lane::Marks, work).await.ok()?;
            events.post(move |state| {
                let is_current = |document: &&mut OpenDocument| {
                    document.check.as_ref().is_some_and(|check| check.id == id)
                };
                let Some(document) = state.documents.get_mut(&key).filter(is_current) else { return };
                Arc::make_mut(&mut document.permanent).extend(found);
                if has_news {
                    state.outbox.request_and_forget::<InlayHintRefreshRequest>(());
                }
            });
            Some(())
        }));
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
