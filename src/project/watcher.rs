//! Asks the operating system to report changes in a set of folders.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use foldhash::HashSet;
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecursiveMode};

use super::Signal;

/// The part of a watcher that can fail.
pub trait Watch: Send {
    fn watch(&mut self, folder: &Path) -> notify::Result<()>;
    fn unwatch(&mut self, folder: &Path);
}

impl Watch for notify::RecommendedWatcher {
    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        // One folder at a time, so that ignored folders cost no watches.
        notify::Watcher::watch(self, folder, RecursiveMode::NonRecursive)
    }

    fn unwatch(&mut self, folder: &Path) {
        // A folder that is gone has lost its watch already.
        let _ = notify::Watcher::unwatch(self, folder);
    }
}

pub struct Watcher {
    system: notify::Result<Box<dyn Watch>>,
    watched: HashSet<PathBuf>,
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
        Self { system, watched: HashSet::default() }
    }

    /// Forgets a folder that may have been replaced, so that it is watched anew.
    pub fn forget(&mut self, folder: &Path) {
        if let (true, Ok(system)) = (self.watched.remove(folder), &mut self.system) {
            system.unwatch(folder);
        }
    }

    /// Watches these folders and no others. Returns whether any is new, or why one cannot be watched.
    pub fn cover(&mut self, folders: &HashSet<PathBuf>) -> Result<bool, String> {
        let system = self.system.as_mut().map_err(|error| cause(error))?;
        self.watched
            .extract_if(|folder| !folders.contains(folder))
            .for_each(|folder| system.unwatch(&folder));
        let before = self.watched.len();
        for folder in folders {
            if !self.watched.contains(folder) {
                match system.watch(folder) {
                    Ok(()) => drop(self.watched.insert(folder.clone())),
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
        notify::ErrorKind::Io(error) => super::describe(error),
        _ => error.to_string(),
    }
}
