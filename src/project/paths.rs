//! Path arithmetic. Only `typed`, `repository_root` and `is_in_levels_folder` look at the disk.

use std::path::{Component, Path, PathBuf};

use crate::text::escape;

pub const CONFIG_NAME: &str = "babalint.toml";

/// `path` as seen from `base`, without `.` and `..`. Symlinks stay as they are.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    let mut result = PathBuf::with_capacity(base.as_os_str().len() + path.as_os_str().len() + 1);
    for component in base.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(result.pop()),
            other => result.push(other),
        }
    }
    result
}

/// As `absolute`, for a path that a user typed. There `link/..` is the folder above the link's target.
pub fn typed(base: &Path, path: &Path) -> PathBuf {
    path.components().fold(base.to_owned(), |so_far, step| {
        let is_through_link = step == Component::ParentDir && so_far.is_symlink();
        let real = is_through_link.then(|| dunce::canonicalize(&so_far).ok()).flatten();
        absolute(&real.unwrap_or(so_far), step.as_ref())
    })
}

/// The way from the folder `base` to `path`. Both are absolute.
pub fn relative(base: &Path, path: &Path) -> PathBuf {
    let way_up = base
        .ancestors()
        .enumerate()
        .find_map(|(steps, shared)| Some((steps, path.strip_prefix(shared).ok()?)));
    way_up.map_or_else(
        || path.to_owned(),
        |(steps, rest)| std::iter::repeat_n("..".as_ref(), steps).chain(rest).collect(),
    )
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    escape::plain(&path.to_string_lossy()).into_owned()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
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
