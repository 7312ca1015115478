//! The one way to a file: a draft that has been checked, written whole or not at all.

mod atomic;
mod draft;
mod intent;
#[cfg(unix)]
mod ownership;

pub use draft::Draft;
pub use intent::Intent;
