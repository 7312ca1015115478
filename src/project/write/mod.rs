//! Writes files. Start at `draft.rs`: every write to a project goes through it, and it checks that only what was meant
//! changes. `atomic.rs` then writes the file whole or not at all, and `ownership.rs` keeps its permissions.
//! An export only makes whole files, and calls `write_together`.

mod atomic;
mod draft;
#[cfg(unix)]
mod ownership;

pub use atomic::write_together;
pub use draft::FileDraft;
