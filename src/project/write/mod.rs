//! Every write goes through a `Draft`. `intent.rs` checks that it changes only what was meant, and
//! `atomic.rs` writes it whole or not at all.

mod atomic;
mod draft;
#[cfg(unix)]
mod ownership;

pub use draft::Draft;
