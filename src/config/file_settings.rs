//! What applies to one file: its config and the flags. They resolve into plain settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Config, WordsFile};
use crate::analysis::{Analysis, Depth};
use crate::engine::{Dialect, Physics};
use crate::format::{self, Decoded, Format, word_list};
use crate::settings::{PlaySettings, Settings, Severity, Vocabulary, WordSources};
use crate::text::paths;

/// What the command line says about every file. The server has none.
#[derive(Debug, Default)]
pub struct FlagSettings {
    pub dialect: Option<Dialect>,
    pub physics: Option<Physics>,
    pub words: Option<WordsFile>,
    /// The config to use in place of the nearest one.
    pub config: Option<PathBuf>,
    pub fail_on: Option<Severity>,
}

#[derive(Clone, Debug, Default)]
pub struct FileSettings {
    /// Absolute, and empty for text that has no file.
    pub path: PathBuf,
    pub config: Arc<Config>,
    pub flags: Arc<FlagSettings>,
}

impl FileSettings {
    pub fn resolve(&self) -> Settings {
        let Self { path, config, flags } = self;
        let vocabulary = config.vocabulary.get_or_init(|| {
            let words_of = |list: &WordsFile| {
                let mut words = list.words.clone();
                word_list::forget_own_keys(&mut words, &config.own_keys);
                words
            };
            let unread = flags
                .words
                .iter()
                .chain(&config.words)
                .take(1)
                .chain(&config.extra_lists)
                .flat_map(|list| &list.unread);
            let is_ours = |(_, unread): &&word_list::UnreadInWord| {
                !config.own_keys.contains(unread.key) && !config.own_keys.contains(&unread.written)
            };
            Arc::new(Vocabulary::new(WordSources {
                flag_dialect: flags.dialect,
                flag_list: flags.words.as_ref().map(words_of),
                config_dialect: config.dialect,
                config_list: config.words.as_ref().map(words_of),
                unread: unread.filter(is_ours).cloned().collect(),
                extra_words: config
                    .extra_lists
                    .iter()
                    .flat_map(words_of)
                    .chain(config.extra_words.iter().cloned())
                    .collect(),
            }))
        });
        Settings {
            format: self.format(),
            vocabulary: vocabulary.clone(),
            scenery: config.scenery.clone(),
            lints: config.lints(path),
            play: PlaySettings {
                flag_physics: flags.physics,
                config_physics: config.physics,
                solutions: config.solutions(path).iter().map(|entry| entry.solution.clone()).collect(),
            },
            allowed: config.allowed(path).to_vec(),
            fail_on: flags.fail_on.or(config.fail_on),
        }
    }

    pub fn analyse_text(&self, text: impl Into<Decoded>, depth: Depth) -> Analysis {
        let text = text.into();
        Analysis::new(self.format().read(&text), Some(text), &self.resolve(), depth)
    }

    pub fn format(&self) -> Arc<dyn Format> {
        match self.config.mapping(&self.path) {
            Some(mapped) => Arc::new(mapped.clone()),
            None => format::built_in(&self.path, &self.config.own_keys),
        }
    }

    /// Whether a `[[format]]` table makes the file a level, whatever its ending says.
    pub fn is_mapped(&self) -> bool {
        self.config.mapping(&self.path).is_some()
    }

    /// The config that takes this file's entries. A new one lies in `folder` if that is above the file.
    pub fn config_to_write(&self, folder: &Path) -> PathBuf {
        match &self.config.file {
            Some(config) => config.path.clone(),
            None if self.path.starts_with(folder) => folder.join(paths::CONFIG_NAME),
            None => self.path.with_file_name(paths::CONFIG_NAME),
        }
    }

    pub fn is_excluded(&self) -> bool {
        self.config.excludes(&self.path, false)
    }

    pub fn is_word_list(&self) -> bool {
        let mut lists = self.config.word_lists().chain(&self.flags.words);
        lists.any(|words| words.file.path == self.path)
    }
}
