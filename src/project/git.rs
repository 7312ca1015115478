//! Reads files as they were at a git revision.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::{Disk, Files, describe, paths, read_limited};
use crate::format::Bytes;
use crate::text::escape;

pub struct Revision {
    /// Each file's object id, by its absolute path.
    blobs: BTreeMap<PathBuf, String>,
    /// The old path of each file that has been renamed since, by its new one.
    renamed: BTreeMap<PathBuf, PathBuf>,
    /// The root, and the roots of the repositories inside it.
    root: PathBuf,
    submodules: Vec<PathBuf>,
    reader: Mutex<Child>,
}

impl Revision {
    pub fn open(folder: &Path, revision: &str) -> Result<Self, String> {
        let way_up = git(folder, &["rev-parse", "--show-cdup"])?;
        let root = paths::absolute(folder, String::from_utf8_lossy(&way_up).trim_end().as_ref());
        let tree = git(
            &root,
            &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{tree}}")],
        )
        .map_err(|_| format!("git knows no revision `{}`", escape::plain(revision)))?;
        let tree = String::from_utf8_lossy(&tree).trim_end().to_owned();

        let listing = git(&root, &["ls-tree", "-r", "-z", &tree])?;
        let mut submodules = Vec::new();
        let blobs = listing.split(|&byte| byte == 0).filter_map(|entry| {
            let (details, name) = entry.split_at(entry.iter().position(|&byte| byte == b'\t')?);
            submodules.extend(details.starts_with(b"160").then(|| root.join(path_from(&name[1..]))));
            // Modes that start with 100 are regular files, not symlinks or submodules.
            let id = std::str::from_utf8(details)
                .ok()
                .filter(|details| details.starts_with("100"))?
                .rsplit(' ')
                .next()?;
            Some((root.join(path_from(&name[1..])), id.to_owned()))
        });
        let blobs = blobs.collect();
        let renames =
            git(&root, &["diff", "-z", "--name-status", "--find-renames", "--diff-filter=R", &tree, "--"])?;
        let fields: Vec<PathBuf> =
            renames.split(|&byte| byte == 0).map(|name| root.join(path_from(name))).collect();
        let renamed = fields.chunks_exact(3).map(|rename| (rename[2].clone(), rename[1].clone())).collect();

        let reader =
            command(&root, &["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Ok(Self { blobs, renamed, root, submodules, reader: Mutex::new(reader.map_err(cannot_run)?) })
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.blobs.keys()
    }

    /// The path that a file of today had then. None for one that this repository does not keep.
    pub fn old_path(&self, path: &Path) -> Option<PathBuf> {
        let real = if self.has(path) { path.to_owned() } else { path.canonicalize().ok()? };
        let is_kept =
            real.starts_with(&self.root) && !self.submodules.iter().any(|inner| real.starts_with(inner));
        is_kept.then(|| self.renamed.get(&real).cloned().unwrap_or(real))
    }

    pub fn has(&self, path: &Path) -> bool {
        self.blobs.contains_key(path)
    }
}

/// A file that the revision lacks, such as a config that is not committed, comes from the disk.
impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let Some(id) = self.blobs.get(path) else { return Disk.read(path) };
        let mut child = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let Child { stdin: Some(input), stdout: Some(output), .. } = &mut *child else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        writeln!(input, "{id}")?;
        let (mut output, mut header) = (BufReader::new(output), String::new());
        output.read_line(&mut header)?;
        let length = header.trim_end().rsplit(' ').next().and_then(|length| length.parse().ok());
        let length: u64 = length.ok_or_else(|| io::Error::other("git does not have its content"))?;
        let mut content = output.take(length + 1);
        let bytes = read_limited((&mut content).take(length), length)?;
        io::copy(&mut content, &mut io::sink())?;
        Ok(bytes)
    }

    fn is_history(&self) -> bool {
        true
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner).wait();
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments);
    command
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output = command(folder, arguments).output().map_err(cannot_run)?;
    let complaint = || {
        format!(
            "git says: {}",
            escape::plain(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default())
        )
    };
    if output.status.success() { Ok(output.stdout) } else { Err(complaint()) }
}

fn cannot_run(error: io::Error) -> String {
    format!("cannot run git: {}", describe(&error))
}

fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
