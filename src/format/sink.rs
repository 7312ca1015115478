//! Where readers put the faults that they find.

use super::fault::Fault;
use crate::text::limits;

/// A list of faults that stops growing at the limit. Faults that a later one may explain are
/// collected in a child list (`aside`), which the caller then keeps or drops.
#[derive(Debug, Default)]
pub struct Faults {
    list: Vec<Fault>,
    /// How many faults the parent lists hold.
    outside: usize,
}

impl Faults {
    pub fn push(&mut self, fault: Fault) {
        if !self.is_full() {
            self.list.push(fault);
        }
    }

    /// An empty child list that counts towards the same limit.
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

    /// A `limit-exceeded` fault, once the limit is reached.
    pub fn overflow(&self) -> Option<Fault> {
        let span = || self.list.last().and_then(|fault| fault.span);
        self.is_full().then(|| Fault::too_many(span(), limits::FAULTS, "faults"))
    }

    /// Past the limit, only the first few faults are kept.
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
