//! What a walk skips. Only the project's own files decide that, so it is the same on every machine.
//!
//! Start at `WalkFilter::skips`. `gitignore.rs` translates git's pattern syntax.

mod gitignore;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::files::{Disk, Files};
use super::git;
use super::paths::{self, CONFIG_NAME};
use super::resolver::Resolver;
use crate::format::Bytes;
use crate::text::globs::{GlobLine, Globs};

pub const IGNORE_FILES: [&str; 2] = [".ignore", ".gitignore"];

/// Reads each ignore file once.
pub struct Ignores {
    resolver: Arc<Resolver>,
    is_all_tracked: bool,
    by_folder: Mutex<HashMap<PathBuf, Arc<FolderRules>>>,
}

/// The ignore files that apply in a folder, the nearest last.
#[derive(Clone, Default)]
struct FolderRules {
    ignores: Vec<Arc<IgnoreFile>>,
    gitignores: Vec<Arc<IgnoreFile>>,
    /// The repository's tracked files that a `.gitignore` matches. Git is asked on first use.
    tracked: Arc<OnceLock<BTreeSet<PathBuf>>>,
}

struct IgnoreFile {
    folder: PathBuf,
    globs: Globs,
}

/// One depth-first pass over a tree. It must be asked about a folder before that folder's content.
pub struct WalkFilter<'a> {
    ignores: &'a Ignores,
    /// The last folder that git ignores, and that was entered only for the tracked files in it.
    tracked_only: Option<PathBuf>,
}

impl Ignores {
    pub fn new(resolver: &Arc<Resolver>) -> Self {
        Self { resolver: resolver.clone(), is_all_tracked: false, by_folder: Mutex::default() }
    }

    /// For the files of a git revision, which no `.gitignore` hides.
    pub fn of_tracked_files(resolver: &Arc<Resolver>) -> Self {
        Self { is_all_tracked: true, ..Self::new(resolver) }
    }

    pub fn filter(&self) -> WalkFilter<'_> {
        WalkFilter { ignores: self, tracked_only: None }
    }

    /// Whether a walk from `top` would never reach `path`.
    pub fn hide(&self, top: &Path, path: &Path, is_folder: bool) -> bool {
        let (way_up, mut filter) =
            (Vec::from_iter(path.ancestors().take_while(|step| *step != top)), self.filter());
        way_up.into_iter().rev().any(|step| filter.skips(step, is_folder || step != path))
    }

    fn rules_in(&self, folder: &Path) -> Arc<FolderRules> {
        let known = || self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = known().get(folder) {
            return rules.clone();
        }
        let above = folder.parent().filter(|_| !is_top_of_project(folder));
        let mut rules = above.map(|above| FolderRules::clone(&self.rules_in(above))).unwrap_or_default();
        let [ignore, gitignore] = IGNORE_FILES.map(|name| folder.join(name));
        rules.ignores.extend(IgnoreFile::read(&ignore, |line| Some(line.into())));
        // Git does not follow a link to a `.gitignore`.
        rules
            .gitignores
            .extend(IgnoreFile::read(&gitignore, gitignore::to_glob).filter(|_| !gitignore.is_symlink()));
        known().entry(folder.to_owned()).or_insert(Arc::new(rules)).clone()
    }
}

impl WalkFilter<'_> {
    pub fn skips(&mut self, path: &Path, is_folder: bool) -> bool {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
        let is_excluded = || self.ignores.resolver.config_in(folder).excludes(path, true);
        if name == ".git" || is_folder && (name == "node_modules" || is_excluded()) {
            return true;
        }
        // An `.ignore` at any height beats a `.gitignore`.
        let rules = self.ignores.rules_in(folder);
        if let Some(is_ignored) = is_ignored_by(&rules.ignores, path, is_folder) {
            return is_ignored;
        }
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        let is_inherited = self.tracked_only.as_ref().is_some_and(|above| folder.starts_with(above));
        // To git, a link to a folder is a file.
        let own = is_ignored_by(&rules.gitignores, path, is_folder && !path.is_symlink());
        if !is_inherited && own != Some(true) {
            return is_hidden && own.is_none();
        }
        // A `.gitignore` never hides a file that git tracks.
        let tracked = || rules.tracked.get_or_init(|| git::tracked_but_ignored(folder));
        let is_kept = !is_hidden
            && (self.ignores.is_all_tracked
                || tracked().range(path.to_owned()..).next().is_some_and(|file| file.starts_with(path)));
        if is_kept && !is_inherited && !path.is_symlink() {
            self.tracked_only = Some(path.to_owned());
        }
        !is_kept
    }
}

impl IgnoreFile {
    /// A file that cannot be read, or a malformed line, hides nothing.
    fn read(path: &Path, to_glob: fn(&str) -> Option<String>) -> Option<Arc<Self>> {
        let Ok(Bytes::Whole(bytes)) = Disk.read(path) else { return None };
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.trim_start_matches('\u{feff}').lines();
        let globs = Globs::new(lines.filter_map(|line| GlobLine::parse(&to_glob(line)?).ok()?).collect());
        Some(Arc::new(Self { folder: path.parent()?.to_owned(), globs: globs.ok()? }))
    }
}

/// What the nearest file with a matching line says. None if no line matches.
fn is_ignored_by(files: &[Arc<IgnoreFile>], path: &Path, is_folder: bool) -> Option<bool> {
    let mut nearest_first = files.iter().rev();
    let line = nearest_first
        .find_map(|file| file.globs.last_match(path.strip_prefix(&file.folder).ok()?, is_folder));
    line.map(|line| !line.is_negated)
}

/// The root of a repository or, outside one, the folder of the outermost config.
fn is_top_of_project(folder: &Path) -> bool {
    let has_config = |folder: &Path| folder.join(CONFIG_NAME).exists();
    folder.join(".git").exists()
        || has_config(folder)
            && paths::repository_root(folder).is_none()
            && !folder.ancestors().skip(1).any(has_config)
}

/// The folder whose walk decides whether `--force-exclude` skips a named path.
pub fn top_for<'a>(cwd: &'a Path, path: &'a Path) -> &'a Path {
    if path.starts_with(cwd) {
        return cwd;
    }
    path.ancestors().find(|folder| is_top_of_project(folder)).or(path.parent()).unwrap_or(path)
}
