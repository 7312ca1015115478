//! The page's files, as one flat folder. A `babalint.toml` among them applies to the others.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use babalint::__core::analysis::{Analysis, Depth};
use babalint::__core::config::{Config, FileSettings, Problem};
use babalint::__core::format::{Bytes, Surroundings};
use babalint::__core::ide::verdict::Searched;
use babalint::__core::text::paths::CONFIG_NAME;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

pub const ROOT: &str = "/";

#[derive(Deserialize)]
pub struct Content {
    text: String,
    /// A file that is being opened may hold any bytes.
    #[serde(default, rename = "isBase64")]
    is_base64: bool,
    version: Option<i32>,
}

#[derive(Default)]
struct Entry {
    bytes: Vec<u8>,
    version: Option<i32>,
    analysis: OnceCell<Analysis>,
    searched: Searched,
}

#[derive(Default)]
pub struct Files {
    entries: BTreeMap<PathBuf, Entry>,
    config: OnceCell<(Arc<Config>, Vec<Problem>)>,
}

/// One file, with all that is known of it.
pub struct File<'a> {
    pub name: &'a str,
    pub version: Option<i32>,
    pub settings: FileSettings,
    pub analysis: &'a Analysis,
    pub searched: &'a Searched,
}

fn path_of(name: &str) -> PathBuf {
    Path::new(ROOT).join(name)
}

pub fn name_of(path: &Path) -> String {
    path.strip_prefix(ROOT).unwrap_or(path).to_string_lossy().into_owned()
}

impl Files {
    /// Without content, removes the file.
    pub fn set(&mut self, name: &str, content: Option<Content>) {
        let path = path_of(name);
        // Any file may be a word list that the config names, or the other half of a game's level.
        self.config.take();
        self.entries.values_mut().for_each(|entry| drop(entry.analysis.take()));
        let Some(Content { text, is_base64, version }) = content else {
            return drop(self.entries.remove(&path));
        };
        let entry = self.entries.entry(path).or_default();
        entry.version = version;
        entry.bytes =
            if is_base64 { BASE64_STANDARD.decode(text).expect("the page encodes it") } else { text.into() };
    }

    fn config(&self) -> &(Arc<Config>, Vec<Problem>) {
        self.config.get_or_init(|| {
            let (path, mut problems) = (path_of(CONFIG_NAME), Vec::new());
            let read = |bytes: Bytes| Config::read(&path, bytes.decode(), self, &mut problems);
            (Arc::new(self.bytes(&path).map(read).unwrap_or_default()), problems)
        })
    }

    /// The mistakes in the config and its word lists.
    pub fn problems(&self) -> &[Problem] {
        &self.config().1
    }

    fn bytes(&self, path: &Path) -> Option<Bytes> {
        self.entries.get(path).map(|entry| Bytes::Whole(entry.bytes.clone()))
    }

    pub fn get<'a>(&'a self, name: &'a str) -> Result<File<'a>, String> {
        let settings =
            FileSettings { path: path_of(name), config: self.config().0.clone(), ..Default::default() };
        let entry = self.entries.get(&settings.path).ok_or("That file is no longer open.")?;
        let analysis = entry.analysis.get_or_init(|| {
            let bytes = Bytes::Whole(entry.bytes.clone());
            if holds_settings(&settings) {
                return Analysis::new(
                    Default::default(),
                    Some(bytes.decode()),
                    &settings.resolve(),
                    Depth::Rules,
                );
            }
            let loaded = settings.format().load(&settings.path, bytes, self);
            Analysis::new(loaded.document, loaded.text, &settings.resolve(), Depth::Findings)
        });
        Ok(File { name, version: entry.version, settings, analysis, searched: &entry.searched })
    }

    pub fn searched(&mut self, name: &str) -> Option<&mut Searched> {
        self.entries.get_mut(&path_of(name)).map(|entry| &mut entry.searched)
    }
}

/// Whether the file is a config or a word list, and so no level.
pub fn holds_settings(file: &FileSettings) -> bool {
    file.is_word_list() || file.path.extension().is_some_and(|ending| ending == "toml") && !file.is_mapped()
}

impl Surroundings for Files {
    fn read(&self, path: &Path) -> Result<Option<Bytes>, String> {
        Ok(self.bytes(path))
    }

    fn has(&self, path: &Path) -> bool {
        self.entries.keys().any(|other| other.as_os_str().eq_ignore_ascii_case(path))
    }
}
