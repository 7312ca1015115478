//! One level to solve, and how it came out.

use crate::analysis::solving::{Solved, Status};
use crate::analysis::{Analysis, CompiledLevel, LocatedFinding};
use crate::cli::inspect::name_of;
use crate::project::Candidate;

#[derive(Clone, Copy)]
pub struct LevelJob<'a> {
    pub file: &'a Candidate,
    pub analysis: &'a Analysis,
    pub level: &'a CompiledLevel,
}

impl LevelJob<'_> {
    pub fn name(&self) -> String {
        name_of(&self.file.shown, self.analysis.title_of(self.level))
    }

    pub fn key_findings(&self) -> impl Iterator<Item = &LocatedFinding> {
        self.analysis.key_findings(self.level)
    }
}

/// A file that cannot be read whole, and the first reason.
pub struct DamagedFile<'a> {
    pub file: &'a Candidate,
    pub analysis: &'a Analysis,
    pub fault: &'a LocatedFinding,
}

pub struct LevelResult<'a> {
    pub job: LevelJob<'a>,
    pub solved: Solved,
    /// Whether its win has been stored or, while the run lasts, is going to be.
    pub is_written: bool,
    pub is_strict: bool,
}

/// One word for a level: its status, unless something worse is true of it. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Passing(Status),
    Shortcut,
    Broken,
    Failing(Status),
}

impl Label {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passing(status) | Self::Failing(status) => status.name(),
            Self::Shortcut => "shortcut",
            Self::Broken => "broken",
        }
    }
}

impl LevelResult<'_> {
    pub fn label(&self) -> Label {
        match self.solved.status {
            Status::Unwinnable => Label::Failing(Status::Unwinnable),
            _ if self.solved.stored.is_broken() && !self.is_written => Label::Broken,
            _ if self.solved.has_sure_shortcut() => Label::Shortcut,
            status => Label::Passing(status),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.label() == Label::Passing(Status::Solved)
    }

    pub fn fails(&self) -> bool {
        !matches!(self.label(), Label::Passing(_))
            || self.is_strict && !self.is_solved()
            || self.job.key_findings().any(|finding| finding.fails || self.is_strict)
    }
}
