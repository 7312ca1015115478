//! What a walk passes over. Only files of the project have a say, so it is the same on every machine.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use ignore::gitignore::Gitignore;

use super::paths::{self, CONFIG_NAME};
use super::resolver::Resolver;

/// An `.ignore` at any height beats a `.gitignore`.
pub const IGNORE_FILES: [&str; 2] = [".ignore", ".gitignore"];

/// Reads each ignore file once.
pub struct Ignores {
    resolver: Arc<Resolver>,
    by_folder: Mutex<HashMap<PathBuf, Arc<InForce>>>,
}

/// For each kind of ignore file, those that apply in a folder, the nearest last.
type InForce = [Vec<Arc<Gitignore>>; 2];

impl Ignores {
    pub fn new(resolver: &Arc<Resolver>) -> Self {
        Self { resolver: resolver.clone(), by_folder: Mutex::default() }
    }

    /// Whether a walk from `top` would never come to `path`.
    pub fn hide(&self, top: &Path, path: &Path, is_folder: bool) -> bool {
        let mut way = path.ancestors().take_while(|step| *step != top).enumerate();
        way.any(|(height, step)| self.skip(step, is_folder || height > 0))
    }

    /// Whether a walk that is in the folder above `path` passes over it.
    pub fn skip(&self, path: &Path, is_folder: bool) -> bool {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
        let in_force = self.in_force(folder);
        let nearest_first = in_force.iter().flat_map(|files| files.iter().rev());
        let verdict =
            nearest_first.map(|file| file.matched(path, is_folder)).find(|verdict| !verdict.is_none());
        verdict.map_or(name.as_encoded_bytes().starts_with(b"."), |verdict| verdict.is_ignore())
            || name == ".git"
            || is_folder && (name == "node_modules" || self.resolver.config_in(folder).excludes(path, true))
    }

    fn in_force(&self, folder: &Path) -> Arc<InForce> {
        let known = || self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(in_force) = known().get(folder) {
            return in_force.clone();
        }
        let above = folder.parent().filter(|_| !is_top_of_project(folder));
        let mut in_force = above.map(|above| InForce::clone(&self.in_force(above))).unwrap_or_default();
        for (files, name) in in_force.iter_mut().zip(IGNORE_FILES) {
            let path = folder.join(name);
            files.extend(path.is_file().then(|| Arc::new(Gitignore::new(path).0)));
        }
        known().entry(folder.to_owned()).or_insert(Arc::new(in_force)).clone()
    }
}

/// The root of a repository or, outside one, the folder of the outermost config.
fn is_top_of_project(folder: &Path) -> bool {
    let has_config = |folder: &Path| folder.join(CONFIG_NAME).exists();
    folder.join(".git").exists()
        || has_config(folder)
            && paths::repository_root(folder).is_none()
            && !folder.ancestors().skip(1).any(has_config)
}

/// Where the walk starts that a named path is measured against.
pub fn top_for<'a>(cwd: &'a Path, path: &'a Path) -> &'a Path {
    if path.starts_with(cwd) {
        return cwd;
    }
    path.ancestors().find(|folder| is_top_of_project(folder)).or(path.parent()).unwrap_or(path)
}
