//! Finds wins in levels that are too large to search whole, in the manner of Go-Explore and MAP-Elites.
//!
//! Start at `explorer`. The `archive` keeps the best position for each of many `features`. A `rollout`
//! goes back to a position whose feature is rare, and tries some random `tactics` from there.
//! It forgets most of what it sees, so it proves nothing.

mod archive;
mod explorer;
mod features;
mod rollout;
mod tactics;

pub use explorer::Explorer;
