//! The lints. They name objects and tiles, and leave it to the engine to say what a sentence is.
//!
//! Start at `linter`, which works out the `facts` of a level, runs each of the `lints` on them, and
//! drops what is turned off or allowed. A new lint is one file in `lints/` and two lines in its `mod.rs`.

mod allow;
mod definition;
mod facts;
mod finding;
mod linter;
mod lints;
pub mod reference;
mod severities;
mod stale;

pub use definition::Lint;
pub use facts::LevelView;
pub use finding::{Finding, Place};
pub use linter::{Linter, ReportedFinding, allowance_without_file, idle_solution};
pub use lints::idle_expect::is_idle as is_idle_expectation;
pub use lints::{ALL, by_code, codes, is_quick, unknown_code};

/// The summary of a check counts the findings with this code.
pub const UNCHECKED_SOLUTION: &str = lints::unchecked_solution::LINT.code;
