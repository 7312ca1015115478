//! The server's state, and the loop that owns it. An event must be quick, and do no I/O but to the client.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use futures::FutureExt;
use tokio::sync::{mpsc, oneshot, watch};
use tower_lsp::Client;
use tower_lsp::jsonrpc::Request;
use tower_lsp::lsp_types::{Diagnostic, DidChangeTextDocumentParams, TextDocumentItem, Url};

use super::documents::{Awaited, Check, Document};
use super::frames;
use super::pool::{Lane, Pool, Task};
use super::published::Published;
use super::session::Session;
use super::snapshot::{Checked, Key, Snapshot};
use crate::project::{Disk, Overlay, Resolver, Signal, config};

type Event = Box<dyn FnOnce(&mut State) + Send>;

/// The only way to the state. Events are handled in the order in which they are sent.
#[derive(Clone)]
pub struct Events(mpsc::UnboundedSender<Event>);

impl Events {
    pub fn channel() -> (Self, mpsc::UnboundedReceiver<Event>) {
        let (sender, queue) = mpsc::unbounded_channel();
        (Self(sender), queue)
    }

    pub fn post(&self, event: impl FnOnce(&mut State) + Send + 'static) {
        let _ = self.0.send(Box::new(event));
    }

    pub async fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut State) -> T + Send + 'static) -> T {
        let (sender, answer) = oneshot::channel();
        self.post(|state| drop(sender.send(question(state))));
        answer.await.expect("the loop answers unless the event panicked")
    }
}

pub struct State {
    client: Client,
    pub events: Events,
    pub pool: Pool,
    pub session: Arc<Session>,
    pub roots: Vec<PathBuf>,
    /// To the tracker of the files on disk, once there is one.
    pub signals: Option<Sender<Signal>>,
    pub resolver: watch::Sender<Arc<Resolver>>,
    pub documents: BTreeMap<Key, Document>,
    published: Published,
    checks_started: u64,
}

impl State {
    pub fn new(client: Client, events: Events) -> Self {
        Self {
            client,
            events,
            pool: Pool::new(),
            session: Arc::default(),
            roots: Vec::new(),
            signals: None,
            resolver: watch::Sender::new(Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)))),
            documents: BTreeMap::new(),
            published: Published::default(),
            checks_started: 0,
        }
    }

    pub async fn run(mut self, mut queue: mpsc::UnboundedReceiver<Event>) {
        while let Some(event) = queue.recv().await {
            // A panic costs one event, and the panic hook has logged it.
            let _ = catch_unwind(AssertUnwindSafe(|| event(&mut self)));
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
        path.ends_with(config::FILE_NAME) || self.resolver.borrow().depends_on(path)
    }

    /// Reads configs and word lists again, from their open buffers where they have one.
    pub fn renew_settings(&mut self) {
        let open = self.documents.iter().filter_map(|(key, document)| Some((key.path()?, document)));
        let buffers = open
            .filter(|(path, _)| self.holds_settings(path))
            .map(|(path, document)| (path.clone(), document.buffer.text.content.clone()));
        self.resolver.send_replace(Arc::new(self.resolver().renewed(Arc::new(Overlay(buffers.collect())))));
        self.documents.values_mut().for_each(|document| document.check = None);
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
        let resolver = self.resolver();
        let Document { buffer, was_level, check } = self.documents.get_mut(key)?;
        let start = || {
            self.checks_started += 1;
            let (id, key, events, pool) =
                (self.checks_started, key.clone(), self.events.clone(), self.pool.clone());
            let snapshot = Snapshot {
                buffer: buffer.clone(),
                resolver,
                session: self.session.clone(),
                was_level: *was_level,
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

    /// Tells the client that the settings are new. The replies are awaited by tasks of their
    /// own, since a dropped wait panics tower-lsp.
    pub fn refresh_views(&self) {
        if self.session.is_plugin() {
            frames::write(&Request::build("babalint/settingsChanged").finish());
        }
        let (hints, lenses) = (self.client.clone(), self.client.clone());
        if self.session.refreshes_hints {
            tokio::spawn(async move { hints.inlay_hint_refresh().await });
        }
        if self.session.refreshes_lenses {
            tokio::spawn(async move { lenses.code_lens_refresh().await });
        }
    }
}
