//! What was agreed with the client at the start.

use serde::Deserialize;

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
