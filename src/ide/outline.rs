//! The outline of a file: its levels and their sentences.

use super::sentence;
use crate::analysis::{Analysis, CompiledLevel};
use crate::text::{Span, cancel, phrase};

/// Editors stall on an outline much longer than this.
pub(super) const MAX_ENTRIES: usize = 5000;

pub struct OutlineEntry {
    pub name: String,
    pub detail: String,
    pub span: Span,
    /// The part to select, inside `span`.
    pub focus: Span,
    /// A level's sentences. None for a sentence.
    pub children: Option<Vec<OutlineEntry>>,
}

pub fn outline(analysis: &Analysis) -> Vec<OutlineEntry> {
    if !analysis.is_set {
        return analysis.levels.iter().flat_map(sentences).collect();
    }
    let entry = |level: &CompiledLevel| OutlineEntry {
        name: analysis.title_of(level).unwrap_or_default(),
        detail: rule_count(level),
        span: level.map.whole,
        focus: level.map.anchor,
        children: Some(sentences(level)),
    };
    analysis.levels.iter().take(MAX_ENTRIES).map(entry).collect()
}

fn sentences(level: &CompiledLevel) -> Vec<OutlineEntry> {
    let book = &level.book;
    let entries = book.sentences.iter().enumerate().take(MAX_ENTRIES).filter_map(|(index, sentence)| {
        let spans = level.map.of(sentence.verb)?;
        let detail = format!("at {}", level.view().tile_of(sentence.objects[0]));
        Some(OutlineEntry {
            name: sentence::label(book, index, 80),
            detail,
            span: spans.whole,
            focus: spans.kind,
            children: None,
        })
    });
    entries.collect()
}

/// Counts what `babalint rules` prints.
pub(super) fn rule_count(level: &CompiledLevel) -> String {
    cancel::checkpoint();
    let rules = phrase::count(level.book.rule_texts().len(), "rule");
    match level.book.cancelled_texts().len() {
        0 => rules,
        cancelled => format!("{rules}, {cancelled} cancelled"),
    }
}
