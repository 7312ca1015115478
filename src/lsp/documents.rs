//! An open document: its text, and the check of that text.

use std::sync::Arc;

use futures::future::{BoxFuture, Shared};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem};

use super::convert;
use super::pool::Task;
use super::snapshot::{Buffer, Key, LevelFile};
use crate::analysis::Analysis;
use crate::format::Text;
use crate::text::Unit;

/// The analysis of one version, or why it is no level. All who need it await this one job, which
/// is cancelled when the last of them loses interest.
pub type Awaited = Shared<BoxFuture<'static, Result<std::result::Result<Arc<LevelFile>, &'static str>>>>;

pub struct Check {
    /// Tells this check's result from that of an earlier one.
    pub id: u64,
    pub file: Awaited,
    /// Stands for the diagnostics' interest.
    pub _task: Task,
}

pub struct Document {
    pub buffer: Arc<Buffer>,
    pub was_level: bool,
    /// The next analysis reads again only what differs from this one.
    pub earlier: Option<Arc<LevelFile>>,
    /// None while the diagnostics are out of date, and nothing has been done about it.
    pub check: Option<Check>,
}

impl Document {
    pub fn new(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Self {
        // An edit may break the text before it is ever analysed, so its shape is noted now.
        let was_level = Analysis::starts_like_level(&text);
        let buffer = Buffer { key: Key::of(&uri), uri, version, text: Arc::new(Text::new(text)) };
        Self { buffer: Arc::new(buffer), was_level, earlier: None, check: None }
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>, unit: Unit) {
        self.check = None;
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
