//! Looks for a win by playing the same turn as `play`. `run` says how the parts fit.

mod aims;
mod buckets;
mod cheapest;
mod constraints;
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

#[cfg(any(test, fuzzing))]
pub use request::Untimed;
pub use request::{Answer, Budget, Constraint, Doubt, Goal, ParallelJob, Query, Supervisor};
pub use solver::search;
