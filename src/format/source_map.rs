//! Where the parts of a level are in its text.

use std::ops::Range;

use crate::engine::ObjectId;
use crate::text::Span;

#[derive(Clone, Copy, Debug, Default)]
pub struct ObjectSpans {
    pub whole: Span,
    pub kind: Span,
    pub x: Span,
    pub y: Span,
}

/// Empty for a binary file.
#[derive(Debug, Default)]
pub struct SourceMap {
    pub whole: Span,
    /// The key of the board, `"objects"` or `"ascii"`, which stands for the level as a whole.
    pub anchor: Span,
    /// The value of that key.
    pub content: Option<Span>,
    pub width: Option<Span>,
    pub height: Option<Span>,
    pub allow: Option<Span>,
    pub words: Option<Span>,
    pub solution: Option<Span>,
    /// Where that is a list, the place of each solution that could be read.
    pub listed_solutions: Vec<Span>,
    pub expect: Option<Span>,
    /// Each rule and kind that `expect` names, as it is written.
    pub expected: Vec<ExpectedName>,
    /// By object id, which is also the order in the text.
    pub objects: Vec<ObjectSpans>,
    /// The runs of `objects` that the fast path read. A reparse can copy these.
    pub plain_runs: Vec<Range<usize>>,
}

#[derive(Clone, Debug)]
pub struct ExpectedName {
    /// The index of its table, and its key there.
    pub table: usize,
    pub key: String,
    pub text: String,
    pub span: Span,
}

impl SourceMap {
    pub fn of(&self, object: ObjectId) -> Option<ObjectSpans> {
        self.objects.get(object.index()).copied()
    }

    pub fn object_at(&self, offset: usize) -> Option<ObjectId> {
        let index = self.objects.partition_point(|spans| spans.whole.start() <= offset).checked_sub(1)?;
        self.objects[index].whole.touches(offset).then_some(ObjectId(index as u32))
    }
}
