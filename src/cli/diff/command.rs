//! The flags of `diff`, and the comparison of one pair of files.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::pairing::{FilePair, Sides, against_revision, between_revisions, roots_of, side_by_side};
use super::report::{self, DiffFormat, LevelDiff};
use crate::analysis::{Depth, difference};
use crate::cli::context::{Context, ReadFlags, STDIN, no_level_found, or_here};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output;
use crate::cli::report::concise;
use crate::project::git::{Revision, WorkingTree};
use crate::project::{Candidate, Disk, Files, cannot_read, paths};

/// Show the rules that levels gained and lost
#[derive(Args)]
#[command(
    override_usage = "babalint diff [OPTIONS] <OLD> <NEW>\n       babalint diff [OPTIONS] --rev <REV> [PATH]...",
    after_help = "\
Examples:
  babalint diff old.json new.json
  babalint diff --boards --rev HEAD
  babalint diff --rev origin/main... --format markdown levels/"
)]
pub struct DiffArgs {
    /// Two files or two folders; with --rev, any number [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Compare the working tree with this git revision; main... is where this branch left main.
    /// A..B and A...B compare two revisions, as in git diff
    #[arg(long)]
    rev: Option<String>,
    /// Also show what moved, came and went, the boards, and whether each stored solution still wins
    #[arg(long)]
    boards: bool,
    /// How to print the changes
    #[arg(long, default_value = "human")]
    format: DiffFormat,
    #[command(flatten)]
    reading: ReadFlags,
}

impl DiffArgs {
    pub fn run(&self) -> CommandResult {
        if self.reading.stdin_filename.is_some() || self.paths.iter().any(|path| path == STDIN) {
            return Err("diff needs files; it cannot read standard input".into());
        }
        let context = Context::new(&self.reading, None)?;
        let mut is_sparse = false;
        let (pairs, sides): (_, Sides) = match (&self.rev, &self.paths[..]) {
            (Some(range), named) => {
                let (named, (old, new)) = (or_here(named), Revision::open(&context.cwd, range)?);
                for submodule in old.changed_submodules(new.as_ref())? {
                    if roots_of(&context, &named).iter().any(|root| submodule.starts_with(root)) {
                        let shown = paths::shown(&paths::relative(&context.cwd, &submodule));
                        output::warning(&format!("the submodule {shown} has changed, and was not compared"));
                    }
                }
                let old = Arc::new(old);
                match new.map(Arc::new) {
                    Some(new) => between_revisions(&context, [old, new], &named)?,
                    None => {
                        is_sparse = old.is_sparse();
                        (against_revision(&context, &old, &named)?, [old.clone(), Arc::new(WorkingTree(old))])
                    }
                }
            }
            (None, [old, new]) => (side_by_side(&context, old, new)?, [Arc::new(Disk), Arc::new(Disk)]),
            (None, _) => return Err("diff takes two paths, OLD and NEW, or a git revision with --rev".into()),
        };
        let compared = crate::cli::parallel::map(&pairs, |pair| compare(self, &context, &sides, pair))
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let (entries, faults): (Vec<_>, String) = compared.into_iter().flatten().unzip();
        if entries.is_empty() && !is_sparse {
            return Err(no_level_found(&self.paths));
        }
        output::log(&faults);
        report::print(self.format, entries.into_iter().flatten().collect(), self.boards)?;
        Ok(if faults.is_empty() { ExitStatus::Clean } else { ExitStatus::Findings })
    }
}

/// The changes in one file, and what could not be read of it. None if it is no level on either side.
fn compare(
    flags: &DiffArgs,
    context: &Context,
    [old_files, new_files]: &Sides,
    (old, new): &FilePair,
) -> Result<Option<(Vec<LevelDiff>, String)>, String> {
    let read = |file: &Option<Candidate>, files: &dyn Files| {
        let analysed = file.as_ref().map(|file| {
            let mut analysis = file
                .settings
                .analyse(files, Depth::Rules)
                .map_err(|error| cannot_read(&file.shown, &error))?;
            let is_level = file.is_named || file.settings.is_level(&analysis);
            Ok::<_, String>((is_level && context.pick_level(&mut analysis)).then_some(analysis))
        });
        analysed.transpose().map(Option::flatten)
    };
    let (before, after) = (read(old, &**old_files)?, read(new, &**new_files)?);
    let Some(file) = new.as_ref().or(old.as_ref()).filter(|_| before.is_some() || after.is_some()) else {
        return Ok(None);
    };
    // Faults of the old revision are not reported, since nobody can mend them.
    let on_disk = [(old, &before), (new, &after)].into_iter().skip(usize::from(old_files.is_history()));
    let faults = on_disk
        .filter_map(|(file, analysis)| Some(concise::faults(&file.as_ref()?.shown, analysis.as_ref()?)))
        .collect();
    let changes = difference::between(before.as_ref(), after.as_ref(), flags.boards);
    Ok(Some((
        changes.iter().map(|difference| LevelDiff::new(flags.format, &file.shown, difference)).collect(),
        faults,
    )))
}
