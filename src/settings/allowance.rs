//! A finding that the config says is intended.

use crate::engine::Cell;
use crate::text::Span;

/// One `[[allow]]` entry that names this file.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub code: &'static str,
    pub level: Option<usize>,
    pub cell: Option<Cell>,
    /// None for an entry that is not in the config yet. Such an entry is never reported as unused.
    pub written_at: Option<ConfigLine>,
}

/// Where an entry's `file` stands in the config.
#[derive(Clone, Copy, Debug)]
pub struct ConfigLine {
    pub span: Span,
    /// The line number, counting from 1.
    pub number: usize,
}
