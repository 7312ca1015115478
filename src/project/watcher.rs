//! Asks the operating system to report changes in a set of folders.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecursiveMode};

use super::files::describe;
use super::signal::Signal;

/// The part of a watcher that can fail.
pub trait Watch: Send {
    /// Whether a watch covers all that is below its folder.
    fn is_recursive(&self) -> bool;
    fn watch(&mut self, folder: &Path) -> notify::Result<()>;
    fn unwatch(&mut self, folder: &Path);
}

impl Watch for notify::RecommendedWatcher {
    /// macOS and Windows watch a whole tree with one handle. Linux needs one for each folder, ignored or not.
    fn is_recursive(&self) -> bool {
        cfg!(any(target_os = "macos", windows))
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        let mode = if self.is_recursive() { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        notify::Watcher::watch(self, folder, mode)
    }

    fn unwatch(&mut self, folder: &Path) {
        // A folder that is gone has lost its watch already.
        let _ = notify::Watcher::unwatch(self, folder);
    }
}

/// Tells a folder from a new one at the same path, which the old watch does not cover.
pub type Identity = Option<(u64, Option<SystemTime>)>;

pub fn identity(folder: &Path) -> Identity {
    let metadata = folder.metadata().ok().filter(|metadata| metadata.is_dir())?;
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let inode = 0;
    Some((inode, metadata.created().ok()))
}

pub struct Watcher {
    system: notify::Result<Box<dyn Watch>>,
    watched: HashMap<PathBuf, Identity>,
}

impl Watcher {
    pub fn new(signals: Sender<Signal>) -> Self {
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let signal = match event {
                Ok(event) if is_read(event.kind) => return,
                Ok(event) if !event.need_rescan() => Signal::Changed(event.paths),
                _ => Signal::Rescan,
            };
            let _ = signals.send(signal);
        });
        Self::with(system.map(|system| Box::new(system) as _))
    }

    pub fn with(system: notify::Result<Box<dyn Watch>>) -> Self {
        Self { system, watched: HashMap::default() }
    }

    /// Forgets the folders at and below these paths, which may have been replaced, so that they are watched anew.
    pub fn forget(&mut self, paths: &HashSet<&Path>) {
        let Ok(system) = &mut self.system else { return };
        let is_below =
            |folder: &Path| !paths.is_empty() && folder.ancestors().any(|above| paths.contains(above));
        self.watched.extract_if(|folder, _| is_below(folder)).for_each(|(folder, _)| system.unwatch(&folder));
    }

    /// Watches these folders and no others. Returns whether any is new, or why one cannot be watched.
    pub fn cover(&mut self, folders: &HashSet<PathBuf>) -> Result<bool, String> {
        let system = self.system.as_mut().map_err(|error| cause(error))?;
        let is_recursive = system.is_recursive();
        let is_covered = |folder: &Path| {
            is_recursive
                && folder.parent().is_some_and(|above| folders.contains(above))
                && !folder.is_symlink()
        };
        let wanted: HashMap<&PathBuf, Identity> = folders
            .iter()
            .filter(|folder| !is_covered(folder))
            .map(|folder| (folder, identity(folder)))
            .collect();
        self.watched
            .extract_if(|folder, then| wanted.get(folder) != Some(then))
            .for_each(|(folder, _)| system.unwatch(&folder));
        let before = self.watched.len();
        for (folder, identity) in wanted {
            if !self.watched.contains_key(folder) {
                match system.watch(folder) {
                    Ok(()) => drop(self.watched.insert(folder.clone(), identity)),
                    Err(_) if std::fs::read_dir(folder).is_err() => {}
                    Err(error) => return Err(cause(&error)),
                }
            }
        }
        Ok(self.watched.len() > before)
    }
}

fn is_read(kind: EventKind) -> bool {
    matches!(kind, EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write))
}

fn cause(error: &notify::Error) -> String {
    match &error.kind {
        notify::ErrorKind::MaxFilesWatch => "the system has run out of file watches".into(),
        notify::ErrorKind::Io(error) => describe(error),
        _ => error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Recursive(Sender<PathBuf>);

    impl Watch for Recursive {
        fn is_recursive(&self) -> bool {
            true
        }

        fn watch(&mut self, folder: &Path) -> notify::Result<()> {
            self.0.send(folder.to_owned()).unwrap();
            Ok(())
        }

        fn unwatch(&mut self, _: &Path) {}
    }

    #[test]
    fn a_recursive_system_gets_one_watch_for_each_tree() {
        let (sender, watched) = std::sync::mpsc::channel();
        let folders = ["/a", "/a/b", "/a/b/c", "/d"].into_iter().map(PathBuf::from).collect();
        assert_eq!(Watcher::with(Ok(Box::new(Recursive(sender)))).cover(&folders), Ok(true));
        assert_eq!(
            watched.iter().collect::<HashSet<_>>(),
            ["/a", "/d"].into_iter().map(PathBuf::from).collect()
        );
    }
}
