//! The levels of one run.

use std::path::PathBuf;

use crate::analysis::{Analysis, CompiledLevel, LocatedFinding, solving};
use crate::cli::context::{Context, no_level_found};
use crate::cli::inspect::name_of;
use crate::cli::outcome::{CommandError, ExitStatus};
use crate::cli::output;
use crate::cli::report::concise;
use crate::project::Candidate;

pub struct LevelFiles {
    files: Vec<(Candidate, Analysis)>,
    /// What came of reading them.
    pub outcome: ExitStatus,
}

impl LevelFiles {
    /// Reports on standard error what cannot be read.
    pub fn read(context: &Context, paths: &[PathBuf]) -> Result<Self, CommandError> {
        let (files, outcome) =
            context.each_level(&context.inputs(paths, false)?, |file, analysis| (file.clone(), analysis));
        if files.is_empty() && outcome == ExitStatus::Clean {
            return Err(no_level_found(paths));
        }
        let pack = Self { files, outcome };
        let damaged = pack.damaged();
        damaged.iter().for_each(|DamagedFile { file, analysis, .. }| {
            output::log(&concise::faults(&file.shown, analysis))
        });
        let outcome = outcome.max(if damaged.is_empty() { ExitStatus::Clean } else { ExitStatus::Findings });
        Ok(Self { outcome, ..pack })
    }

    pub fn damaged(&self) -> Vec<DamagedFile<'_>> {
        let files = self.files.iter();
        files
            .filter_map(|(file, analysis)| {
                Some(DamagedFile { file, analysis, fault: analysis.faults().next()? })
            })
            .collect()
    }

    /// The levels that can be searched, and the number of the others.
    pub fn jobs(&self) -> (Vec<LevelJob<'_>>, usize) {
        let all = self.files.iter().flat_map(|(file, analysis)| {
            analysis.levels.iter().map(move |level| LevelJob { file, analysis, level })
        });
        let (jobs, skipped): (Vec<_>, Vec<_>) = all.partition(|job| solving::is_solvable(job.level));
        (jobs, skipped.len())
    }
}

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
