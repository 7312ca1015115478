//! Looks for a win by playing the same turn as `play`. `run` says how the parts fit.

mod aims;
mod buckets;
mod cheapest;
mod curious;
mod expander;
mod novelty;
mod outlook;
mod plan;
mod request;
mod run;
mod shortening;
mod sightings;
mod solver;
mod store;
#[cfg(test)]
mod tests;
mod walks;

pub use request::{Budget, Doubt, Expectation, Goal, Supervisor, Verdict};
pub use solver::search;
