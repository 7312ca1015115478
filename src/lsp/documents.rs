//! Open documents, and frozen views of them that any thread can analyse.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, Url};

use super::convert;
use crate::analysis::{Analysis, Depth};
use crate::format::{self, Text};
use crate::project::{FileSettings, Resolver, paths};
use crate::text::Unit;

/// What a document goes by, however the client spells its URI.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    File(PathBuf),
    /// Such as `untitled:Untitled-1`.
    Other(String),
}

impl Key {
    pub fn of(uri: &Url) -> Self {
        convert::path(uri).map_or_else(|| Key::Other(uri.to_string()), Key::File)
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            Key::File(path) => Some(path),
            Key::Other(_) => None,
        }
    }
}

pub struct Document {
    /// As the client spells it.
    pub uri: Url,
    pub version: i32,
    pub text: Arc<Text>,
    /// Whether it was a level when it last parsed, so that it stays one while it is broken.
    was_level: Arc<AtomicBool>,
    snapshot: Option<Arc<Snapshot>>,
}

impl Document {
    pub fn new(uri: Url, version: i32, text: String) -> Self {
        // An edit may break the text before it is ever analysed, so its shape is noted now.
        let was_level = Analysis::starts_like_level(&text);
        Self {
            uri,
            version,
            text: Arc::new(Text::new(text)),
            was_level: Arc::new(was_level.into()),
            snapshot: None,
        }
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>, unit: Unit) {
        self.snapshot = None;
        self.version = version;
        for change in changes {
            match change.range {
                Some(range) => {
                    let content = &mut Arc::make_mut(&mut self.text).content;
                    let span = convert::span(content, range, unit);
                    content.replace_range(span.start()..span.end(), &change.text);
                }
                None => self.text = Arc::new(Text::new(change.text)),
            }
        }
    }

    /// Drops the analysis, after a change of settings.
    pub fn forget(&mut self) {
        self.snapshot = None;
    }

    pub fn snapshot(&mut self, resolver: &Arc<Resolver>) -> Arc<Snapshot> {
        let new = || Snapshot {
            uri: self.uri.clone(),
            version: self.version,
            text: self.text.clone(),
            resolver: resolver.clone(),
            was_level: self.was_level.clone(),
            checked: OnceLock::new(),
        };
        self.snapshot.get_or_insert_with(|| Arc::new(new())).clone()
    }

    pub fn is_at(&self, snapshot: &Arc<Snapshot>) -> bool {
        self.snapshot.as_ref().is_some_and(|current| Arc::ptr_eq(current, snapshot))
    }
}

/// One version of a document. It is analysed at most once, by whoever needs it first.
pub struct Snapshot {
    pub uri: Url,
    pub version: i32,
    pub text: Arc<Text>,
    resolver: Arc<Resolver>,
    was_level: Arc<AtomicBool>,
    checked: OnceLock<Option<Checked>>,
}

pub struct Checked {
    pub analysis: Analysis,
    pub settings: FileSettings,
}

impl Snapshot {
    /// None for a document that is no level.
    pub fn checked(&self) -> Option<&Checked> {
        self.checked.get_or_init(|| self.check()).as_ref()
    }

    fn check(&self) -> Option<Checked> {
        let settings = self.resolver.settings(convert::path(&self.uri).unwrap_or_default());
        if settings.is_excluded()
            || paths::has_extension(&settings.path, "toml")
            || format::is_binary(&settings.path)
        {
            return None;
        }
        let analysis = settings.analyse_text(self.text.clone(), Depth::Findings);
        let is_level = settings.is_level(&analysis)
            || analysis.has_syntax_fault && self.was_level.load(Ordering::Relaxed);
        if analysis.looks_like_level || !analysis.has_syntax_fault {
            self.was_level.store(analysis.looks_like_level, Ordering::Relaxed);
        }
        is_level.then_some(Checked { analysis, settings })
    }
}
