//! The world around a level: its config, where level files are, and when they change.

pub mod allowing;
pub mod config;
mod files;
pub mod git;
pub mod paths;
mod resolver;
mod settings;
mod store;
mod tracker;
mod walk;
mod watcher;

pub use files::{Disk, Files, Overlay, describe, read_limited};
pub use resolver::Resolver;
pub use settings::{FileSettings, Flags};
pub use store::{create, replace};
pub use tracker::{Signal, Tracker, Update};
pub use walk::{Candidate, discover};
