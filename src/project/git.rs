//! Reads files as they were at a git revision, and as a sparse checkout would have them today.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::files::{Disk, Files, describe, read_limited};
use super::paths;
use crate::format::Bytes;
use crate::text::escape;

/// Paths are absolute.
pub struct Revision {
    repository: Repository,
    tree: String,
    /// The regular files of the revision.
    files: BTreeSet<PathBuf>,
    /// Those of them that `git diff` lists.
    changed: BTreeSet<PathBuf>,
    /// Files that are new or changed, and that a sparse checkout keeps off the disk.
    off_disk: BTreeSet<PathBuf>,
    /// The old path of each file that has been renamed since, by its new one.
    renamed: BTreeMap<PathBuf, PathBuf>,
    submodules: Vec<PathBuf>,
}

impl Revision {
    /// `main...` is the commit where this branch left `main`.
    pub fn open(folder: &Path, name: &str) -> Result<Self, String> {
        let repository = Repository::around(folder)?;
        let tree = repository.tree_of(name)?;
        let at = |name: &[u8]| repository.root.join(path_from(name));

        let (mut files, mut submodules) = (BTreeSet::new(), Vec::new());
        for entry in repository.run(&["ls-tree", "-r", "-z", &tree])?.split(|&byte| byte == 0) {
            let Some(tab) = entry.iter().position(|&byte| byte == b'\t') else { continue };
            // An entry starts with its mode. The third kind is a symlink.
            files.extend(entry.starts_with(b"100").then(|| at(&entry[tab + 1..])));
            submodules.extend(entry.starts_with(b"160").then(|| at(&entry[tab + 1..])));
        }

        let (mut changed, mut off_disk, mut renamed) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
        let listing = repository.run(&["diff", "-z", "--name-status", "--find-renames", &tree, "--"])?;
        let mut fields = listing.split(|&byte| byte == 0);
        while let (Some(status), Some(old)) = (fields.next(), fields.next().map(at)) {
            let is_rename = status.starts_with(b"R");
            let new = if is_rename { at(fields.next().unwrap_or_default()) } else { old.clone() };
            renamed.extend(is_rename.then(|| (new.clone(), old.clone())));
            off_disk.extend((status != b"D" && new.symlink_metadata().is_err()).then_some(new));
            changed.insert(old);
        }
        Ok(Self { repository, tree, files, changed, off_disk, renamed, submodules })
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.off_disk)
    }

    /// The files that have been deleted or renamed since.
    pub fn gone(&self) -> impl Iterator<Item = &PathBuf> {
        self.changed.iter().filter(|path| self.has(path) && !self.off_disk.contains(*path) && !path.exists())
    }

    pub fn is_sparse(&self) -> bool {
        self.repository
            .run(&["config", "--bool", "core.sparseCheckout"])
            .is_ok_and(|value| value.starts_with(b"true"))
    }

    pub fn off_disk(&self) -> impl Iterator<Item = &PathBuf> {
        self.off_disk.iter()
    }

    /// The path that a file of today had then. None for one that this repository does not keep.
    pub fn old_path(&self, path: &Path) -> Option<PathBuf> {
        let root = &self.repository.root;
        let real = match self.has(path) || self.off_disk.contains(path) {
            true => path.to_owned(),
            false => {
                root.join(dunce::canonicalize(path).ok()?.strip_prefix(dunce::canonicalize(root).ok()?).ok()?)
            }
        };
        let is_kept = !self.submodules.iter().any(|inner| real.starts_with(inner));
        is_kept.then(|| self.renamed.get(&real).cloned().unwrap_or(real))
    }

    /// Whether a file of then has another path today.
    pub fn has_moved(&self, old_path: &Path) -> bool {
        self.changed.contains(old_path) && self.renamed.values().any(|old| old == old_path)
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.contains(path)
    }
}

/// A file that the revision lacks, such as a config that is not committed, comes from the disk.
/// So does one that has not changed, which no filter then needs to turn back.
impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        if self.has(path) && (self.changed.contains(path) || !path.exists()) {
            return self.repository.read(&self.tree, path);
        }
        Disk.read(path)
    }

    fn is_history(&self) -> bool {
        true
    }
}

/// The disk, with what a sparse checkout leaves out.
pub struct Today(pub Arc<Revision>);

impl Files for Today {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let Self(revision) = self;
        let is_left_out = revision.has(path) && !revision.changed.contains(path) && !path.exists();
        if is_left_out || revision.off_disk.contains(path) {
            return revision.repository.read(":0", path);
        }
        Disk.read(path)
    }
}

struct Repository {
    root: PathBuf,
    git_dir: PathBuf,
}

impl Repository {
    /// A hook sets `GIT_DIR` alone, which makes git take any folder that the hook enters for the root.
    fn around(folder: &Path) -> Result<Self, String> {
        let find = |forgotten: &[&str]| {
            let ask = |question| {
                let mut command = Command::new("git");
                forgotten.iter().for_each(|variable| _ = command.env_remove(variable));
                let answer = output_of(command.current_dir(folder).args(["rev-parse", question]))?;
                Ok::<_, String>(paths::absolute(
                    folder,
                    &path_from(answer.strip_suffix(b"\n").unwrap_or(&answer)),
                ))
            };
            Ok(Self { git_dir: ask("--absolute-git-dir")?, root: ask("--show-cdup")? })
        };
        let told: Result<Self, String> = find(&[]);
        if std::env::var_os("GIT_DIR").is_none() || std::env::var_os("GIT_WORK_TREE").is_some() {
            return told;
        }
        match find(&["GIT_DIR"]) {
            Ok(found) if told.as_ref().ok().is_none_or(|told| told.git_dir == found.git_dir) => Ok(found),
            _ => told,
        }
    }

    fn tree_of(&self, name: &str) -> Result<String, String> {
        let line = |output: Vec<u8>| String::from_utf8_lossy(&output).trim_end().to_owned();
        let id = |name: &str, kind: &str| {
            self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{{kind}}}")])
                .map(line)
                .map_err(|_| format!("git knows no revision `{}`", escape::plain(name)))
        };
        let Some(branch) = name.strip_suffix("...").or(name.strip_suffix("...HEAD")) else {
            return id(name, "tree");
        };
        let base = self.run(&["merge-base", &id(branch, "commit")?, "HEAD"]).map_err(|_| {
            let branch = escape::plain(branch);
            format!("`{branch}` and HEAD have no commit in common here; a shallow clone needs `git fetch --unshallow`")
        })?;
        id(&line(base), "tree")
    }

    /// A file of a tree or of the index, as a checkout would write it.
    fn read(&self, source: &str, path: &Path) -> io::Result<Bytes> {
        let mut name = OsString::from(source);
        for (index, part) in paths::relative(&self.root, path).iter().enumerate() {
            name.extend([if index == 0 { ":" } else { "/" }.as_ref(), part]);
        }
        let mut command = self.command(&["cat-file", "--filters"]);
        let mut git = command.arg(name).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let bytes = git.stdout.take().map(|output| read_limited(output, 0));
        match (git.wait()?.success(), bytes) {
            (true, Some(bytes)) | (_, Some(bytes @ Ok(Bytes::TooLarge(_)))) => bytes,
            _ => Err(io::Error::other("git cannot give its content")),
        }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).env("GIT_DIR", &self.git_dir).env("GIT_WORK_TREE", &self.root);
        command.args(arguments).stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, String> {
        output_of(&mut self.command(arguments))
    }
}

fn output_of(git: &mut Command) -> Result<Vec<u8>, String> {
    let output = git.output().map_err(|error| format!("cannot run git: {}", describe(&error)))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(format!("git says: {}", escape::plain(complaint.lines().next().unwrap_or_default())))
}

fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
