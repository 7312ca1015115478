//! Reads files, from the disk or from something that stands in for it.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::HashMap;

use crate::format::{Bytes, Surroundings, Text};
use crate::text::limits;

pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Bytes>;

    /// Whether these files come from an old revision, whose faults are not worth reporting.
    fn is_history(&self) -> bool {
        false
    }
}

pub fn cannot_read(shown: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {}", super::paths::shown(shown), describe(error))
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
    let cause = text.split(" (os error").next().unwrap_or_default().trim_end_matches('.');
    cause.chars().take(1).flat_map(char::to_lowercase).chain(cause.chars().skip(1)).collect()
}

/// Gives the core, which knows no disk, a way to read other files.
pub struct Around<'a>(pub &'a dyn Files);

impl Surroundings for Around<'_> {
    fn read(&self, path: &Path) -> Result<Option<Bytes>, String> {
        match self.0.read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| describe(&error)),
        }
    }

    fn has(&self, path: &Path) -> bool {
        let is_there = |path: &Path| path.symlink_metadata().is_ok();
        is_there(path) || with_other_case(path).is_some_and(|path| is_there(&path))
    }
}

/// The names in a folder, keyed by their lowercase form.
#[derive(Default)]
struct Listing {
    folder: PathBuf,
    stamp: Stamp,
    names: HashMap<String, OsString>,
}

/// The file whose name differs from that of `path` only in letter case.
fn with_other_case(path: &Path) -> Option<PathBuf> {
    thread_local! {
        /// The levels of a folder come one after another, so each would otherwise list it again.
        static LAST: RefCell<Listing> = RefCell::default();
    }
    let small = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let folder = path.parent()?;
    LAST.with_borrow_mut(|last| {
        let stamp = stamp(folder);
        if last.folder != folder || last.stamp != stamp {
            let names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
            let names = names.map(|name| (small(&name), name)).collect();
            *last = Listing { folder: folder.to_owned(), stamp, names };
        }
        last.names.get(&small(path.file_name()?)).map(|name| folder.join(name))
    })
}
