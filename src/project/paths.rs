//! Questions about paths that need a look at the disk, beside those of `text::paths` that need none.

use std::path::{Component, Path, PathBuf};

pub use crate::text::paths::*;

/// As `absolute`, for a path that a user typed. There `link/..` is the folder above the link's target.
pub fn typed(base: &Path, path: &Path) -> PathBuf {
    path.components().fold(base.to_owned(), |so_far, step| {
        let is_through_link = step == Component::ParentDir && so_far.is_symlink();
        let real = is_through_link.then(|| dunce::canonicalize(&so_far).ok()).flatten();
        absolute(&real.unwrap_or(so_far), step.as_ref())
    })
}

pub fn repository_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Whether a file is under a `levels` folder of its own project.
pub fn is_in_levels_folder(file: &Path) -> bool {
    for folder in file.ancestors().skip(1) {
        if folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("levels")) {
            return true;
        }
        if folder.join(".git").exists() || folder.join(CONFIG_NAME).exists() {
            break;
        }
    }
    false
}
