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
    pub files: BTreeSet<PathBuf>,
    /// Those of them that `git diff` lists.
    changed: BTreeSet<PathBuf>,
    /// Files that are new or changed, and that a sparse checkout keeps off the disk.
    pub off_disk: BTreeSet<PathBuf>,
    /// The old path of each file that has been renamed since, by its new one.
    renamed: BTreeMap<PathBuf, PathBuf>,
    submodules: Vec<PathBuf>,
}

impl Revision {
    /// The old side of `--rev`, and the new side if `range` names one, as `A..B` and `A...B` do.
    /// Otherwise the new side is the working tree.
    pub fn open(folder: &Path, range: &str) -> Result<(Self, Option<Self>), String> {
        let repository = Repository::around(folder)?;
        let (old, new) = repository.trees_of(range)?;
        let new = new.map(|tree| Self::of_tree(repository.clone(), tree)).transpose()?;
        Ok((Self::of_tree(repository, old)?, new))
    }

    fn of_tree(repository: Repository, tree: String) -> Result<Self, String> {
        let at = |name: &[u8]| repository.root.join(path_from(name));

        let (mut files, mut submodules) = (BTreeSet::new(), Vec::new());
        for entry in repository.run(&["ls-tree", "-r", "-z", &tree])?.split(|&byte| byte == 0) {
            let Some(tab) = entry.iter().position(|&byte| byte == b'\t') else { continue };
            // An entry starts with its mode. The third kind is a symlink.
            files.extend(entry.starts_with(b"100").then(|| at(&entry[tab + 1..])));
            submodules.extend(entry.starts_with(b"160").then(|| at(&entry[tab + 1..])));
        }

        let (mut changed, mut off_disk, mut renamed) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
        for FileChange { old, new } in repository.changes(&[&tree])? {
            if let Some(new) = new {
                renamed.extend((new != old).then(|| (new.clone(), old.clone())));
                off_disk.extend(new.symlink_metadata().is_err().then_some(new));
            }
            changed.insert(old);
        }
        Ok(Self { repository, tree, files, changed, off_disk, renamed, submodules })
    }

    /// The old path of each file that has another in `newer`, by its new one.
    pub fn renames_to(&self, newer: &Self) -> Result<BTreeMap<PathBuf, PathBuf>, String> {
        let changes = self.repository.changes(&[&self.tree, &newer.tree])?.into_iter();
        Ok(changes
            .filter_map(|FileChange { old, new }| Some((new.filter(|new| *new != old)?, old)))
            .collect())
    }

    /// The submodules that differ in `newer`, or else in the working tree.
    pub fn changed_submodules(&self, newer: Option<&Self>) -> Result<Vec<PathBuf>, String> {
        let is_submodule = |path: &PathBuf| self.submodules.contains(path);
        Ok(match newer {
            Some(newer) => {
                let changes = self.repository.changes(&[&self.tree, &newer.tree])?.into_iter();
                changes.map(|change| change.old).filter(is_submodule).collect()
            }
            None => self.changed.iter().filter(|path| is_submodule(path)).cloned().collect(),
        })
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

    /// The path that a current file had in this revision. None outside the repository, or in a submodule.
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

    /// Whether a file of this revision has been renamed since.
    pub fn has_moved(&self, old_path: &Path) -> bool {
        self.changed.contains(old_path) && self.renamed.values().any(|old| old == old_path)
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.contains(path)
    }
}

/// A file that the revision lacks, such as a config that is not committed, comes from the disk.
/// So does an unchanged file, which saves running git and its filters.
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
pub struct WorkingTree(pub Arc<Revision>);

impl Files for WorkingTree {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let Self(revision) = self;
        let is_left_out = revision.has(path) && !revision.changed.contains(path) && !path.exists();
        if is_left_out || revision.off_disk.contains(path) {
            return revision.repository.read(":0", path);
        }
        Disk.read(path)
    }
}

/// One end of a range of revisions.
pub struct RangeEnd {
    pub own: Arc<Revision>,
    pub other: Arc<Revision>,
}

/// A file that only the other end has is missing here, whatever the disk holds.
impl Files for RangeEnd {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let is_missing = !self.own.has(path) && self.other.has(path);
        if is_missing { Err(io::ErrorKind::NotFound.into()) } else { self.own.read(path) }
    }

    fn is_history(&self) -> bool {
        true
    }
}

/// The files that git tracks although a `.gitignore` matches them, in the repository around `folder`.
/// Empty outside a repository, or without git.
pub fn tracked_but_ignored(folder: &Path) -> BTreeSet<PathBuf> {
    let Some(root) = paths::repository_root(folder) else { return BTreeSet::new() };
    let mut git = Command::new("git");
    // A hook's variables may belong to another repository. Merely opening a folder in an editor must run
    // no program that its git config names.
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    git.env("GIT_NO_LAZY_FETCH", "1").args(["-c", "core.fsmonitor="]).current_dir(root);
    git.args(["ls-files", "-z", "--cached", "--ignored", "--exclude-per-directory=.gitignore"]);
    let listing = output_of(&mut git).unwrap_or_default();
    let names = listing.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    names.map(|name| root.join(path_from(name))).collect()
}

/// A line of `git diff --name-status`.
struct FileChange {
    old: PathBuf,
    /// None for a file that was deleted.
    new: Option<PathBuf>,
}

#[derive(Clone)]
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

    /// The trees at the two ends of a range. A single revision, or a range with no end, has only the first.
    fn trees_of(&self, range: &str) -> Result<(String, Option<String>), String> {
        let single = || Ok((self.resolve(range, "tree")?, None));
        let Some((start, rest)) = range.split_once("..") else { return single() };
        let ends = || {
            let (start, end) =
                (if start.is_empty() { "HEAD" } else { start }, rest.strip_prefix('.').unwrap_or(rest));
            let new = (!end.is_empty()).then(|| self.resolve(end, "tree")).transpose()?;
            let old = match rest.starts_with('.') {
                true => self.merge_base(start, if end.is_empty() { "HEAD" } else { end })?,
                false => start.to_owned(),
            };
            Ok((self.resolve(&old, "tree")?, new))
        };
        // The dots may be part of a search, as in `:/wait..what`.
        ends().or_else(|error: String| single().map_err(|_: String| error))
    }

    fn merge_base(&self, a: &str, b: &str) -> Result<String, String> {
        let base = self.run(&["merge-base", &self.resolve(a, "commit")?, &self.resolve(b, "commit")?]);
        base.map(first_line).map_err(|_| {
            let [a, b] = [a, b].map(escape::plain);
            format!(
                "`{a}` and `{b}` have no commit in common here; a shallow clone needs `git fetch --unshallow`"
            )
        })
    }

    /// The id of the commit or the tree that a name stands for.
    fn resolve(&self, name: &str, kind: &str) -> Result<String, String> {
        let id = |name: &str| {
            let id = self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
            id.ok().map(first_line).filter(|id| !id.starts_with('^'))
        };
        // `:/text` would take a suffix for part of its text.
        let plain = if name.starts_with(":/") { id(name) } else { Some(name.to_owned()) };
        plain.and_then(|plain| id(&format!("{plain}^{{{kind}}}"))).ok_or_else(|| {
            format!(
                "git knows no revision `{}`; --rev takes one commit, A..B, A...B or A...",
                escape::plain(name)
            )
        })
    }

    /// What differs between two trees, or between one and the working tree.
    fn changes(&self, trees: &[&str]) -> Result<Vec<FileChange>, String> {
        let listing =
            self.run(&[&["diff", "-z", "--name-status", "--find-renames"], trees, &["--"]].concat())?;
        let at = |name: &[u8]| self.root.join(path_from(name));
        let (mut fields, mut changes) = (listing.split(|&byte| byte == 0), Vec::new());
        while let (Some(status), Some(old)) = (fields.next(), fields.next().map(at)) {
            let new = match status {
                [b'R', ..] => fields.next().map(at),
                b"D" => None,
                _ => Some(old.clone()),
            };
            changes.push(FileChange { old, new });
        }
        Ok(changes)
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

fn first_line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).lines().next().unwrap_or_default().to_owned()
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
