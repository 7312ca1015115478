//! The built-in formats, and what a file's name says about it.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::baba::Sketch;
use super::game::GameFiles;
use super::keys::OwnKeys;
use super::mapped::Mapped;
use super::reader::{Format, spellings};
use super::top_level::JsonLevels;

/// Each format with the ending of its files. The first also reads a file with any other ending.
static FORMATS: &[(&str, &dyn Format)] =
    &[("json", &JsonLevels(OwnKeys::NONE)), ("l", &GameFiles), ("baba", &Sketch)];

/// A built-in format, or one that a config describes.
#[derive(Clone, Debug)]
pub enum AnyFormat {
    BuiltIn(&'static dyn Format),
    Json(JsonLevels),
    Mapped(Mapped),
}

impl AnyFormat {
    /// The built-in format of the level at `path`, which leaves these keys alone.
    pub fn built_in(path: &Path, own_keys: &OwnKeys) -> Self {
        match FORMATS[1..].iter().find(|(ending, _)| ends_in(path, ending)) {
            Some(&(_, format)) => Self::BuiltIn(format),
            None => Self::Json(JsonLevels(own_keys.clone())),
        }
    }
}

impl Deref for AnyFormat {
    type Target = dyn Format;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::BuiltIn(format) => *format,
            Self::Json(format) => format,
            Self::Mapped(format) => format,
        }
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(ending))
}

/// The format that reads the level at `path`, unless a config maps it.
pub fn of(path: &Path) -> &'static dyn Format {
    FORMATS.iter().find(|(ending, _)| ends_in(path, ending)).unwrap_or(&FORMATS[0]).1
}

/// Whether a file's name alone says that it may be a level.
pub fn may_be_level(path: &Path) -> bool {
    FORMATS.iter().any(|(ending, _)| ends_in(path, ending))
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
    let owns = |format: &dyn Format| format.companion_ending().is_some_and(|ending| ends_in(path, ending));
    match FORMATS.iter().find(|(_, format)| owns(*format)) {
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
