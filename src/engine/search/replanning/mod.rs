//! Looks for a shorter win with the same idea as a known one.
//!
//! The idea is a `plan`: the sentences that the win forms, in order, and where it leaves the things that it
//! pushes. The `replanner` follows it again by A*. The `guide` is its heuristic, and sums push `distances`.

mod distances;
mod guide;
mod plan;
mod replanner;

pub use plan::Siting;
pub use replanner::replan;
