//! `babalint diff`: pairs each old level file with its new one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::context::{Context, Reading, STDIN, no_level_found, or_here};
use super::diff_report::{self, DiffFormat, Entry};
use super::outcome::{Failure, Outcome};
use super::output;
use super::report::concise;
use crate::analysis::{Depth, difference};
use crate::format;
use crate::project::git::{RangeEnd, Revision, Today};
use crate::project::ignores::Ignores;
use crate::project::{Candidate, Disk, Files, Resolver, cannot_read, may_be_level, paths};

type Pair = (Option<Candidate>, Option<Candidate>);
/// Where the old files and the new ones are read from.
type Sides = [Arc<dyn Files>; 2];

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
pub struct Diff {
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
    #[arg(long, default_value = "text")]
    format: DiffFormat,
    #[command(flatten)]
    reading: Reading,
}

impl Diff {
    pub fn run(&self) -> Result<Outcome, Failure> {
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
                        (against_revision(&context, &old, &named)?, [old.clone(), Arc::new(Today(old))])
                    }
                }
            }
            (None, [old, new]) => (side_by_side(&context, old, new)?, [Arc::new(Disk), Arc::new(Disk)]),
            (None, _) => return Err("diff takes two paths, OLD and NEW, or a git revision with --rev".into()),
        };
        let compared = super::parallel::map(&pairs, |pair| compare(self, &context, &sides, pair))
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let (entries, faults): (Vec<_>, String) = compared.into_iter().flatten().unzip();
        if entries.is_empty() && !is_sparse {
            return Err(no_level_found(&self.paths));
        }
        output::log(&faults);
        diff_report::print(self.format, entries.into_iter().flatten().collect(), self.boards)?;
        Ok(if faults.is_empty() { Outcome::Clean } else { Outcome::Findings })
    }
}

/// The changes in one file, and what could not be read of it. None if it is no level on either side.
fn compare(
    flags: &Diff,
    context: &Context,
    [old_files, new_files]: &Sides,
    (old, new): &Pair,
) -> Result<Option<(Vec<Entry>, String)>, String> {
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
    // A fault that a revision had is no longer anyone's to mend.
    let on_disk = [(old, &before), (new, &after)].into_iter().skip(usize::from(old_files.is_history()));
    let faults = on_disk
        .filter_map(|(file, analysis)| Some(concise::faults(&file.as_ref()?.shown, analysis.as_ref()?)))
        .collect();
    let changes = difference::between(before.as_ref(), after.as_ref(), flags.boards);
    Ok(Some((
        changes.iter().map(|difference| Entry::new(flags.format, &file.shown, difference)).collect(),
        faults,
    )))
}

fn files_in(context: &Context, named: &[PathBuf]) -> Result<Vec<Candidate>, Failure> {
    let inputs = context.inputs(named, false)?;
    if inputs.outcome == Outcome::Clean { Ok(inputs.files) } else { Err(Failure(Vec::new())) }
}

fn side_by_side(context: &Context, old: &Path, new: &Path) -> Result<Vec<Pair>, Failure> {
    let [old_files, new_files] = [old, new].map(|root| files_in(context, &[root.to_owned()]));
    let (old_files, new_files) = (old_files?, new_files?);
    if old.is_dir() != new.is_dir() {
        return Err("diff compares two files or two folders, not one of each".into());
    }
    let inside = |root: &Path, file: &Candidate| {
        file.settings
            .path
            .strip_prefix(paths::absolute(&context.cwd, root))
            .map(Path::to_owned)
            .unwrap_or_default()
    };
    let mut pairs: BTreeMap<PathBuf, Pair> =
        old_files.into_iter().map(|file| (inside(old, &file), (Some(file), None))).collect();
    for file in new_files {
        let key = inside(new, &file);
        pairs.entry(key).or_default().1 = Some(file);
    }
    Ok(pairs.into_values().collect())
}

fn against_revision(
    context: &Context,
    revision: &Arc<Revision>,
    named: &[PathBuf],
) -> Result<Vec<Pair>, Failure> {
    let roots = roots_of(context, named);
    // A path that has been deleted since is a change, not a mistake.
    let was_there = |root: &Path| revision.paths().any(|path| path.starts_with(root));
    let present: Vec<PathBuf> = named
        .iter()
        .zip(&roots)
        .filter(|(_, root)| root.exists() || !was_there(root))
        .map(|(path, _)| path.clone())
        .collect();
    let mut new_files = if present.is_empty() { Vec::new() } else { files_in(context, &present)? };

    // The old levels are read with the old config, so a change of words shows too.
    let resolver = |files: Arc<dyn Files>| Resolver::new(context.resolver.flags().clone(), files);
    let (then, today) = (resolver(revision.clone()), resolver(Arc::new(Today(revision.clone()))));
    let candidate = |resolver: &Resolver, path: &Path| unnamed(context, resolver, path);
    let ignores = Ignores::of_tracked_files(&context.resolver);
    let walk_would_find = |file: &Candidate| is_walked(file, &roots, &ignores);
    let off_disk = revision.off_disk().map(|path| format::level_file(path, |level| revision.has(level)));
    new_files.extend(off_disk.map(|path| candidate(&today, &path)).filter(walk_would_find));

    let mut pairs: BTreeMap<(PathBuf, bool), Pair> = BTreeMap::new();
    for file in new_files {
        let Some(old_path) = revision.old_path(&file.settings.path) else { continue };
        // A new file may have taken the path of one that was renamed.
        let is_new =
            !revision.has(&old_path) || old_path == file.settings.path && revision.has_moved(&old_path);
        let old = (!is_new).then(|| candidate(&then, &old_path));
        pairs.insert((old_path, is_new), (old, Some(file)));
    }
    for file in revision.gone().map(|path| candidate(&then, path)).filter(walk_would_find) {
        pairs.entry((file.settings.path.clone(), false)).or_insert((Some(file), None));
    }
    Ok(pairs.into_values().collect())
}

fn between_revisions(
    context: &Context,
    [old, new]: [Arc<Revision>; 2],
    named: &[PathBuf],
) -> Result<(Vec<Pair>, Sides), Failure> {
    let roots = roots_of(context, named);
    for (typed, root) in named.iter().zip(&roots) {
        if !old.files().chain(new.files()).any(|path| path.starts_with(root)) {
            return Err(format!("neither revision has {}", paths::shown(typed)).into());
        }
    }
    let sides: Sides = [(&old, &new), (&new, &old)]
        .map(|(own, other)| Arc::new(RangeEnd { own: own.clone(), other: other.clone() }) as _);
    let [then, now] =
        sides.clone().map(|files| Arc::new(Resolver::new(context.resolver.flags().clone(), files)));
    let levels_of = |revision: &Revision, resolver: &Arc<Resolver>| {
        let (ignores, mut levels) = (Ignores::of_tracked_files(resolver), Vec::new());
        for path in revision.files().filter(|path| roots.iter().any(|root| path.starts_with(root))) {
            let file = Candidate { is_named: roots.contains(path), ..unnamed(context, resolver, path) };
            levels.extend((file.is_named || is_walked(&file, &roots, &ignores)).then_some(file));
        }
        levels
    };

    let renames = old.renames_to(&new)?;
    let moved: BTreeSet<&PathBuf> = renames.values().collect();
    let mut pairs: BTreeMap<(PathBuf, bool), Pair> = BTreeMap::new();
    for file in levels_of(&new, &now) {
        let (path, renamed) = (file.settings.path.clone(), renames.get(&file.settings.path));
        let is_new = renamed.is_none() && (!old.has(&path) || moved.contains(&path));
        let old_path = renamed.cloned().unwrap_or(path);
        let before =
            (!is_new).then(|| Candidate { is_named: file.is_named, ..unnamed(context, &then, &old_path) });
        pairs.insert((old_path, is_new), (before, Some(file)));
    }
    for file in levels_of(&old, &then).into_iter().filter(|file| !new.has(&file.settings.path)) {
        pairs.entry((file.settings.path.clone(), false)).or_insert((Some(file), None));
    }
    context.refuse(&now.problems())?;
    Ok((pairs.into_values().collect(), sides))
}

fn roots_of(context: &Context, named: &[PathBuf]) -> Vec<PathBuf> {
    named.iter().map(|path| paths::absolute(&context.cwd, path)).collect()
}

fn unnamed(context: &Context, resolver: &Resolver, path: &Path) -> Candidate {
    Candidate {
        shown: paths::relative(&context.cwd, path),
        settings: resolver.settings(path.to_owned()),
        is_named: false,
    }
}

/// Whether a walk from one of `roots` would find a file, if it were on the disk.
fn is_walked(file: &Candidate, roots: &[PathBuf], ignores: &Ignores) -> bool {
    let path = &file.settings.path;
    may_be_level(&file.settings)
        && !file.settings.is_excluded()
        && roots.iter().any(|root| path.starts_with(root) && !ignores.hide(root, path, false))
}
