//! `babalint solve`. Start in `command.rs`. Each level gets a `result.rs`, which `report.rs` prints and
//! `storing.rs` writes down. `revision.rs` is for `--rev`.

mod command;
mod report;
mod result;
mod revision;
mod storing;

pub use command::SolveArgs;
