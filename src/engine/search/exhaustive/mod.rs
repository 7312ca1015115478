//! The searches that store every state, so that running out of states is a proof.
//!
//! Start at `driver`. It takes states from a frontier, `greedy` or `uniform_cost`, and hands them to
//! an `expander`. Only `walks` and `dead_ends` leave states out, and both must be sound, which
//! `audit` tests.
//! `evaluation` and `novelty` are heuristics, which only order the greedy frontier.

#[cfg(test)]
mod audit;
mod dead_ends;
mod driver;
mod evaluation;
mod expander;
mod greedy;
mod novelty;
mod reasons;
mod store;
mod uniform_cost;
mod walks;

#[cfg(test)]
pub use audit::win_is_cut_after;
pub use dead_ends::{CutContext, vital_words};
pub use driver::{Exhaustive, Ordering};
pub use evaluation::having;
pub use expander::{Child, EdgeEnd, EdgeRange, Expander};
pub use reasons::{Observations, other_goal};
pub use store::{Edge, NodeId, Store, hash};
