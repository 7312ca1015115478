//! Follows the level files under some roots, for `check --watch` and for the server.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::files::{Stamp, stamp};
use super::ignores::IGNORE_FILES;
use super::signal::Signal;
use super::watcher::{Identity, Watcher, identity};
use super::{Candidate, Resolver, discover, may_be_level, paths};
use crate::format;

/// How often the few files that no watch covers are looked at, such as a config above the root.
const POLL: Duration = Duration::from_millis(500);
/// A save is several events in a row. They are gathered until a pause, but not for ever.
const PAUSE: Duration = Duration::from_millis(15);
const LONGEST_GATHERING: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Update {
    pub changed: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    /// Files that were to be checked again, and are not among those followed.
    pub untracked: Vec<PathBuf>,
    /// A config or a word list has changed, so the resolver is out of date.
    pub settings_changed: bool,
    /// Trouble that has not been reported before.
    pub warnings: Vec<String>,
}

pub struct Tracker {
    roots: Vec<PathBuf>,
    signals: Receiver<Signal>,
    sender: Sender<Signal>,
    watcher: Option<Watcher>,
    always_polls: bool,
    /// True if polling was asked for, a watch has failed, or a root folder is gone.
    is_polling: bool,
    /// The roots and the ignore files above them, whose changes no watch reports.
    surroundings: Vec<(Identity, Stamp)>,
    files: BTreeMap<PathBuf, [Stamp; 2]>,
    folders: HashSet<PathBuf>,
    /// A watch on a folder does not see a change behind these.
    symlinks: Vec<PathBuf>,
    trouble: HashSet<String>,
}

impl Tracker {
    /// `sender` must feed `signals`. The tracker does nothing until it is sent its roots.
    pub fn new(sender: Sender<Signal>, signals: Receiver<Signal>) -> Self {
        Self {
            roots: Vec::new(),
            signals,
            sender,
            watcher: None,
            always_polls: false,
            is_polling: false,
            surroundings: Vec::new(),
            files: BTreeMap::new(),
            folders: HashSet::default(),
            symlinks: Vec::new(),
            trouble: HashSet::default(),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter()
    }

    /// Whether it polls without having been asked to.
    pub fn is_polling(&self) -> bool {
        self.is_polling && !self.always_polls
    }

    fn tracks(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// Waits a short while for something to happen, and says what has. That may be nothing.
    pub fn poll(&mut self, resolver: impl Fn() -> Arc<Resolver>) -> Update {
        let mut update = Update::default();
        let (mut touched, mut rescan) = self.gather(&mut update.untracked);
        let resolver = resolver();
        let has_changed = |path: &&PathBuf| self.files.get(*path).is_some_and(|known| *known != stamps(path));
        touched.extend(self.symlinks.iter().filter(has_changed).cloned());
        let is_unwatched = |path: &Path| path.parent().is_none_or(|folder| !self.folders.contains(folder));
        // An event is believed even where the clock is too coarse to show the change.
        update.settings_changed = touched.iter().any(|path| resolver.depends_on(path))
            || resolver.is_stale(|path| rescan || self.is_polling || is_unwatched(path));
        touched = touched
            .into_iter()
            .map(|path| format::level_file(&path, |level| self.tracks(level) || level.exists()))
            .collect();
        if let Some(watcher) = &mut self.watcher {
            watcher.forget(
                &touched.iter().filter(|path| self.folders.contains(*path)).map(PathBuf::as_path).collect(),
            );
        }
        rescan |= self.is_polling
            || self.surroundings != surroundings(&self.roots)
            || touched.iter().any(|path| self.changes_the_set(path, &resolver));
        if update.settings_changed {
            // The walk depends on the settings, so it waits for the caller to renew them.
            let _ = self.sender.send(Signal::Rescan);
        } else if rescan {
            self.rescan(&resolver, &mut update);
        }
        for path in touched {
            if let Some(known) = self.files.get_mut(&path) {
                *known = stamps(&path);
                update.changed.push(path);
            }
        }
        update.changed.extend(update.untracked.extract_if(.., |path| self.tracks(path)));
        update.changed.sort();
        update.changed.dedup();
        update
    }

    fn gather(&mut self, to_recheck: &mut Vec<PathBuf>) -> (HashSet<PathBuf>, bool) {
        let (mut touched, mut rescan) = (HashSet::default(), false);
        let mut first = None;
        while first.is_none_or(|first: Instant| first.elapsed() < LONGEST_GATHERING) {
            match self.signals.recv_timeout(if first.is_some() { PAUSE } else { POLL }) {
                Ok(Signal::Changed(paths)) => touched.extend(paths),
                Ok(Signal::Recheck(path)) => to_recheck.push(path),
                Ok(Signal::Rescan) => rescan = true,
                Ok(Signal::Roots(roots)) => (self.roots, rescan) = (roots, true),
                Ok(Signal::Watch) => (self.watcher, rescan) = (Some(Watcher::new(self.sender.clone())), true),
                Ok(Signal::Poll) => (self.watcher, self.always_polls, rescan) = (None, true, true),
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
            }
            first.get_or_insert_with(Instant::now);
        }
        (touched, rescan)
    }

    /// Whether an event can mean that a level has come or gone.
    fn changes_the_set(&self, path: &Path, resolver: &Resolver) -> bool {
        if self.tracks(path) {
            return !path.is_file();
        }
        // A recursive watch, or an editor, also reports what happens in ignored folders.
        let in_followed_folder = path.parent().filter(|folder| self.folders.contains(*folder));
        let is_ignore_file = || IGNORE_FILES.iter().any(|name| path.ends_with(name));
        self.folders.contains(path)
            || in_followed_folder.is_some()
                && (is_ignore_file() || path.is_dir() || may_be_level(&resolver.settings(path.to_owned())))
    }

    fn rescan(&mut self, resolver: &Arc<Resolver>, update: &mut Update) {
        self.surroundings = surroundings(&self.roots);
        let (present, gone): (Vec<_>, Vec<_>) = self.roots.iter().cloned().partition(|root| root.exists());
        let found = discover(Path::new(""), &present, resolver, false);
        let mut trouble = [found.warnings, found.errors].concat();
        trouble.extend(
            gone.iter().map(|root| format!("{} is gone; waiting for it to come back", paths::shown(root))),
        );
        self.is_polling = self.always_polls || !gone.is_empty();
        self.symlinks = found.symlinks;
        self.folders = found.folders.into_iter().collect();
        self.folders.extend(
            present.iter().filter(|root| root.is_file()).filter_map(|file| file.parent().map(Path::to_owned)),
        );
        match self.watcher.as_mut().map(|watcher| watcher.cover(&self.folders)) {
            // A file may have come between the walk and the watch.
            Some(Ok(true)) => drop(self.sender.send(Signal::Rescan)),
            Some(Err(cause)) => {
                self.is_polling = true;
                trouble.push(format!("cannot watch for changes: {cause}; polling instead"));
            }
            _ => {}
        }
        update.warnings =
            trouble.iter().filter(|warning| !self.trouble.contains(*warning)).cloned().collect();
        self.trouble = trouble.into_iter().collect();
        self.compare(found.files, update);
    }

    fn compare(&mut self, found: Vec<Candidate>, update: &mut Update) {
        let now: BTreeMap<_, _> = found
            .into_iter()
            .map(|file| file.settings.path)
            .map(|path| (path.clone(), stamps(&path)))
            .collect();
        update.removed.extend(self.files.keys().filter(|path| !now.contains_key(*path)).cloned());
        // A world map's findings depend on which levels lie beside it.
        let come_or_gone = now.keys().filter(|path| !self.tracks(path)).chain(&update.removed);
        let packs: HashSet<_> = come_or_gone
            .filter(|path| format::of(path).has_links())
            .filter_map(|path| path.parent())
            .collect();
        let in_changed_pack = |path: &Path| {
            format::of(path).has_links() && path.parent().is_some_and(|folder| packs.contains(folder))
        };
        let changed = now
            .iter()
            .filter(|(path, stamps)| self.files.get(*path) != Some(stamps) || in_changed_pack(path));
        update.changed.extend(changed.map(|(path, _)| path.clone()));
        self.files = now;
    }
}

fn surroundings(roots: &[PathBuf]) -> Vec<(Identity, Stamp)> {
    let above = roots.iter().flat_map(|root| root.ancestors().skip(1));
    let ignore_files = above.flat_map(|folder| IGNORE_FILES.map(|name| (None, stamp(&folder.join(name)))));
    let folders = roots.iter().map(|root| identity(root).or_else(|| identity(root.parent()?)));
    folders.map(|identity| (identity, None)).chain(ignore_files).collect()
}

fn stamps(level: &Path) -> [Stamp; 2] {
    [stamp(level), format::companions(level).find_map(|path| stamp(&path))]
}

#[cfg(test)]
mod tests {
    use super::super::Disk;
    use super::super::watcher::Watch;
    use super::*;

    struct OutOfWatches;

    impl Watch for OutOfWatches {
        fn is_recursive(&self) -> bool {
            false
        }

        fn watch(&mut self, _: &Path) -> notify::Result<()> {
            Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch))
        }

        fn unwatch(&mut self, _: &Path) {}
    }

    #[test]
    fn running_out_of_watches_is_reported_once_and_polling_takes_over() {
        let folder = tempfile::tempdir().unwrap();
        let (sender, signals) = std::sync::mpsc::channel();
        let mut tracker = Tracker::new(sender.clone(), signals);
        tracker.watcher = Some(Watcher::with(Ok(Box::new(OutOfWatches))));
        sender.send(Signal::Roots(vec![folder.path().to_owned()])).unwrap();
        let resolver = Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)));

        let warnings = tracker.poll(|| resolver.clone()).warnings;
        assert_eq!(
            warnings,
            ["cannot watch for changes: the system has run out of file watches; polling instead"]
        );

        let level = folder.path().join("a.json");
        std::fs::write(&level, "{}").unwrap();
        let update = tracker.poll(|| resolver.clone());
        assert_eq!((update.changed, update.warnings), (vec![level], vec![]));
    }
}
