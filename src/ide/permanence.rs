//! Which rules can never be broken. It is kept apart from the level, so that hints can go on showing
//! the last answer while the next is worked out.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::Rulebook;
use crate::text::cancel;

/// By the index of the level.
pub type PermanenceByLevel = BTreeMap<usize, Arc<Permanence>>;

/// The permanent rules of one level. They go by their text, which outlives an edit.
#[derive(Default, PartialEq)]
pub struct Permanence(HashSet<String>);

impl Permanence {
    /// This asks reach, which may take a tenth of a second.
    pub fn of(level: &CompiledLevel) -> Self {
        let (Some(bounds), book) = (level.bounds(), &level.book) else { return Self::default() };
        let permanent = book.rules.iter().enumerate().filter(|&(index, _)| bounds.is_permanent(index));
        Self(permanent.map(|(_, rule)| book.text(rule)).collect())
    }

    /// Whether the rule with this index is one of them.
    pub fn has(&self, book: &Rulebook, rule: usize) -> bool {
        let rule = &book.rules[rule];
        !self.0.is_empty() && rule.cancelled_by.is_none() && self.has_text(&book.text(rule))
    }

    pub fn has_text(&self, rule: &str) -> bool {
        self.0.contains(rule)
    }

    /// Whether both say the same of each rule that is spelled.
    fn agrees_with(&self, other: &Self, book: &Rulebook) -> bool {
        self == other || (0..book.rules.len()).all(|rule| self.has(book, rule) == other.has(book, rule))
    }
}

/// The permanent rules of some levels, and whether hints made with `shown` mark any rule differently.
pub fn renewed(
    analysis: &Analysis,
    levels: &[usize],
    shown: &PermanenceByLevel,
) -> (PermanenceByLevel, bool) {
    let (mut found, mut differs) = (PermanenceByLevel::new(), false);
    for level in levels.iter().filter_map(|&index| analysis.level(index)) {
        cancel::checkpoint();
        let permanent = Permanence::of(level);
        differs |= !permanent.agrees_with(&shown.get(&level.index).cloned().unwrap_or_default(), &level.book);
        found.insert(level.index, Arc::new(permanent));
    }
    (found, differs)
}
