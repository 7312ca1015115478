//! The `[[override]]`s of a config, indexed so that a file is tested only against those that could match it.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;

use super::file::{Code, Override, Setting};
use super::patterns::Patterns;
use crate::text::{Span, paths};

#[derive(Debug, Default)]
pub struct Overrides {
    entries: Vec<(Patterns, Vec<(Code, Setting)>)>,
    /// A prefilter: each pattern's entry is listed under a literal that any matching path must contain.
    by_literal: HashMap<Vec<u8>, Vec<usize>>,
    literal_lengths: BTreeSet<usize>,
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
            let literal = literals(pattern).min_by_key(|piece| uses[piece]).unwrap_or_default();
            overrides.literal_lengths.insert(literal.len());
            overrides.by_literal.entry(literal.into()).or_default().push(index);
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
        let mut candidates = BTreeSet::<usize>::new();
        for &length in &self.literal_lengths {
            let name = paths::with_slashes(path.strip_prefix(root).unwrap_or(path)).into_bytes();
            let pieces = (length..=name.len()).map(|end| &name[end - length..end]);
            candidates.extend(pieces.filter_map(|piece| self.by_literal.get(piece)).flatten());
        }
        let entries = candidates.into_iter().map(|index| &self.entries[index]);
        entries
            .filter(move |(files, _)| files.matching(root, path, false).is_some())
            .flat_map(|(_, lints)| lints)
    }
}

/// The parts of a pattern that have no wildcard.
fn literals(pattern: &str) -> impl Iterator<Item = &str> {
    let before_choices = pattern.split(['[', '{']).next();
    let after_choices = pattern.rsplit_once([']', '}']).map(|(_, rest)| rest);
    let pieces =
        before_choices.into_iter().chain(after_choices).flat_map(|part| part.split(['*', '?', '/', '\\']));
    pieces.map(str::trim).filter(|piece| !matches!(*piece, "" | "."))
}
