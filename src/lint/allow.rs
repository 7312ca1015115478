//! The two ways to say "this is intended": marks in a level, and `[[allow]]` in the config.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::Finding;
use crate::engine::{Cell, ObjectId};
use crate::format::Mark;
use crate::settings::Allowance;

/// A set of keys that remembers which have been asked for.
struct Used<K>(HashMap<K, bool>);

impl<K: Hash + Eq> Used<K> {
    fn new(keys: impl Iterator<Item = K>) -> Self {
        Self(keys.map(|key| (key, false)).collect())
    }

    fn use_any(&mut self, keys: impl Iterator<Item = K>) -> bool {
        !self.0.is_empty() && keys.filter_map(|key| self.0.get_mut(&key).map(|used| *used = true)).count() > 0
    }

    fn was_used(&self, key: &K) -> bool {
        self.0.get(key) == Some(&true)
    }
}

pub struct Marks<'a> {
    used: Used<(&'a str, Option<ObjectId>)>,
    unjudged: Vec<&'static str>,
}

impl<'a> Marks<'a> {
    pub fn new(marks: &'a [Mark]) -> Self {
        Self {
            used: Used::new(marks.iter().map(|mark| (mark.code.as_str(), mark.object))),
            unjudged: Vec::new(),
        }
    }

    pub fn covers(&self, code: &'a str, object: Option<ObjectId>) -> bool {
        or_everywhere(object).any(|object| self.used.0.contains_key(&(code, object)))
    }

    pub fn silence(&mut self, code: &'a str, finding: &Finding) -> bool {
        self.used.use_any(or_everywhere(finding.objects.iter().copied()).map(|object| (code, object)))
    }

    pub fn was_used(&self, mark: &'a Mark) -> bool {
        self.used.was_used(&(mark.code.as_str(), mark.object)) || self.unjudged.contains(&mark.code.as_str())
    }

    /// Counts every mark with this code as used.
    pub fn excuse(&mut self, code: &'static str) {
        self.unjudged.extend((!self.used.0.is_empty()).then_some(code));
    }
}

pub struct Allowances<'a> {
    entries: &'a [Allowance],
    used: Used<(&'static str, Option<usize>, Option<Cell>)>,
    unjudged: HashSet<(&'static str, Option<usize>)>,
}

impl<'a> Allowances<'a> {
    pub(super) fn new(entries: &'a [Allowance]) -> Self {
        Self {
            entries,
            unjudged: HashSet::default(),
            used: Used::new(entries.iter().map(|entry| (entry.code, entry.level, entry.cell))),
        }
    }

    pub(super) fn covers(&self, code: &'static str, level: usize, cell: Option<Cell>) -> bool {
        or_everywhere([level])
            .any(|level| or_everywhere(cell).any(|cell| self.used.0.contains_key(&(code, level, cell))))
    }

    pub(super) fn silence(&mut self, code: &'static str, level: Option<usize>, finding: &Finding) -> bool {
        let cells = || or_everywhere(finding.cells.iter().copied().chain(finding.gap));
        self.used.use_any(or_everywhere(level).flat_map(|level| cells().map(move |cell| (code, level, cell))))
    }

    /// Counts every entry with this code that applies to the level as used.
    pub(super) fn excuse(&mut self, code: &'static str, level: usize) {
        if !self.entries.is_empty() {
            self.unjudged.extend(or_everywhere([level]).map(|level| (code, level)));
        }
    }

    pub(super) fn unused(&self) -> impl Iterator<Item = &'a Allowance> {
        self.entries.iter().filter(|entry| {
            !self.used.was_used(&(entry.code, entry.level, entry.cell))
                && !self.unjudged.contains(&(entry.code, entry.level))
        })
    }
}

fn or_everywhere<T>(places: impl IntoIterator<Item = T>) -> impl Iterator<Item = Option<T>> {
    std::iter::once(None).chain(places.into_iter().map(Some))
}
