//! What applies to one file: its config and the flags. They resolve into plain settings.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::{Config, WordsFile};
use super::files::{Disk, Files, load};
use super::paths;
use crate::analysis::{Analysis, Depth};
use crate::engine::{Dialect, Physics};
use crate::format::{AnyFormat, Decoded, word_list};
use crate::settings::{PlaySettings, Settings, Severity, Vocabulary, WordSources};
use crate::text::{Span, phrase};

/// What the command line says about every file. The server has none.
#[derive(Debug, Default)]
pub struct Flags {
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
    pub flags: Arc<Flags>,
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

    pub fn analyse(&self, files: &dyn Files, depth: Depth) -> io::Result<Analysis> {
        let loaded = load(files, &*self.format(), &self.path)?;
        Ok(Analysis::new(loaded.document, loaded.text, &self.resolve(), depth))
    }

    pub fn analyse_text(&self, text: impl Into<Decoded>, depth: Depth) -> Analysis {
        let text = text.into();
        Analysis::new(self.format().read(&text), Some(text), &self.resolve(), depth)
    }

    /// The findings on the config itself, for settings whose file is that config. None if it has none.
    pub fn analyse_config(&self) -> Option<Analysis> {
        let text = &self.config.file.as_ref()?.text;
        let files =
            self.config.files_with_solutions().map(|path| Self { path: path.clone(), ..self.clone() });
        let idle = files.flat_map(|file| file.idle_solutions()).collect();
        Analysis::of_config(text, self.config.allowed_without_file(), idle, &self.resolve())
    }

    /// The config's solutions for this file that have no level to play, and why.
    fn idle_solutions(&self) -> Vec<(Span, String)> {
        let entries = self.config.solutions(&self.path).iter();
        if !self.path.is_file() {
            let message =
                "this [[solution]] names no file; give the path that one level has now, not a pattern";
            return entries.map(|entry| (entry.span, message.into())).collect();
        }
        let later: Vec<_> = entries
            .filter_map(|entry| Some((entry.span, entry.solution.level.filter(|&level| level > 0)?)))
            .collect();
        let read = (!later.is_empty()).then(|| self.analyse(&Disk, Depth::Rules).ok()).flatten();
        let Some(count) = read.filter(|read| !read.has_syntax_fault).map(|read| read.levels.len()) else {
            return Vec::new();
        };
        let message = |level| {
            format!(
                "this [[solution]] is for level {level}, but the file has {}, counted from 0",
                phrase::count(count, "level")
            )
        };
        later
            .into_iter()
            .filter(|&(_, level)| level >= count)
            .map(|(span, level)| (span, message(level)))
            .collect()
    }

    /// Whether a file that nobody has named is a level: by config, by shape, or by where it lies.
    pub fn is_level(&self, analysis: &Analysis) -> bool {
        let is_broken_level =
            || analysis.has_syntax_fault && !self.is_word_list() && paths::is_in_levels_folder(&self.path);
        analysis.looks_like_level || self.config.includes(&self.path) || is_broken_level()
    }

    pub fn format(&self) -> AnyFormat {
        let mapped = self.config.mapping(&self.path).cloned();
        mapped.map_or_else(|| AnyFormat::built_in(&self.path, &self.config.own_keys), AnyFormat::Mapped)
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
