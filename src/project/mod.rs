//! Everything that needs the disk, the clock or threads, for both front ends.
//!
//! Start at `walk`, which finds level files, and `resolver`, which finds the config of each. `files` and
//! `git` read files, `write/` changes them, and `tracker` follows changes for `--watch` and the server.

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
pub mod wins;
pub mod workflow;
pub mod write;

pub use files::{Around, Disk, Files, Overlay, cannot_read, describe, read_limited};
pub use resolver::Resolver;
pub use signal::Signal;
pub use tracker::{Tracker, Update};
pub use walk::{Candidate, discover, may_be_level};
