//! The settings in force for one file. Flags beat a level's own keys, which beat the config.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::config::{Config, WordsFile};
use crate::engine::{Dialect, Lexicon, Word};
use crate::format::{self, Format, Notes};
use crate::lint::{Allowance, Severity};

/// What the command line says about every file. The server has none.
#[derive(Debug, Default)]
pub struct Flags {
    pub dialect: Option<Dialect>,
    pub words: Option<WordsFile>,
    /// The config to use in place of the nearest one.
    pub config: Option<PathBuf>,
    pub fail_on: Option<Severity>,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Absolute, and empty for text that has no file.
    pub path: PathBuf,
    pub config: Arc<Config>,
    pub flags: Arc<Flags>,
    /// Entries that are about to be added to the config.
    pub also_allowed: Vec<Allowance>,
}

impl Settings {
    pub fn fail_on(&self) -> Severity {
        self.flags.fail_on.or(self.config.fail_on).unwrap_or(Severity::Warning)
    }

    pub fn format(&self) -> &dyn Format {
        format::of(&self.path)
    }

    pub fn is_excluded(&self) -> bool {
        self.config.excludes(&self.path, false)
    }

    pub fn is_word_list(&self) -> bool {
        let mut lists = self.config.words.iter().chain(&self.flags.words);
        lists.any(|words| words.file.path == self.path)
    }

    pub fn lexicon(&self, notes: &Notes) -> Arc<Lexicon> {
        let dialect = self.flags.dialect.or(notes.dialect).or(self.config.dialect).unwrap_or_default();
        let base = self.config.lexicons[dialect as usize].get_or_init(|| self.project_lexicon(dialect));
        let own = || notes.format_words.iter().flat_map(|words| words.iter()).chain(&notes.words);
        if own().all(|word| base.agrees_with(word)) {
            return base.clone();
        }
        Arc::new(base.extended(&self.not_in_flags(own())))
    }

    fn project_lexicon(&self, dialect: Dialect) -> Arc<Lexicon> {
        let base = match self.flags.words.as_ref().or(self.config.words.as_ref()) {
            Some(list) => Arc::new(Lexicon::new(dialect, Some(&list.words))),
            None => Lexicon::built_in(dialect),
        };
        match &self.config.extra_words[..] {
            [] => base,
            extra => Arc::new(base.extended(&self.not_in_flags(extra.iter()))),
        }
    }

    fn not_in_flags<'a>(&self, words: impl Iterator<Item = &'a Word>) -> Vec<&'a Word> {
        let fixed: HashSet<&str> =
            self.flags.words.iter().flat_map(|list| &list.words).map(|word| word.name.as_str()).collect();
        words.filter(|word| !fixed.contains(word.name.as_str())).collect()
    }
}
