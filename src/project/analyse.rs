//! The methods of `FileSettings` that need the disk.

use std::io;

use super::files::{Around, Disk, Files};
use super::paths;
use crate::analysis::{Analysis, Depth};
use crate::config::FileSettings;
use crate::text::{Span, phrase};

impl FileSettings {
    pub fn analyse(&self, files: &dyn Files, depth: Depth) -> io::Result<Analysis> {
        let loaded = self.format().load(&self.path, files.read(&self.path)?, &Around(files));
        Ok(Analysis::new(loaded.document, loaded.text, &self.resolve(), depth))
    }

    /// The findings on the config itself, for settings whose file is that config. None if it has none.
    pub fn analyse_config(&self) -> Option<Analysis> {
        let text = &self.config.file.as_ref()?.text;
        let files =
            self.config.files_with_solutions().map(|path| Self { path: path.clone(), ..self.clone() });
        let idle = files.flat_map(|file| file.idle_solutions()).collect();
        let without_file = self.config.allowed.iter().filter(|(path, _)| !path.is_file());
        Analysis::of_config(text, without_file.flat_map(|(_, entries)| entries), idle, &self.resolve())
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
}
