//! Sends diagnostics, and remembers which files have some showing.

use foldhash::HashMap;
use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};

use super::frames;
use super::snapshot::Key;

/// The URI under which each file has diagnostics showing.
#[derive(Default)]
pub struct Published(HashMap<Key, Url>);

impl Published {
    pub fn show(&mut self, key: &Key, uri: &Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        // The client may spell the URI another way than the scan did.
        if let Some(before) = self.0.remove(key).filter(|before| before != uri) {
            send(before, Vec::new(), None);
        }
        if !diagnostics.is_empty() {
            self.0.insert(key.clone(), uri.clone());
        }
        send(uri.clone(), diagnostics, version);
    }

    /// Says nothing of a file that has nothing showing.
    pub fn clear(&mut self, key: &Key, version: Option<i32>) {
        if let Some(before) = self.0.remove(key) {
            send(before, Vec::new(), version);
        }
    }
}

fn send(uri: Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
    frames::notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
}
