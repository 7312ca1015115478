//! Work on many files at once.

use rayon::prelude::*;

/// The results are in the order of `items`.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    match items {
        // One file is not worth starting the threads for.
        [only] => vec![work(only)],
        _ => items.par_iter().map(&work).collect(),
    }
}
