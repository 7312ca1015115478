//! One level to solve, and how it came out.

use crate::analysis::solving::{Solved, Status};
use crate::analysis::{Analysis, CompiledLevel, LocatedFinding};
use crate::cli::inspect::name_of;
use crate::project::Candidate;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub file: &'a Candidate,
    pub analysis: &'a Analysis,
    pub level: &'a CompiledLevel,
}

impl Job<'_> {
    pub fn name(&self) -> String {
        name_of(&self.file.shown, self.analysis.title_of(self.level))
    }

    pub fn key_findings(&self) -> impl Iterator<Item = &LocatedFinding> {
        self.analysis.key_findings(self.level)
    }
}

/// A file that cannot be read whole, and the first reason.
pub struct Damaged<'a> {
    pub file: &'a Candidate,
    pub analysis: &'a Analysis,
    pub fault: &'a LocatedFinding,
}

pub struct Entry<'a> {
    pub job: Job<'a>,
    pub solved: Solved,
    /// Whether its win has been stored or, while the run lasts, is going to be.
    pub is_written: bool,
    pub is_strict: bool,
}

/// One word for a level: the worst that is true of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Solved,
    Undecided,
    Unplayed,
    Shortcut,
    Broken,
    Unwinnable,
}

impl Label {
    /// The best first.
    pub const ALL: [Self; 6] =
        [Self::Solved, Self::Undecided, Self::Unplayed, Self::Shortcut, Self::Broken, Self::Unwinnable];

    pub fn name(self) -> &'static str {
        ["solved", "undecided", "unplayed", "shortcut", "broken", "unwinnable"][self as usize]
    }
}

impl Entry<'_> {
    pub fn label(&self) -> Label {
        match self.solved.status {
            Status::Unwinnable => Label::Unwinnable,
            _ if self.solved.stored.is_broken() && !self.is_written => Label::Broken,
            _ if self.solved.has_sure_shortcut() => Label::Shortcut,
            Status::Solved => Label::Solved,
            Status::Undecided => Label::Undecided,
            Status::Unplayed => Label::Unplayed,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.label() == Label::Solved
    }

    pub fn fails(&self) -> bool {
        match self.label() {
            _ if self.job.key_findings().any(|finding| finding.fails || self.is_strict) => true,
            Label::Solved => false,
            Label::Undecided | Label::Unplayed => self.is_strict,
            Label::Shortcut | Label::Broken | Label::Unwinnable => true,
        }
    }
}
