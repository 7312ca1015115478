//! The lints. They name objects and tiles, never bytes, and never read the board's grammar.
//!
//! A new lint is one file in `lints/` and its entry in `lints/mod.rs`.

mod allow;
mod definition;
mod facts;
mod finding;
mod linter;
mod lints;
pub mod reference;
mod severities;
mod stale;
pub mod story;

pub use definition::Lint;
pub use facts::LevelView;
pub use finding::{Finding, Place};
pub use linter::{Linter, Report, allowance_without_file, idle_solution};
pub use lints::{ALL, by_code, codes, unknown_code};

/// The summary of a check counts the findings with this code.
pub const UNCHECKED_SOLUTION: &str = lints::unchecked_solution::LINT.code;
