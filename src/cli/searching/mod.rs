//! What `solve` and `review` share: the `budget` flags, a `job` for each level, and the `runner` that works
//! through the jobs in parallel.

mod budget;
mod job;
mod runner;

pub use budget::BudgetFlags;
pub use job::{DamagedFile, LevelFiles, LevelJob};
pub use runner::{Runner, SearchResult};
