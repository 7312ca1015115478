//! Finds the files that may be levels.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use ignore::WalkBuilder;

use super::ignores::{Ignores, top_for};
use super::{FileSettings, Resolver, cannot_read, describe, paths};
use crate::format;
use crate::text::escape;

#[derive(Clone, Debug)]
pub struct Candidate {
    /// As typed, or relative to the working directory.
    pub shown: PathBuf,
    pub settings: FileSettings,
    /// Named by the user, so a level whatever its shape.
    pub is_named: bool,
}

#[derive(Debug, Default)]
pub struct Discovery {
    pub files: Vec<Candidate>,
    /// Every folder that was entered.
    pub folders: Vec<PathBuf>,
    /// What was passed over, such as a symlink loop.
    pub warnings: Vec<String>,
    /// What could not be read.
    pub errors: Vec<String>,
    pub symlinks: Vec<PathBuf>,
}

/// With `force_exclude`, a named path is treated as one that a walk has found, and a config or its word
/// list stands for all the levels that it applies to.
pub fn discover(base: &Path, named: &[PathBuf], resolver: &Arc<Resolver>, force_exclude: bool) -> Discovery {
    let (mut found, ignores) = (Discovery::default(), Arc::new(Ignores::new(resolver)));
    for typed in named {
        let path = paths::typed(base, typed);
        let metadata = match fs::metadata(base.join(typed)) {
            Ok(metadata) => metadata,
            Err(error) => {
                found.errors.push(cannot_read(typed, &error));
                continue;
            }
        };
        let is_hidden =
            |path: &Path, is_folder| force_exclude && ignores.hide(top_for(base, path), path, is_folder);
        if metadata.is_dir() {
            if !is_hidden(&path, true) {
                found.walk(typed, &path, resolver, &ignores);
            }
            continue;
        }
        let is_mapped = resolver.settings(path.to_owned()).is_mapped();
        let board = |path: &Path| match is_mapped {
            true => path.to_owned(),
            false => format::level_file(path, |level| base.join(level).exists()),
        };
        let settings = resolver.settings(board(&path));
        let config = settings.config.file.as_ref();
        if force_exclude && config.is_some_and(|config| config.path == path || settings.is_word_list()) {
            let root = &settings.config.root;
            if !is_hidden(root, true) {
                found.walk(&paths::relative(base, root), root, resolver, &ignores);
            }
            continue;
        }
        let is_stray = || !may_be_level(&settings) || settings.is_excluded() || !settings.path.is_file();
        if !(force_exclude && is_stray() || is_hidden(&settings.path, false)) {
            found.files.push(Candidate { shown: board(typed), settings, is_named: !force_exclude });
        }
    }
    found.drop_repeats(named.len() > 1);
    found
}

/// Whether a file's name, or its config, says that it may be a level.
pub fn may_be_level(settings: &FileSettings) -> bool {
    format::may_be_level(&settings.path) || settings.config.includes(&settings.path) || settings.is_mapped()
}

impl Discovery {
    fn walk(&mut self, typed: &Path, root: &Path, resolver: &Resolver, ignores: &Arc<Ignores>) {
        let first = self.files.len();
        let prefix = typed.strip_prefix(".").unwrap_or(typed);
        let shown = |path: &Path| prefix.join(path.strip_prefix(root).unwrap_or(path));
        let ignores = ignores.clone();
        let mut builder = WalkBuilder::new(root);
        builder.follow_links(true).standard_filters(false).filter_entry(move |entry| {
            !ignores.skip(entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()))
        });
        for entry in builder.build() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.note_failure(&error, &shown);
                    continue;
                }
            };
            self.symlinks.extend(entry.path_is_symlink().then(|| entry.path().to_owned()));
            let Some(kind) = entry.file_type() else { continue };
            if kind.is_dir() {
                resolver.config_in(entry.path());
                self.folders.push(entry.into_path());
                continue;
            }
            let settings = resolver.settings(entry.into_path());
            if !may_be_level(&settings) || settings.is_excluded() {
                continue;
            }
            let shown = shown(&settings.path);
            if kind.is_file() {
                self.files.push(Candidate { shown, settings, is_named: false });
            } else {
                self.warnings.push(format!("skipped {}: it is not a regular file", paths::shown(&shown)));
            }
        }
        self.files[first..].sort_unstable_by(|a, b| a.shown.as_os_str().cmp(b.shown.as_os_str()));
        self.warnings.sort();
    }

    fn note_failure(&mut self, error: &ignore::Error, shown: &dyn Fn(&Path) -> PathBuf) {
        match error {
            ignore::Error::WithDepth { err, .. } => self.note_failure(err, shown),
            ignore::Error::Loop { child, .. } => {
                self.warnings.push(format!("skipped {}: it is a symlink loop", paths::shown(&shown(child))));
            }
            ignore::Error::WithPath { path, .. } if path.is_symlink() => {
                if let Some(error) = fs::metadata(path)
                    .err()
                    .filter(|_| format::may_be_level(path) || path.extension().is_none())
                {
                    self.warnings.push(format!(
                        "skipped the symlink {}: {}",
                        paths::shown(&shown(path)),
                        describe(&error)
                    ));
                }
            }
            ignore::Error::WithPath { path, .. } => {
                if let Err(error) = fs::read_dir(path) {
                    self.errors.push(format!(
                        "cannot read {}: {}",
                        paths::shown(&shown(path)),
                        describe(&error)
                    ));
                }
            }
            other => self.warnings.push(escape::plain(&other.to_string()).into_owned()),
        }
    }

    /// One file can be reached twice: by two of the named paths, or through a symlink.
    fn drop_repeats(&mut self, may_overlap: bool) {
        if !may_overlap && self.symlinks.is_empty() {
            return;
        }
        let named: HashSet<PathBuf> =
            self.files.iter().filter(|file| file.is_named).map(|file| file.settings.path.clone()).collect();
        let own_paths: HashSet<PathBuf> = self.files.iter().map(|file| file.settings.path.clone()).collect();
        let mut seen = HashSet::default();
        self.files.retain_mut(|file| {
            let path = &file.settings.path;
            file.is_named |= named.contains(path);
            let real = dunce::canonicalize(path).unwrap_or_else(|_| path.clone());
            (real == *path || file.is_named || !own_paths.contains(&real)) && seen.insert(real)
        });
    }
}
