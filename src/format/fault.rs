//! What is wrong with a file itself, before any lint looks at its boards.

use crate::engine::Cell;
use crate::text::{Edit, Span, limits, phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Syntax,
    Shape,
    Limit,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// None in a binary file.
    pub span: Option<Span>,
    /// None for a fault of the whole file.
    pub level: Option<usize>,
    pub cell: Option<Cell>,
    pub message: String,
    pub repair: Option<Box<Repair>>,
}

#[derive(Clone, Debug)]
pub struct Repair {
    pub title: String,
    /// Only one reading is possible.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

impl Fault {
    pub fn new(kind: FaultKind, span: Option<Span>, message: impl Into<String>) -> Self {
        Self { kind, span, level: None, cell: None, message: message.into(), repair: None }
    }

    pub fn syntax(span: Span, message: impl Into<String>) -> Self {
        Self::new(FaultKind::Syntax, Some(span), message)
    }

    pub fn shape(span: Span, message: impl Into<String>) -> Self {
        Self::new(FaultKind::Shape, Some(span), message)
    }

    /// A fault of a binary file, which has no place in a text.
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self::new(FaultKind::Shape, None, message)
    }

    pub fn limit(span: Option<Span>, message: impl Into<String>) -> Self {
        Self::new(FaultKind::Limit, span, message)
    }

    pub fn too_large(span: Option<Span>, what: &str) -> Self {
        Self::limit(span, format!("{what} is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
    }

    pub fn too_many(span: Option<Span>, limit: usize, things: &str) -> Self {
        Self::limit(
            span,
            format!("this file has more {things} than the limit of {}", phrase::thousands(limit)),
        )
    }

    pub fn repaired_by(mut self, title: impl Into<String>, safe: bool, edit: Edit) -> Self {
        self.repair = Some(Box::new(Repair { title: title.into(), safe, edits: vec![edit] }));
        self
    }
}
