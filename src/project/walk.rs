//! Finds the files that may be levels.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use walkdir::WalkDir;

use super::ignores::{IGNORE_FILES, Ignores, top_for};
use super::{Disk, Resolver, cannot_read, describe, paths};
use crate::config::FileSettings;
use crate::format;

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

/// With `force_exclude`, a named path is treated as one that a walk has found, and a config, a word
/// list or an ignore file stands for all the levels that it applies to.
pub fn discover(base: &Path, named: &[PathBuf], resolver: &Arc<Resolver>, force_exclude: bool) -> Discovery {
    let (mut found, ignores) = (Discovery::default(), Ignores::new(resolver));
    let governed = if force_exclude { governed_folders(base, named, resolver) } else { Vec::new() };
    let is_hidden =
        |path: &Path, is_folder| force_exclude && ignores.hide(top_for(base, path), path, is_folder);
    for folder in governed.iter().filter(|folder| !is_hidden(folder, true)) {
        found.walk(&paths::relative(base, folder), folder, resolver, &ignores);
    }
    for typed in named {
        let path = paths::typed(base, typed);
        let metadata = match fs::metadata(base.join(typed)) {
            Ok(metadata) => metadata,
            Err(error) => {
                found.errors.push(cannot_read(typed, &error));
                continue;
            }
        };
        if metadata.is_dir() {
            if !is_hidden(&path, true) {
                found.walk(typed, &path, resolver, &ignores);
            }
            if !force_exclude
                && resolver.config_in(&path).excludes(&path, true)
                && resolver.config_in(&path).root != path
            {
                let shown = paths::shown(typed);
                found.warnings.push(format!("the config excludes {shown}; name its files to check them"));
            }
            continue;
        }
        let is_mapped = resolver.settings(path.to_owned()).is_mapped();
        let board = |path: &Path| match is_mapped {
            true => path.to_owned(),
            false => format::level_file(path, |level| base.join(level).exists()),
        };
        let settings = resolver.settings(board(&path));
        let is_stray = || {
            !may_be_level(&settings)
                || settings.is_excluded()
                || settings.is_word_list()
                || !settings.path.is_file()
        };
        if !(force_exclude && is_stray() || is_hidden(&settings.path, false)) {
            found.files.push(Candidate { shown: board(typed), settings, is_named: !force_exclude });
        }
    }
    found.drop_repeats(named.len() + governed.len() > 1);
    found
}

/// The folders in which a named config, word list or ignore file applies.
fn governed_folders(base: &Path, named: &[PathBuf], resolver: &Resolver) -> Vec<PathBuf> {
    let files =
        Vec::from_iter(named.iter().map(|typed| paths::typed(base, typed)).filter(|path| path.is_file()));
    let ignore_files = files.iter().filter(|path| IGNORE_FILES.iter().any(|name| path.ends_with(name)));
    let mut folders: Vec<PathBuf> = ignore_files.filter_map(|path| Some(path.parent()?.to_owned())).collect();

    // A config anywhere in the project may name the word list, or be a link to the config. A resolver of
    // its own keeps the mistakes of unrelated configs out of this run.
    let resolver = Arc::new(resolver.renewed(Arc::new(Disk)));
    if files.iter().any(|path| path.starts_with(base)) {
        Discovery::default().walk(base, base, &resolver, &Ignores::new(&resolver));
    }
    files.iter().for_each(|path| drop(resolver.settings(path.clone())));
    let real: HashSet<PathBuf> = files.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_named = |path: &Path| path.canonicalize().is_ok_and(|path| real.contains(&path));
    let flag_list = resolver.flags().words.as_ref();
    folders.extend(flag_list.is_some_and(|words| is_named(&words.file.path)).then(|| base.to_owned()));
    for config in resolver.all_configs() {
        let mut sources = config.file.iter().chain(config.word_lists().map(|words| &words.file));
        folders.extend(sources.any(|source| is_named(&source.path)).then(|| config.root.clone()));
    }
    folders.sort();
    folders.dedup();
    folders
}

/// Whether a file's name, or its config, says that it may be a level.
pub fn may_be_level(settings: &FileSettings) -> bool {
    format::may_be_level(&settings.path) || settings.config.includes(&settings.path) || settings.is_mapped()
}

impl Discovery {
    fn walk(&mut self, typed: &Path, root: &Path, resolver: &Resolver, ignores: &Ignores) {
        let first = self.files.len();
        let prefix = typed.strip_prefix(".").unwrap_or(typed);
        let shown = |path: &Path| prefix.join(path.strip_prefix(root).unwrap_or(path));
        let (mut entries, mut filter) = (WalkDir::new(root).follow_links(true).into_iter(), ignores.filter());
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    if path == root || !filter.skips(path, path.is_dir()) {
                        self.note_failure(&error, &resolver.settings(path.to_owned()), &shown(path));
                    }
                    continue;
                }
            };
            let kind = entry.file_type();
            if entry.depth() > 0 && filter.skips(entry.path(), kind.is_dir()) {
                if kind.is_dir() {
                    entries.skip_current_dir();
                }
                continue;
            }
            self.symlinks.extend(entry.path_is_symlink().then(|| entry.path().to_owned()));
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

    fn note_failure(&mut self, error: &walkdir::Error, settings: &FileSettings, shown: &Path) {
        let (path, name) = (&settings.path, paths::shown(shown));
        let Some(cause) = error.io_error() else {
            return self.warnings.push(format!("skipped {name}: it is a symlink loop"));
        };
        let is_broken_link = path.is_symlink() && !path.exists();
        // Other JSON, such as a link to a build's output, is often missing.
        let is_level = may_be_level(settings)
            && (!paths::has_extension(path, "json")
                || paths::is_in_levels_folder(path)
                || settings.config.includes(path)
                || settings.is_mapped());
        if !is_broken_link || is_level && !settings.is_excluded() {
            self.errors.push(cannot_read(shown, cause));
        } else if format::may_be_level(path) || path.extension().is_none() {
            self.warnings.push(format!("skipped the symlink {name}: {}", describe(cause)));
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
