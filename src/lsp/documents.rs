//! An open document: its text, and the check of that text.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures::future::{BoxFuture, Shared};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem};

use super::convert;
use super::pool::{AbortOnDrop, Series};
use super::snapshot::{Buffer, CheckStage, DocumentKey, LevelFile, ShownVersion};
use crate::analysis::Analysis;
use crate::format::Text;
use crate::ide::permanence::PermanenceByLevel;
use crate::text::Unit;

/// The analysis of one version, or why it is no level. All requests share this one job, which
/// is cancelled when the last clone is dropped.
pub type SharedAnalysis =
    Shared<BoxFuture<'static, Result<std::result::Result<Arc<LevelFile>, &'static str>>>>;

pub struct DocumentCheck {
    /// Tells this check's result from that of an earlier one.
    pub id: u64,
    /// It lacks the findings of play and reach.
    pub quick: SharedAnalysis,
    pub full: SharedAnalysis,
    /// How far the diagnostics that were sent for it go.
    pub published: Option<CheckStage>,
    /// The levels whose permanent rules are known, or are being worked out.
    pub marked: BTreeSet<usize>,
    /// They keep its jobs running even if no request awaits them, until the next edit drops them.
    pub tasks: Vec<AbortOnDrop>,
}

pub struct OpenDocument {
    pub buffer: Arc<Buffer>,
    pub was_level: bool,
    /// The next analysis reads again only what differs from this one.
    pub earlier: Option<ShownVersion>,
    /// What hints mark. After an edit it is out of date for a moment.
    pub permanent: Arc<PermanenceByLevel>,
    /// The levels of this version that the client has hints for.
    pub hinted: BTreeSet<usize>,
    /// None while the diagnostics are out of date, and no check has started.
    pub check: Option<DocumentCheck>,
    pub full_checks: Series,
}

impl OpenDocument {
    pub fn new(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Self {
        // An edit may break the text before it is ever analysed, so its shape is noted now.
        let was_level = Analysis::starts_like_level(&text);
        let buffer = Buffer { key: DocumentKey::of(&uri), uri, version, text: Arc::new(Text::new(text)) };
        Self {
            buffer: Arc::new(buffer),
            was_level,
            earlier: None,
            permanent: Arc::default(),
            hinted: BTreeSet::new(),
            check: None,
            full_checks: Series::default(),
        }
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>, unit: Unit) {
        self.check = None;
        self.hinted.clear();
        let buffer = Arc::make_mut(&mut self.buffer);
        buffer.version = version;
        for change in changes {
            match change.range {
                Some(range) => {
                    let span = convert::span(&buffer.text.content, range, unit);
                    match Arc::get_mut(&mut buffer.text) {
                        Some(text) => text.content.replace_range(span.start()..span.end(), &change.text),
                        // An analysis still has the old text, and the new one is made in a single copy.
                        None => {
                            let old = &buffer.text.content;
                            buffer.text = Arc::new(Text::new(
                                [&old[..span.start()], &change.text, &old[span.end()..]].concat(),
                            ));
                        }
                    }
                }
                None => buffer.text = Arc::new(Text::new(change.text)),
            }
        }
    }
}
