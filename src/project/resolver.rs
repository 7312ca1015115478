//! Finds the config of each file. The command line and the server share this one resolver.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::files::{Around, Stamp, stamp};
use super::paths;
use super::sharing::Sharing;
use super::{Files, describe};
use crate::config::{Config, FileSettings, FlagSettings, Problem, SettingsFile};
use crate::format::{Bytes, Decoded};
use crate::text::Span;

/// Reads each file once. To see changes, make a new one with `renewed`.
pub struct Resolver {
    flags: Arc<FlagSettings>,
    files: TrackedFiles,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    by_folder: HashMap<OsString, Arc<Config>>,
    /// By the path of the config.
    problems: BTreeMap<PathBuf, Vec<Problem>>,
    sound: BTreeMap<PathBuf, Arc<Config>>,
    /// The real paths of the configs that are links.
    linked_to: Vec<PathBuf>,
    /// Stands in for a config while it is being edited and broken.
    last_good: HashMap<PathBuf, Arc<Config>>,
}

/// Remembers every path that was asked for, found or not, with its stamp from just before the read.
struct TrackedFiles {
    files: Arc<dyn Files>,
    asked: Mutex<HashMap<PathBuf, Stamp>>,
}

impl Files for TrackedFiles {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        lock(&self.asked).entry(path.to_owned()).or_insert_with(|| stamp(path));
        self.files.read(path)
    }
}

impl Resolver {
    pub fn new(flags: Arc<FlagSettings>, files: Arc<dyn Files>) -> Self {
        let asked =
            flags.words.iter().map(|words| (words.file.path.clone(), stamp(&words.file.path))).collect();
        Self { flags, files: TrackedFiles { files, asked: Mutex::new(asked) }, cache: Mutex::default() }
    }

    pub fn renewed(&self, files: Arc<dyn Files>) -> Self {
        let renewed = Self::new(self.flags.clone(), files);
        lock(&renewed.cache).last_good = lock(&self.cache).last_good.clone();
        // Keep tracking the word lists: one may change again before the config that names it is reread.
        let asked = lock(&self.files.asked);
        let lists = asked.keys().filter(|path| !path.ends_with(paths::CONFIG_NAME));
        lock(&renewed.files.asked).extend(lists.map(|path| (path.clone(), stamp(path))));
        renewed
    }

    pub fn flags(&self) -> &Arc<FlagSettings> {
        &self.flags
    }

    /// `path` is absolute, or empty for text that has no file.
    pub fn settings(&self, path: PathBuf) -> FileSettings {
        let config = path.parent().map(|folder| self.config_in(folder)).unwrap_or_default();
        FileSettings { path, config, flags: self.flags.clone() }
    }

    pub fn config_in(&self, folder: &Path) -> Arc<Config> {
        let mut cache = lock(&self.cache);
        let folder = self.flags.config.as_deref().unwrap_or(folder);
        let mut without_config = Vec::new();
        let found = folder.ancestors().find_map(|folder| {
            cache.by_folder.get(folder.as_os_str()).cloned().or_else(|| {
                without_config.push(folder);
                let path = self.flags.config.clone().unwrap_or_else(|| folder.join(paths::CONFIG_NAME));
                self.load(path, &mut cache)
            })
        });
        let config = found.unwrap_or_default();
        cache.by_folder.extend(without_config.into_iter().map(|folder| (folder.into(), config.clone())));
        config
    }

    fn load(&self, path: PathBuf, cache: &mut Cache) -> Option<Arc<Config>> {
        let mut problems = Vec::new();
        let config = match self.files.read(&path) {
            Ok(bytes) => {
                let mut config = Config::read(&path, bytes.decode(), &Around(&self.files), &mut problems);
                config.no_additions = Sharing::of(&path, |_| false).no_additions();
                Arc::new(config)
            }
            Err(error) if self.flags.config.is_none() && is_absent(&error, &path) => return None,
            Err(error) => {
                let file = Arc::new(SettingsFile { path: path.clone(), text: Decoded::default() });
                problems.push(Problem {
                    file,
                    span: Span::at(0),
                    message: format!("cannot read this config: {}", describe(&error)),
                });
                Arc::default()
            }
        };
        cache.linked_to.extend(path.is_symlink().then(|| path.canonicalize().ok()).flatten());
        if problems.is_empty() {
            cache.sound.insert(path.clone(), config.clone());
            cache.last_good.insert(path, config.clone());
            return Some(config);
        }
        let stand_in = cache.last_good.get(&path).cloned();
        cache.problems.insert(path, problems);
        stand_in.or(Some(config))
    }

    /// The configs read so far that have no mistake, in the order of their paths.
    pub fn configs(&self) -> Vec<Arc<Config>> {
        lock(&self.cache).sound.values().cloned().collect()
    }

    /// The configs read so far, with or without mistakes, in no order.
    pub fn all_configs(&self) -> Vec<Arc<Config>> {
        let cache = lock(&self.cache);
        let by_root: HashMap<_, _> = cache.by_folder.values().map(|config| (&config.root, config)).collect();
        by_root.into_values().cloned().collect()
    }

    pub fn sharing(&self, config: &Path) -> Sharing {
        Sharing::of(config, |real| lock(&self.cache).linked_to.iter().any(|target| target == real))
    }

    /// The mistakes in the configs and word lists read so far.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = lock(&self.cache).problems.values().flatten().cloned().collect();
        // Two configs may share one word list.
        problems.sort_by(|a, b| (&a.file.path, a.span).cmp(&(&b.file.path, b.span)));
        problems.dedup_by(|a, b| (&a.file.path, a.span, &a.message) == (&b.file.path, b.span, &b.message));
        problems
    }

    /// Whether a file has changed or gone since it was read, or one that `is_suspect` has come.
    /// Those that exist are few, and may be symlinks that no watch covers.
    pub fn is_stale(&self, is_suspect: impl Fn(&Path) -> bool) -> bool {
        lock(&self.files.asked)
            .iter()
            .any(|(path, then)| (then.is_some() || is_suspect(path)) && stamp(path) != *then)
    }

    pub fn depends_on(&self, path: &Path) -> bool {
        lock(&self.files.asked).contains_key(path)
    }
}

/// A folder that cannot be searched has no config that anyone could know of.
fn is_absent(error: &io::Error, path: &Path) -> bool {
    error.kind() == ErrorKind::NotFound || path.symlink_metadata().is_err()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
