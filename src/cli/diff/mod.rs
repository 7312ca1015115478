//! `babalint diff`. `command.rs` compares the files that `pairing.rs` has paired, and `report.rs` prints.

mod boards;
mod command;
mod pairing;
mod report;

pub use command::DiffArgs;
pub use pairing::against_revision;
