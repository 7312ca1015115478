//! The state space, as `exhaustive` and `replanning` walk it.
//!
//! The `expander` plays the moves from one state, and the `store` keeps each state once. Only `walks`
//! and `dead_ends` leave states out, and both must be sound, which `audit` tests. `evaluation` is a
//! heuristic, and `reasons` says why no state wins.

#[cfg(test)]
mod audit;
mod dead_ends;
mod evaluation;
mod expander;
mod reasons;
pub mod store;
mod walks;

#[cfg(test)]
pub use audit::win_is_cut_after;
pub use dead_ends::{CutContext, vital_words};
pub use evaluation::{Evaluation, Evaluator, MAX_ESTIMATE, having};
pub use expander::{Child, EdgeEnd, EdgeRange, Expander};
pub use reasons::{Observations, other_goal};
