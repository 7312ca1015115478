//! Work on many files at once.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// The results are in the order of `items`.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let slots: Vec<Mutex<Option<T>>> = items.iter().map(|_| Mutex::new(None)).collect();
    for_each(items.len(), &|index| {
        let result = work(&items[index]);
        *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?).collect()
}

/// Not generic, so that rayon is compiled once and not for each command.
fn for_each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    // One file is not worth starting the threads for.
    if count == 1 { work(0) } else { (0..count).into_par_iter().for_each(work) }
}
