//! One level to solve, and how it came out.

use crate::analysis::solving::{Solved, Status};
use crate::analysis::{Analysis, CompiledLevel};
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
}

pub struct Entry<'a> {
    pub job: Job<'a>,
    pub solved: Solved,
    /// Whether its win has been stored or, while the run lasts, is going to be.
    pub is_written: bool,
    pub is_strict: bool,
}

impl Entry<'_> {
    /// One word for the level: the worst that is true of it.
    pub fn label(&self) -> &'static str {
        match self.solved.status {
            Status::Unwinnable => Status::Unwinnable.name(),
            _ if self.solved.stored.is_broken() && !self.is_written => "broken",
            _ if self.solved.has_sure_shortcut() => "shortcut",
            status => status.name(),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.label() == Status::Solved.name()
    }

    pub fn fails(&self) -> bool {
        let is_open = [Status::Undecided, Status::Unplayed].map(Status::name).contains(&self.label());
        if is_open { self.is_strict } else { !self.is_solved() }
    }
}
