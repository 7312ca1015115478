//! How one level came out.

use crate::analysis::LocatedFinding;
use crate::analysis::solving::{Solved, Status};
use crate::cli::searching::{LevelJob, SearchResult};

impl SearchResult for Solved {
    fn ran_out_of_memory(&self) -> bool {
        self.ran_out_of_memory
    }
}

pub struct LevelResult<'a> {
    pub job: LevelJob<'a>,
    pub solved: Solved,
    /// Whether its update has been stored or, while the run lasts, is going to be.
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
    pub fn has_new_solution(&self) -> bool {
        self.is_written && self.solved.update.solutions.is_some()
    }

    pub fn has_new_expect(&self) -> bool {
        self.is_written && self.solved.update.expect.is_some()
    }

    /// Leaves out those on an `expect` that has just been replaced.
    pub fn key_findings(&self) -> impl Iterator<Item = &LocatedFinding> {
        self.job.key_findings().filter(|finding| finding.lint.code != "idle-expect" || !self.has_new_expect())
    }

    pub fn label(&self) -> Label {
        match self.solved.status {
            Status::Unwinnable => Label::Failing(Status::Unwinnable),
            _ if self.solved.stored.is_broken() && !self.has_new_solution() => Label::Broken,
            _ if self.solved.has_sure_shortcut() && !self.has_new_expect() => Label::Shortcut,
            status => Label::Passing(status),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.label() == Label::Passing(Status::Solved)
    }

    pub fn fails(&self) -> bool {
        !matches!(self.label(), Label::Passing(_))
            || self.is_strict && !self.is_solved() && !self.solved.is_replay_only
            || self.key_findings().any(|finding| finding.fails || self.is_strict)
    }
}
