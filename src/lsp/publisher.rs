//! Publishes diagnostics, and runs the thread that does so for open documents.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::convert::{self, Converter};
use super::documents::{Key, Snapshot};
use super::state::State;
use crate::project::Signal;

pub fn run(state: &State) {
    loop {
        let key = next_dirty(state);
        // A panic costs one file its diagnostics, and the panic hook has logged it.
        let _ = catch_unwind(AssertUnwindSafe(|| match state.snapshot(&key) {
            Some(snapshot) => publish_open(state, &key, &snapshot),
            None => hand_over(state, key),
        }));
    }
}

fn next_dirty(state: &State) -> Key {
    let mut shared = state.lock();
    loop {
        if shared.is_publishing
            && let Some(key) = shared.dirty.pop_first()
        {
            return key;
        }
        shared.is_publishing = false;
        state.publishing_changed.notify_all();
        shared = state.publishing_changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
    }
}

/// Waits, briefly, until every open document's diagnostics have gone out.
pub fn flush(state: &State) {
    drop(
        state
            .publishing_changed
            .wait_timeout_while(state.lock(), Duration::from_secs(1), |shared| shared.is_publishing),
    );
}

fn publish_open(state: &State, key: &Key, snapshot: &Arc<Snapshot>) {
    let session = state.session();
    let converter = Converter::new(&snapshot.text.content, session.unit);
    let with_syntax = session.options.syntax_diagnostics != Some(false);
    let diagnostics = match snapshot.checked() {
        Some(checked) => Some(converter.diagnostics(&checked.analysis, &snapshot.uri, with_syntax)),
        None => {
            let resolver = state.lock().resolver.clone();
            let path = key.path().filter(|path| resolver.depends_on(path));
            path.and_then(|path| convert::settings_diagnostics(&resolver, session.unit).remove(path))
        }
    };
    let is_current = || state.lock().documents.get(key).is_some_and(|document| document.is_at(snapshot));
    publish(state, key, &snapshot.uri, diagnostics, Some(snapshot.version), is_current);
}

/// A document has been closed, so the disk has the last word again.
fn hand_over(state: &State, key: Key) {
    match key {
        Key::File(path) => state.signal(Signal::Recheck(path)),
        Key::Other(_) => clear_closed(state, &key),
    }
}

pub fn clear_closed(state: &State, key: &Key) {
    let showing = state.showing().get(key).cloned();
    if let Some(uri) = showing {
        publish_closed(state, key, &uri, Vec::new());
    }
}

/// Says nothing of a closed file that is clean and always was.
pub fn publish_closed(state: &State, key: &Key, uri: &Url, diagnostics: Vec<Diagnostic>) {
    let diagnostics = Some(diagnostics).filter(|diagnostics| !diagnostics.is_empty());
    publish(state, key, uri, diagnostics, None, || !state.lock().documents.contains_key(key));
}

/// `None` is silence: it only clears what is showing.
fn publish(
    state: &State,
    key: &Key,
    uri: &Url,
    diagnostics: Option<Vec<Diagnostic>>,
    version: Option<i32>,
    is_wanted: impl Fn() -> bool,
) {
    let mut showing = state.showing();
    if !is_wanted() {
        return;
    }
    let send = |uri: &Url, diagnostics, version| {
        state.runtime.block_on(state.client.publish_diagnostics(uri.clone(), diagnostics, version))
    };
    let before = showing.remove(key);
    // The client may spell the URI another way than the scan did.
    if let Some(before) = before.filter(|before| before != uri || diagnostics.is_none()) {
        send(&before, Vec::new(), version.filter(|_| before == *uri));
    }
    if let Some(diagnostics) = diagnostics {
        if !diagnostics.is_empty() {
            showing.insert(key.clone(), uri.clone());
        }
        send(uri, diagnostics, version);
    }
}
