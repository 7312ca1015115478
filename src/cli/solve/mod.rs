//! `babalint solve`.

mod command;
mod job;
mod report;
mod runner;

pub use command::Solve;
