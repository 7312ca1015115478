//! Looks for a win, or proves that there is none, by playing the same turn as `play`.
//!
//! `request` holds what is asked and answered, and `solver` is the way in. The `portfolio` lets four
//! parts take turns:
//!
//! - `exhaustive` stores every state. It settles small levels, and all proofs come from it.
//! - `explore` tries `macros`, such as spelling a sentence, at random. It wins most large levels.
//! - `shortening` takes the detours out of a win.
//! - `replanning` forms the sentences of a win again, in fewer moves. `wins` picks which win goes to it.
//!
//! The first and the last store and expand their states with `space`.

mod buckets;
mod constraints;
mod exhaustive;
mod explore;
mod macros;
mod meter;
mod portfolio;
mod random;
mod replanning;
mod request;
mod shortening;
mod solver;
mod space;
mod task;
#[cfg(test)]
mod tests;
mod tiles;
mod wins;

#[cfg(any(test, fuzzing))]
pub use request::Untimed;
pub use request::{Answer, Budget, Constraint, Doubt, Goal, ParallelJob, Query, Supervisor};
pub use solver::search;
#[cfg(test)]
pub use space::win_is_cut_after;
