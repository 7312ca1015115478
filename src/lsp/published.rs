//! Sends diagnostics, and remembers which files have some showing.

use foldhash::HashMap;
use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};

use super::outbox::Outbox;
use super::snapshot::DocumentKey;

pub struct PublishedDiagnostics {
    outbox: Outbox,
    files: HashMap<DocumentKey, FileDiagnostics>,
}

/// A client replaces all of a file's diagnostics at once, but those of searches come later than the rest.
struct FileDiagnostics {
    uri: Url,
    /// None for a file that is not open.
    version: Option<i32>,
    findings: Vec<Diagnostic>,
    from_searches: Vec<Diagnostic>,
}

impl FileDiagnostics {
    fn all(&self) -> Vec<Diagnostic> {
        [&self.findings[..], &self.from_searches].concat()
    }
}

impl PublishedDiagnostics {
    pub fn new(outbox: Outbox) -> Self {
        Self { outbox, files: HashMap::default() }
    }

    pub fn show(&mut self, key: &DocumentKey, uri: &Url, findings: Vec<Diagnostic>, version: Option<i32>) {
        let from_searches = match self.files.get_mut(key) {
            // The client may spell the URI another way than the scan did.
            Some(before) if before.uri != *uri => {
                self.clear(key, None);
                Vec::new()
            }
            // Saving changes no text, and should not make them flicker.
            Some(before) if version.is_some() && before.version == version => {
                std::mem::take(&mut before.from_searches)
            }
            _ => Vec::new(),
        };
        let file = FileDiagnostics { uri: uri.clone(), version, findings, from_searches };
        self.send(uri.clone(), file.all(), version);
        self.files.insert(key.clone(), file);
    }

    /// Whether the client has just these findings, in any order.
    pub fn is_showing(&self, key: &DocumentKey, findings: &[Diagnostic]) -> bool {
        self.files.get(key).is_some_and(|file| {
            let is_within =
                |some: &[Diagnostic], all: &[Diagnostic]| some.iter().all(|one| all.contains(one));
            file.findings == findings
                || file.findings.len() == findings.len()
                    && is_within(findings, &file.findings)
                    && is_within(&file.findings, findings)
        })
    }

    /// Sends nothing if the client has these already.
    pub fn show_from_searches(&mut self, key: DocumentKey, uri: Url, diagnostics: Vec<Diagnostic>) {
        let clean = FileDiagnostics { uri, version: None, findings: Vec::new(), from_searches: Vec::new() };
        let file = self.files.entry(key).or_insert(clean);
        if file.from_searches != diagnostics {
            file.from_searches = diagnostics;
            let (uri, all, version) = (file.uri.clone(), file.all(), file.version);
            self.send(uri, all, version);
        }
    }

    /// Sends nothing if the file has no diagnostics showing.
    pub fn clear(&mut self, key: &DocumentKey, version: Option<i32>) {
        let is_showing = |file: &FileDiagnostics| !file.findings.is_empty() || !file.from_searches.is_empty();
        if let Some(before) = self.files.remove(key).filter(is_showing) {
            self.send(before.uri, Vec::new(), version);
        }
    }

    fn send(&self, uri: Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
    }
}
