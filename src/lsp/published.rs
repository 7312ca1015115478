//! Sends diagnostics, and remembers which files have some showing.

use foldhash::HashMap;
use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};

use super::outbox::Outbox;
use super::snapshot::DocumentKey;

pub struct PublishedDiagnostics {
    outbox: Outbox,
    /// The URI under which each file has diagnostics showing.
    showing: HashMap<DocumentKey, Url>,
}

impl PublishedDiagnostics {
    pub fn new(outbox: Outbox) -> Self {
        Self { outbox, showing: HashMap::default() }
    }

    pub fn show(&mut self, key: &DocumentKey, uri: &Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        // The client may spell the URI another way than the scan did.
        if let Some(before) = self.showing.remove(key).filter(|before| before != uri) {
            self.send(before, Vec::new(), None);
        }
        if !diagnostics.is_empty() {
            self.showing.insert(key.clone(), uri.clone());
        }
        self.send(uri.clone(), diagnostics, version);
    }

    /// Sends nothing if the file has no diagnostics showing.
    pub fn clear(&mut self, key: &DocumentKey, version: Option<i32>) {
        if let Some(before) = self.showing.remove(key) {
            self.send(before, Vec::new(), version);
        }
    }

    fn send(&self, uri: Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
    }
}
