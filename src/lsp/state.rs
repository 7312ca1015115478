//! What the handlers and the two publishing threads share.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;
use serde::Deserialize;
use tokio::runtime::Handle;
use tower_lsp::Client;
use tower_lsp::lsp_types::Url;

use super::documents::{Document, Key, Snapshot};
use crate::project::{Disk, Overlay, Resolver, Signal, config};
use crate::text::Unit;

/// The `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// False leaves syntax errors in open files to an editor that reports them itself.
    pub syntax_diagnostics: Option<bool>,
    /// How many characters the hints of one line may take.
    pub hint_line_width: Option<usize>,
}

/// What was agreed with the client at the start.
#[derive(Default)]
pub struct Session {
    pub options: Options,
    pub unit: Unit,
    pub can_watch: bool,
    pub has_snippets: bool,
    pub has_versioned_edits: bool,
    pub has_nested_symbols: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
}

pub struct Shared {
    pub documents: HashMap<Key, Document>,
    pub resolver: Arc<Resolver>,
    /// Open documents whose diagnostics are out of date.
    pub dirty: BTreeSet<Key>,
    /// The publisher has been woken, and has not run out of work yet.
    pub is_publishing: bool,
    /// The resolver is new, so closed files need another look.
    pub is_renewed: bool,
}

pub struct State {
    pub client: Client,
    pub runtime: Handle,
    pub signals: Sender<Signal>,
    pub session: OnceLock<Session>,
    shared: Mutex<Shared>,
    pub publishing_changed: Condvar,
    /// The URI under which each file has diagnostics showing. It is held while they are sent, so
    /// that those of a closed file cannot overtake those of the same file open.
    showing: Mutex<HashMap<Key, Url>>,
}

impl State {
    pub fn new(client: Client, runtime: Handle, signals: Sender<Signal>) -> Self {
        let resolver = Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)));
        let shared = Shared {
            documents: HashMap::default(),
            resolver,
            dirty: BTreeSet::new(),
            is_publishing: false,
            is_renewed: false,
        };
        Self {
            client,
            runtime,
            signals,
            session: OnceLock::new(),
            shared: Mutex::new(shared),
            publishing_changed: Condvar::new(),
            showing: Mutex::default(),
        }
    }

    pub fn session(&self) -> &Session {
        self.session.get_or_init(Session::default)
    }

    /// A panic elsewhere leaves the data usable, so a poisoned lock is taken all the same.
    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn showing(&self) -> MutexGuard<'_, HashMap<Key, Url>> {
        self.showing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn signal(&self, signal: Signal) {
        let _ = self.signals.send(signal);
    }

    pub fn snapshot(&self, key: &Key) -> Option<Arc<Snapshot>> {
        let Shared { documents, resolver, .. } = &mut *self.lock();
        Some(documents.get_mut(key)?.snapshot(resolver))
    }

    pub fn wake_publisher(&self) {
        let mut shared = self.lock();
        if !shared.dirty.is_empty() {
            shared.is_publishing = true;
            self.publishing_changed.notify_all();
        }
    }

    /// Notes that a document has been opened, changed or closed.
    pub fn touch(&self, key: Key) {
        let is_settings =
            key.path().is_some_and(|path| is_config(path) || self.lock().resolver.depends_on(path));
        let mut shared = self.lock();
        // More edits may be right behind this one, so the publisher waits for the next pause.
        shared.is_publishing = false;
        shared.dirty.insert(key);
        drop(shared);
        if is_settings {
            self.renew_settings();
        }
    }

    /// Reads configs and word lists again, from their open buffers where they have one.
    pub fn renew_settings(&self) {
        let mut shared = self.lock();
        let Shared { documents, resolver, dirty, is_renewed, .. } = &mut *shared;
        let open = documents.iter().filter_map(|(key, document)| Some((key.path()?, document)));
        let buffers = open.filter(|(path, _)| is_config(path) || resolver.depends_on(path));
        let overlay =
            Overlay(buffers.map(|(path, document)| (path.clone(), document.text.content.clone())).collect());
        *resolver = Arc::new(resolver.renewed(Arc::new(overlay)));
        documents.values_mut().for_each(Document::forget);
        dirty.extend(documents.keys().cloned());
        *is_renewed = true;
        self.signal(Signal::Rescan);
    }

    /// Asks the client to fetch hints and lenses again. The replies are awaited by tasks of their
    /// own: a handler that waited would deadlock, and a dropped wait panics tower-lsp.
    pub fn refresh_views(&self) {
        let (hints, lenses) = (self.client.clone(), self.client.clone());
        if self.session().refreshes_hints {
            self.runtime.spawn(async move { hints.inlay_hint_refresh().await });
        }
        if self.session().refreshes_lenses {
            self.runtime.spawn(async move { lenses.code_lens_refresh().await });
        }
    }
}

fn is_config(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == config::FILE_NAME)
}
