//! The searches that store every state, so that running out of states is a proof.
//!
//! Start at `driver`. It takes states from a frontier, `greedy` or `uniform_cost`, and has them
//! expanded. `novelty` is a heuristic, which only orders the greedy frontier.

mod driver;
mod greedy;
mod novelty;
mod uniform_cost;

pub use driver::{Exhaustive, Ordering};
