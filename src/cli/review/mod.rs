//! `babalint review`. Start in `command.rs`. `report.rs` prints one level, or the table of a pack.

mod command;
mod report;

pub use command::ReviewArgs;
