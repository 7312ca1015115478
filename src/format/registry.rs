//! The built-in formats, and what a file's name says about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::baba::Sketch;
use super::game::GameFiles;
use super::keys::OwnKeys;
use super::reader::{Format, spellings};
use super::top_level::JsonLevels;
use crate::text::paths::has_extension;

/// Each format with the ending of its files. The first also reads a file with any other ending.
static FORMATS: LazyLock<[(&str, Arc<dyn Format>); 3]> = LazyLock::new(|| {
    [("json", Arc::new(JsonLevels(OwnKeys::NONE))), ("l", Arc::new(GameFiles)), ("baba", Arc::new(Sketch))]
});

/// The built-in format of the level at `path`, which leaves these keys alone.
pub fn built_in(path: &Path, own_keys: &OwnKeys) -> Arc<dyn Format> {
    match FORMATS[1..].iter().find(|(ending, _)| has_extension(path, ending)) {
        Some((_, format)) => format.clone(),
        None => Arc::new(JsonLevels(own_keys.clone())),
    }
}

/// The format that reads the level at `path`, unless a config maps it.
pub fn of(path: &Path) -> &'static dyn Format {
    &*FORMATS.iter().find(|(ending, _)| has_extension(path, ending)).unwrap_or(&FORMATS[0]).1
}

/// Whether a file's name alone says that it may be a level.
pub fn may_be_level(path: &Path) -> bool {
    FORMATS.iter().any(|(ending, _)| has_extension(path, ending))
}

/// Whether a file is part of a level that no editor can show as text.
pub fn is_binary(path: &Path) -> bool {
    !of(&level_file(path, |_| true)).is_text()
}

/// The endings of all files that are part of a level, in small letters.
pub fn endings() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().flat_map(|(ending, format)| [Some(*ending), format.companion_ending()]).flatten()
}

/// The main file of a level: for a `.ld`, its `.l`.
pub fn level_file(path: &Path, exists: impl Fn(&Path) -> bool) -> PathBuf {
    let owns =
        |format: &dyn Format| format.companion_ending().is_some_and(|ending| has_extension(path, ending));
    match FORMATS.iter().find(|(_, format)| owns(&**format)) {
        Some((ending, _)) => {
            spellings(path, ending).find(|level| exists(level)).unwrap_or_else(|| path.with_extension(ending))
        }
        None => path.to_owned(),
    }
}

/// The paths at which the other file of a level may lie, the likeliest first.
pub fn companions(level: &Path) -> impl Iterator<Item = PathBuf> {
    of(level).companion_ending().into_iter().flat_map(|ending| spellings(level, ending))
}
