//! Writes files. Start at `draft.rs`: every write goes through it, and it checks that only what was meant
//! changes. `atomic.rs` then writes the file whole or not at all, and `ownership.rs` keeps its permissions.

mod atomic;
mod draft;
#[cfg(unix)]
mod ownership;

pub use draft::FileDraft;
