//! What a lint is: its code, its page of the manual, and its check.

use super::facts::Facts;
use super::finding::Finding;
use crate::format::FaultKind;
use crate::settings::Severity;

/// Where a lint hands in each finding.
pub type Sink<'a> = &'a mut dyn FnMut(Finding);

#[derive(Debug)]
pub struct Lint {
    pub code: &'static str,
    /// None for a lint that is off until a config turns it on.
    pub default: Option<Severity>,
    /// What it reports, in one line.
    pub summary: &'static str,
    /// Why it matters and what to do, in Markdown.
    pub details: &'static str,
    /// A level with the fault, and the same level without. Each is native JSON, or a sketch as in a `.baba`
    /// file: capitals are words, small letters are objects, and `.` is an empty tile.
    pub bad: &'static str,
    pub good: &'static str,
    /// The kind of reading fault that is reported under this lint's code.
    pub(super) faults: Option<FaultKind>,
    pub(super) check: fn(&Facts, Sink),
}

impl Lint {
    /// End a lint's definition with one of these, as `..Lint::WARNING`. It sets the default severity, and
    /// fills in the fields that the lint leaves out.
    #[rustfmt::skip]
    pub(super) const OFF: Self =
        Self { code: "", default: None, summary: "", details: "", bad: "", good: "", faults: None, check: |_, _| {} };
    pub(super) const INFO: Self = Self { default: Some(Severity::Info), ..Self::OFF };
    pub(super) const WARNING: Self = Self { default: Some(Severity::Warning), ..Self::OFF };
    pub(super) const ERROR: Self = Self { default: Some(Severity::Error), ..Self::OFF };

    /// Whether the lint reports input that could not be read.
    pub fn is_about_reading(&self) -> bool {
        self.faults.is_some()
    }

    pub fn is_about_limits(&self) -> bool {
        self.faults == Some(FaultKind::Limit)
    }

    pub fn is_about_syntax(&self) -> bool {
        self.faults == Some(FaultKind::Syntax)
    }
}
