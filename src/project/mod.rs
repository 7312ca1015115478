//! The world around a level: its config, where level files are, and when they change.

mod analyse;
mod files;
pub mod git;
pub mod ignores;
pub mod machine;
pub mod paths;
pub mod renaming;
mod resolver;
pub mod setup;
mod sharing;
mod signal;
pub mod solutions;
mod tracker;
mod walk;
mod watcher;
pub mod write;

pub use files::{Around, Disk, Files, Overlay, cannot_read, describe, read_limited};
pub use resolver::Resolver;
pub use signal::Signal;
pub use tracker::{Tracker, Update};
pub use walk::{Candidate, discover, may_be_level};
