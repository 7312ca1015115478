//! Path arithmetic that never looks at the disk.

use std::path::{Component, Path, PathBuf};

use super::escape;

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
