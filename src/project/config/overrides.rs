//! The `[[override]]`s of a config, kept so that a file is tried against only those that could match it.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;

use super::file::{Code, Override, Setting};
use super::patterns::Patterns;
use crate::project::paths;
use crate::text::Span;

#[derive(Debug, Default)]
pub struct Overrides {
    entries: Vec<(Patterns, Vec<(Code, Setting)>)>,
    /// Each entry, under a piece of text that every path which one of its patterns matches must hold.
    by_clue: HashMap<Vec<u8>, Vec<usize>>,
    clue_lengths: BTreeSet<usize>,
}

impl Overrides {
    pub fn new(written: Vec<Override>, report: &mut dyn FnMut(Span, String)) -> Self {
        let patterns = || {
            let numbered = written.iter().enumerate();
            numbered.flat_map(|(index, entry)| entry.files.iter().map(move |file| (index, file.get_ref())))
        };
        let mut uses: HashMap<&str, usize> = HashMap::default();
        patterns()
            .flat_map(|(_, pattern)| literals(pattern))
            .for_each(|piece| *uses.entry(piece).or_default() += 1);

        let mut overrides = Self::default();
        for (index, pattern) in patterns().filter(|(_, pattern)| !pattern.starts_with('!')) {
            let clue = literals(pattern).min_by_key(|piece| uses[piece]).unwrap_or_default();
            overrides.clue_lengths.insert(clue.len());
            overrides.by_clue.entry(clue.into()).or_default().push(index);
        }
        for entry in written {
            overrides
                .entries
                .push((Patterns::new(&entry.files, &mut *report), entry.lints.into_iter().collect()));
        }
        overrides
    }

    /// In the order of the config.
    pub fn applying(&self, root: &Path, path: &Path) -> impl Iterator<Item = &(Code, Setting)> {
        let mut likely = BTreeSet::<usize>::new();
        for &length in &self.clue_lengths {
            let name = paths::with_slashes(path.strip_prefix(root).unwrap_or(path)).into_bytes();
            let pieces = (length..=name.len()).map(|end| &name[end - length..end]);
            likely.extend(pieces.filter_map(|piece| self.by_clue.get(piece)).flatten());
        }
        let entries = likely.into_iter().map(|index| &self.entries[index]);
        entries
            .filter(move |(files, _)| files.matching(root, path, false).is_some())
            .flat_map(|(_, lints)| lints)
    }
}

/// The parts of a pattern that stand for themselves.
fn literals(pattern: &str) -> impl Iterator<Item = &str> {
    let before_choices = pattern.split(['[', '{']).next();
    let after_choices = pattern.rsplit_once([']', '}']).map(|(_, rest)| rest);
    let pieces =
        before_choices.into_iter().chain(after_choices).flat_map(|part| part.split(['*', '?', '/', '\\']));
    pieces.map(str::trim).filter(|piece| !matches!(*piece, "" | "."))
}
