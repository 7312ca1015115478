//! Reads files, from the disk or from something that stands in for it.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};

use super::paths;
use crate::format::{Document, Text, game};
use crate::text::limits;

pub enum Bytes {
    Whole(Vec<u8>),
    /// The start of a file that is past the limit.
    TooLarge(Vec<u8>),
}

impl Bytes {
    pub fn decode(self) -> Text {
        match self {
            Bytes::Whole(bytes) => Text::decode(bytes),
            Bytes::TooLarge(start) => Text::too_large(start),
        }
    }
}

pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Bytes>;

    /// Whether these are files as they once were, which nobody can mend.
    fn is_history(&self) -> bool {
        false
    }
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let mut options = File::options();
        // Opening a FIFO would otherwise wait for a writer.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let file = options.read(true).open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other(if metadata.is_dir() {
                "it is a folder"
            } else {
                "it is not a regular file"
            }));
        }
        // Stopping at the known length saves the read that would only find the end.
        read_limited(file.take(metadata.len()), metadata.len())
    }
}

pub fn read_limited(reader: impl Read, expected_length: u64) -> io::Result<Bytes> {
    let limit = limits::FILE_BYTES as u64;
    let most = if expected_length > limit { Text::SHAPE_BYTES as u64 } else { limit + 1 };
    let mut bytes = Vec::with_capacity(expected_length.min(most) as usize + 1);
    let length = reader.take(most).read_to_end(&mut bytes)? as u64;
    Ok(if length.max(expected_length) > limit { Bytes::TooLarge(bytes) } else { Bytes::Whole(bytes) })
}

/// The disk, with an editor's open buffers on top.
pub struct Overlay(pub HashMap<PathBuf, String>);

impl Files for Overlay {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        self.0.get(path).map_or_else(|| Disk.read(path), |text| Ok(Bytes::Whole(text.clone().into_bytes())))
    }
}

/// Tells one state of a file from the next without reading it. None for no file.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The cause of an I/O error, without its number.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default();
    cause.chars().take(1).flat_map(char::to_lowercase).chain(cause.chars().skip(1)).collect()
}

pub enum Source {
    Json(Text),
    /// The game's files are binary, so they come already read.
    Game(Document),
}

pub fn load(files: &dyn Files, path: &Path) -> io::Result<Source> {
    let bytes = files.read(path)?;
    if !paths::has_extension(path, "l") {
        return Ok(Source::Json(bytes.decode()));
    }
    let (Bytes::Whole(board) | Bytes::TooLarge(board)) = &bytes;
    let metadata = files
        .read(&path.with_extension("ld"))
        .or_else(|error| files.read(&path.with_extension("LD")).or(Err(error)));
    let looks_like_level = game::is_game_file(board) || metadata.is_ok();
    let metadata_name = || paths::shown(path.with_extension("ld").file_name().unwrap_or_default().as_ref());
    let document = match (&bytes, metadata) {
        (Bytes::TooLarge(_), _) => game::too_large("this file"),
        (_, Ok(Bytes::TooLarge(_))) => game::too_large(&metadata_name()),
        (_, Err(error)) if error.kind() == ErrorKind::NotFound => game::unreadable(format!(
            "`{}` is missing; the level's names and words are in that file",
            metadata_name()
        )),
        (_, Err(error)) => {
            game::unreadable(format!("cannot read `{}`: {}", metadata_name(), describe(&error)))
        }
        (_, Ok(metadata)) => {
            let siblings = OnceCell::new();
            let has_level = |name: &str| {
                siblings.get_or_init(|| names_beside(path)).contains(&format!("{name}.l").to_lowercase())
            };
            game::read(board, &metadata.decode(), &has_level)
        }
    };
    Ok(Source::Game(Document { looks_like_level, ..document }))
}

/// In lower case, as the game's home is a file system that ignores letter case.
fn names_beside(path: &Path) -> HashSet<String> {
    let entries = path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect()
}
