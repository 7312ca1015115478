//! What an output format is.

use super::subject::{CheckedFile, ReportOptions};
use super::tally::{FindingRank, Tally};

/// `T` is one file's section of the report.
pub struct ReportFormat<T> {
    pub kind: ReportKind,
    /// Runs on the thread that checked the file, so that its analysis can be dropped at once.
    pub section: fn(&CheckedFile) -> T,
    /// The pieces of the output, from the sections of all files in their order.
    pub render: fn(Vec<T>, &RunTotals) -> Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReportKind {
    /// For a person. It ends in `Tally::summary`, after the notes.
    Prose,
    Lines,
    /// A script expects it even when there is nothing in it.
    Document,
}

/// One finding as text, for a format that sorts or folds findings.
pub struct Passage {
    pub text: String,
    /// None for text that is about no one finding.
    pub weight: Option<FindingRank>,
}

pub struct RunTotals {
    pub tally: Tally,
    pub manner: ReportOptions,
    /// False if a file could not be read or written. Standard error has the reason.
    pub is_complete: bool,
}
