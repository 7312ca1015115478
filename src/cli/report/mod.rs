//! The output formats of `check`. `solve` shares the GitHub and JUnit ones.
//!
//! Start with `format.rs`, which says what a format is, and `reporter.rs`, which runs one. A new format
//! is a file here, a name in `flags.rs` and a line in `CheckArgs::run_once`.

pub mod concise;
mod excerpt;
mod flags;
mod format;
pub mod github;
pub mod human;
pub mod json;
pub mod junit;
mod reporter;
pub mod sarif;
pub mod statistics;
mod subject;
mod tally;

pub use flags::{FormatName, ReportFlags, severity_parser};
pub use format::ReportFormat;
pub use reporter::Reporter;
