//! The output formats of `check`. A format is one file, and one entry of the list in `flags.rs`.

pub mod concise;
mod excerpt;
mod flags;
mod format;
pub mod github;
mod human;
mod json;
pub mod junit;
mod reporter;
mod sarif;
mod statistics;
mod subject;
mod tally;

pub use flags::{Reporting, severity_parser};
pub use reporter::{Part, Reporter};
