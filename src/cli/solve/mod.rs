//! `babalint solve`. Start in `command.rs`. It makes a `job.rs` for each level, `runner.rs` solves them in
//! parallel, and `report.rs` prints the results.

mod command;
mod job;
mod report;
mod runner;

pub use command::SolveArgs;
