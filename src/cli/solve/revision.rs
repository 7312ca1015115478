//! Tells the levels that are as they were in a git revision.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::analysis::Depth;
use crate::cli::context::{Context, or_here};
use crate::cli::diff::against_revision;
use crate::cli::outcome::CommandError;
use crate::cli::parallel;
use crate::cli::searching::LevelJob;
use crate::ide::verdict::PuzzleId;
use crate::project::git::Revision;

/// The puzzles that each file held then, by the path that it has now.
pub struct OldPuzzles(HashMap<PathBuf, HashSet<PuzzleId>>);

impl OldPuzzles {
    pub fn read(context: &Context, rev: &str, paths: &[PathBuf]) -> Result<Self, CommandError> {
        let (old, None) = Revision::open(&context.cwd, rev)? else {
            return Err("solve works on the files as they are now, so --rev takes one revision, such as main or main...".into());
        };
        let old = Arc::new(old);
        let files = parallel::map(&against_revision(context, &old, &or_here(paths))?, |(then, now)| {
            // What cannot be read of the old revision counts as changed.
            let analysis = then.as_ref()?.settings.analyse(&*old, Depth::Rules).ok()?;
            let puzzles = analysis.levels.iter().filter(|level| level.is_whole).map(PuzzleId::of);
            Some((now.as_ref()?.settings.path.clone(), puzzles.collect()))
        });
        Ok(Self(files.into_iter().flatten().collect()))
    }

    pub fn has(&self, job: &LevelJob) -> bool {
        self.0.get(&job.file.settings.path).is_some_and(|puzzles| puzzles.contains(&PuzzleId::of(job.level)))
    }
}
