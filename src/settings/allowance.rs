//! A finding that the config says is intended.

use crate::engine::Cell;
use crate::text::Span;

/// One `[[allow]]`, for the file at hand.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub code: &'static str,
    pub level: Option<usize>,
    pub cell: Option<Cell>,
    /// None for an entry that is yet to be written, and so cannot be stale.
    pub written_at: Option<ConfigLine>,
}

/// Where an entry's `file` stands in the config.
#[derive(Clone, Copy, Debug)]
pub struct ConfigLine {
    pub span: Span,
    /// From 1.
    pub number: usize,
}
