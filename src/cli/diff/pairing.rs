//! Pairs each old level file with its new one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::context::Context;
use crate::cli::outcome::{CommandError, ExitStatus};
use crate::format;
use crate::project::git::{RangeEnd, Revision, WorkingTree};
use crate::project::ignores::Ignores;
use crate::project::{Candidate, Files, Resolver, may_be_level, paths};

/// The old file and the new one. One of them is None for a file that was added or removed.
pub type FilePair = (Option<Candidate>, Option<Candidate>);
/// Where the old files and the new ones are read from.
pub type Sides = [Arc<dyn Files>; 2];

fn files_in(context: &Context, named: &[PathBuf]) -> Result<Vec<Candidate>, CommandError> {
    let inputs = context.inputs(named, false)?;
    if inputs.outcome == ExitStatus::Clean { Ok(inputs.files) } else { Err(CommandError(Vec::new())) }
}

pub fn side_by_side(context: &Context, old: &Path, new: &Path) -> Result<Vec<FilePair>, CommandError> {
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
    let mut pairs: BTreeMap<PathBuf, FilePair> =
        old_files.into_iter().map(|file| (inside(old, &file), (Some(file), None))).collect();
    for file in new_files {
        let key = inside(new, &file);
        pairs.entry(key).or_default().1 = Some(file);
    }
    Ok(pairs.into_values().collect())
}

pub fn against_revision(
    context: &Context,
    revision: &Arc<Revision>,
    named: &[PathBuf],
) -> Result<Vec<FilePair>, CommandError> {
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
    let (then, today) = (resolver(revision.clone()), resolver(Arc::new(WorkingTree(revision.clone()))));
    let candidate = |resolver: &Resolver, path: &Path| unnamed(context, resolver, path);
    let ignores = Ignores::of_tracked_files(&context.resolver);
    let walk_would_find = |file: &Candidate| is_walked(file, &roots, &ignores);
    let off_disk = revision.off_disk.iter().map(|path| format::level_file(path, |level| revision.has(level)));
    new_files.extend(off_disk.map(|path| candidate(&today, &path)).filter(walk_would_find));

    let mut pairs: BTreeMap<(PathBuf, bool), FilePair> = BTreeMap::new();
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

pub fn between_revisions(
    context: &Context,
    [old, new]: [Arc<Revision>; 2],
    named: &[PathBuf],
) -> Result<(Vec<FilePair>, Sides), CommandError> {
    let roots = roots_of(context, named);
    for (typed, root) in named.iter().zip(&roots) {
        if !old.files.iter().chain(&new.files).any(|path| path.starts_with(root)) {
            return Err(format!("neither revision has {}", paths::shown(typed)).into());
        }
    }
    let sides: Sides = [(&old, &new), (&new, &old)]
        .map(|(own, other)| Arc::new(RangeEnd { own: own.clone(), other: other.clone() }) as _);
    let [then, now] =
        sides.clone().map(|files| Arc::new(Resolver::new(context.resolver.flags().clone(), files)));
    let levels_of = |revision: &Revision, resolver: &Arc<Resolver>| {
        let (ignores, mut levels) = (Ignores::of_tracked_files(resolver), Vec::new());
        for path in revision.files.iter().filter(|path| roots.iter().any(|root| path.starts_with(root))) {
            let file = Candidate { is_named: roots.contains(path), ..unnamed(context, resolver, path) };
            levels.extend((file.is_named || is_walked(&file, &roots, &ignores)).then_some(file));
        }
        levels
    };

    let renames = old.renames_to(&new)?;
    let moved: BTreeSet<&PathBuf> = renames.values().collect();
    let mut pairs: BTreeMap<(PathBuf, bool), FilePair> = BTreeMap::new();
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

pub fn roots_of(context: &Context, named: &[PathBuf]) -> Vec<PathBuf> {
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
