//! Writes files so that a reader, or a crash, finds the old content or the new and nothing between.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::{Builder, NamedTempFile, TempPath};

const LOCK_WAIT: Duration = Duration::from_secs(10);
const RENAME_WAIT: Duration = Duration::from_secs(1);

/// Replaces a file, unless it no longer holds `expected`, and says whether it did.
/// A symlink stays, and its target is replaced.
pub fn replace(path: &Path, expected: &[u8], content: &[u8]) -> io::Result<bool> {
    let target = fs::canonicalize(path)?;
    let draft = successor(&target, content)?;
    let _lock = lock(folder_of(&target))?;
    if fs::read(&target)? != expected {
        return Ok(false);
    }
    rename(&draft, &target)?;
    Ok(true)
}

/// Writes a file and the folders above it, unless it exists, and says whether it did.
pub fn create(path: &Path, content: &[u8]) -> io::Result<bool> {
    fs::create_dir_all(folder_of(path))?;
    match filled(empty_file_beside(path)?, content)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        written => written.map(|_| true).map_err(|failure| failure.error),
    }
}

/// Writes all of these files or none. An error comes with the file that caused it.
pub fn write_together(files: &[(PathBuf, Vec<u8>)], may_replace: bool) -> Result<(), (&Path, io::Error)> {
    let mut staged = Vec::new();
    for (path, content) in files {
        staged.push(Staged::new(path, content, may_replace).map_err(|error| (path.as_path(), error))?);
    }
    let mut written: Vec<(PathBuf, Option<TempPath>)> = Vec::new();
    for (Staged { target, new, old }, (path, _)) in staged.into_iter().zip(files) {
        let result = match old {
            Some(_) => rename(&new, &target),
            None => new.persist_noclobber(&target).map_err(|failure| failure.error),
        };
        if let Err(error) = result {
            for (target, old) in written {
                let _ = old.map_or_else(|| fs::remove_file(&target), |old| rename(&old, &target));
            }
            return Err((path, error));
        }
        written.push((target, old));
    }
    Ok(())
}

/// A file that only needs renaming, with a copy of the one that it replaces.
struct Staged {
    target: PathBuf,
    new: TempPath,
    old: Option<TempPath>,
}

impl Staged {
    fn new(path: &Path, content: &[u8], may_replace: bool) -> io::Result<Self> {
        if !(may_replace && path.exists()) {
            fs::create_dir_all(folder_of(path))?;
            let new = filled(empty_file_beside(path)?, content)?.into_temp_path();
            return Ok(Self { target: path.to_owned(), new, old: None });
        }
        let target = fs::canonicalize(path)?;
        let new = successor(&target, content)?;
        Ok(Self { old: Some(successor(&target, &fs::read(&target)?)?), new, target })
    }
}

/// A temporary file that can take the place of `target`.
fn successor(target: &Path, content: &[u8]) -> io::Result<TempPath> {
    let metadata = fs::metadata(target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let draft = empty_file_beside(target)?;
    #[cfg(unix)]
    super::ownership::copy(&File::open(target)?, draft.as_file())?;
    Ok(filled(draft, content)?.into_temp_path())
}

fn rename(draft: &Path, target: &Path) -> io::Result<()> {
    let busy = "another program has it open; close it there and try again";
    retry(RENAME_WAIT, is_open_elsewhere, busy, || fs::rename(draft, target))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn empty_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // `create_new` gives the usual permissions, where a temporary file would be private.
    Builder::new().prefix(".babalint-").suffix(".tmp").make_in(folder_of(path), |path| File::create_new(path))
}

fn filled(mut file: NamedTempFile, content: &[u8]) -> io::Result<NamedTempFile> {
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

const LOCKED: &str = "another program keeps its folder locked";

/// Keeps other runs from replacing files in a folder. A lock on the file would go with the rename.
#[cfg(not(windows))]
fn lock(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    let attempt = || match handle.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        // Some network file systems have no locks, and the comparison must do there.
        _ => Ok(()),
    };
    retry(LOCK_WAIT, |_| true, LOCKED, attempt)?;
    Ok(handle)
}

/// Windows cannot lock a folder, so this is a file that nobody shares, and that goes when it is closed.
#[cfg(windows)]
fn lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    retry(LOCK_WAIT, is_open_elsewhere, LOCKED, || options.open(folder.join(".babalint-lock.tmp")))
}

/// Windows answers "access denied", or a violation of sharing or of a lock.
fn is_open_elsewhere(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Tries again for up to `wait`, as long as `passes` says that the error is temporary.
fn retry<T>(
    wait: Duration,
    passes: fn(&io::Error) -> bool,
    complaint: &str,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if passes(&error) && start.elapsed() < wait => {
                std::thread::sleep(Duration::from_millis(1))
            }
            Err(error) if passes(&error) => return Err(io::Error::other(complaint)),
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_in_the_meantime_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        fs::write(&path, "theirs").unwrap();
        assert!(!replace(&path, b"as read", b"fixed").unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the draft is cleaned up");
    }

    #[test]
    fn a_failed_rename_takes_back_the_files_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        fs::write(&old, "theirs").unwrap();
        // The last file finds its name taken by the one before it.
        let files = [&old, &new, &new].map(|path| (path.clone(), b"ours".to_vec()));
        assert_eq!(write_together(&files, true).unwrap_err().1.kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&old).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_busy_file_is_tried_again_and_then_explained() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        let busy = || Err::<(), _>(ErrorKind::ResourceBusy.into());
        let mut answers = [busy(), busy(), Ok(())].into_iter();
        retry(Duration::MAX, is_busy, "in use", || answers.next().unwrap()).unwrap();
        assert_eq!(retry(Duration::ZERO, is_busy, "in use", busy).unwrap_err().to_string(), "in use");
    }
}
