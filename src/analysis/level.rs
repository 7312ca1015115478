//! One level of a file, with its rules.

use std::path::Path;

use serde::Serialize;

use crate::engine::Rulebook;
use crate::format::{Notes, SourceMap};

#[derive(Debug)]
pub struct CompiledLevel {
    pub index: usize,
    pub book: Rulebook,
    pub notes: Notes,
    pub map: SourceMap,
}

/// One entry of `rules --format json`.
#[derive(Serialize)]
pub struct RulesEntry {
    pub path: String,
    pub level: usize,
    pub rules: Vec<String>,
    pub cancelled: Vec<String>,
}

impl CompiledLevel {
    pub fn rules_entry(&self, path: &Path) -> RulesEntry {
        let path = path.to_string_lossy().into_owned();
        RulesEntry {
            path,
            level: self.index,
            rules: self.book.rule_texts(),
            cancelled: self.book.cancelled_texts(),
        }
    }
}
