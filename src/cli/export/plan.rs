//! What an export is about to write, and the writing of it.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use indexmap::IndexMap;

use crate::analysis::{Analysis, CompiledLevel};
use crate::cli::outcome::{CommandError, CommandResult, ExitStatus};
use crate::cli::output;
use crate::project::write::write_together;
use crate::project::{Candidate, describe, paths};
use crate::text::phrase;

/// A file whose levels were all read whole.
pub struct Source {
    pub file: Candidate,
    pub analysis: Analysis,
}

impl Source {
    /// Whether this is a file of the game that a walk found in the folder to write to.
    pub fn is_earlier_export(&self, out: &Path) -> bool {
        let folder = || self.file.settings.path.parent()?.canonicalize().ok();
        !self.file.is_named
            && self.analysis.source.is_none()
            && out.canonicalize().is_ok_and(|out| Some(out) == folder())
    }

    /// How a message names one of its levels.
    pub fn name_of(&self, level: &CompiledLevel) -> String {
        let path = paths::shown(&self.file.shown);
        if self.analysis.is_set { format!("{path} (level {})", level.index) } else { path }
    }
}

#[derive(Default)]
pub struct ExportPlan {
    /// The files of a group are all written, or none is.
    pub groups: Vec<Vec<(PathBuf, Vec<u8>)>>,
    /// Why some level cannot be exported. With any of these, nothing is written.
    pub refusals: Vec<String>,
    /// Each loss, with the levels that have it.
    losses: IndexMap<String, Vec<String>>,
    /// What to say when all is written.
    pub summary: String,
}

impl ExportPlan {
    pub fn lose(&mut self, level: String, loss: String) {
        self.losses.entry(loss).or_default().push(level);
    }

    pub fn carry_out(mut self, sources: &[Source], may_replace: bool) -> CommandResult {
        self.refusals.extend(self.obstacle(sources, may_replace));
        if !self.refusals.is_empty() {
            let status = CommandError(self.refusals).report();
            output::log("Nothing was written.\n");
            return Ok(status);
        }
        for (written, group) in self.groups.iter().enumerate() {
            write_together(group, may_replace).map_err(|(path, error)| {
                let before = match written {
                    0 => String::new(),
                    _ => format!("; stopped after {}", phrase::count(written, "level")),
                };
                format!("cannot write {}: {}{before}", paths::shown(path), describe(&error))
            })?;
        }
        for (loss, levels) in &self.losses {
            output::warning(&format!("{}: {loss}", phrase::some_of(levels, 3)));
        }
        output::log(&format!("{}\n", self.summary));
        Ok(ExitStatus::Clean)
    }

    /// The files that are in the way. Not even `--force` replaces a level that is being exported.
    fn obstacle(&self, sources: &[Source], may_replace: bool) -> Option<String> {
        let targets = self.groups.iter().flatten().map(|(path, _)| path);
        let existing = Vec::from_iter(targets.filter(|path| path.symlink_metadata().is_ok()));
        let read: HashSet<PathBuf> =
            sources.iter().filter_map(|source| source.file.settings.path.canonicalize().ok()).collect();
        if let Some(path) =
            existing.iter().find(|path| path.canonicalize().is_ok_and(|real| read.contains(&real)))
        {
            return Some(format!(
                "{} is a level that is being exported; choose another --out",
                paths::shown(path)
            ));
        }
        let names = phrase::some_of(&Vec::from_iter(existing.iter().map(|path| paths::shown(path))), 3);
        match existing.len() {
            _ if may_replace => None,
            0 => None,
            1 => Some(format!("{names} already exists; --force replaces it")),
            _ => Some(format!("{names} already exist; --force replaces them")),
        }
    }
}
