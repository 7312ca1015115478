//! Where readers put the faults that they find.

use super::fault::Fault;
use crate::text::limits;

/// A list of faults that stops growing at the limit. Nothing is ever taken back out of one: faults
/// that may turn out to be an echo of another go in a sink `aside`, which is then kept or dropped.
#[derive(Debug, Default)]
pub struct Faults {
    list: Vec<Fault>,
    /// How many the sinks around this one hold.
    outside: usize,
}

impl Faults {
    pub fn push(&mut self, fault: Fault) {
        if !self.is_full() {
            self.list.push(fault);
        }
    }

    /// An empty sink that counts towards the same limit.
    #[inline]
    pub fn aside(&self) -> Self {
        Self { list: Vec::new(), outside: self.outside + self.list.len() }
    }

    #[inline]
    pub fn keep(&mut self, aside: Self) {
        if !aside.is_empty() {
            self.extend(aside.list);
        }
    }

    /// Keeps the faults of one level.
    pub fn keep_for_level(&mut self, level: usize, aside: Self) {
        self.extend(aside.list.into_iter().map(|fault| Fault { level: Some(level), ..fault }));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.outside + self.list.len() >= limits::FAULTS
    }

    /// The fault that says so, once the limit is reached.
    pub fn overflow(&self) -> Option<Fault> {
        let span = || self.list.last().and_then(|fault| fault.span);
        self.is_full().then(|| Fault::too_many(span(), limits::FAULTS, "faults"))
    }

    /// Of a file that is nothing but faults, the first few say enough.
    pub fn into_vec(mut self) -> Vec<Fault> {
        if self.is_full() {
            self.list.truncate(limits::SHOWN_FINDINGS);
        }
        self.list
    }
}

impl Extend<Fault> for Faults {
    fn extend<I: IntoIterator<Item = Fault>>(&mut self, faults: I) {
        faults.into_iter().for_each(|fault| self.push(fault));
    }
}

impl IntoIterator for Faults {
    type Item = Fault;
    type IntoIter = std::vec::IntoIter<Fault>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}
