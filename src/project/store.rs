//! Writes files so that a reader, or a crash, finds the old content or the new and nothing between.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// Replaces a file that still holds `expected`. A symlink stays, and its target is replaced.
pub fn replace(path: &Path, expected: &[u8], content: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let draft = draft_beside(&target, content)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else keeps what they may, the group.
        let _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(draft.as_file(), None, Some(metadata.gid())));
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    if fs::read(&target)? != expected {
        return Err(io::Error::other("it changed in the meantime"));
    }
    draft.persist(&target).map(drop).map_err(|error| error.error)
}

/// Writes a file that does not exist yet, and the folders above it.
pub fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    draft_beside(path, content)?.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

fn draft_beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = Builder::new()
        .prefix(".babalint-")
        .suffix(".tmp")
        .make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_in_the_meantime_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        fs::write(&path, "theirs").unwrap();
        let error = replace(&path, b"as read", b"fixed").unwrap_err();
        assert_eq!(error.to_string(), "it changed in the meantime");
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the draft is cleaned up");
    }
}
