//! What spelled rules mean: what they imply, which cancel which, and what each known word does.

mod behaviour;
mod clause;
mod expansion;
mod implications;
mod rule_set;
mod rulebook;
mod senses;
#[cfg(test)]
mod tests;
mod trial;

pub use super::model::Topics;
pub use behaviour::{Effect, FirstWait};
pub use clause::{Clause, Guard, Signed, Test};
pub use expansion::MAX_CLAUSES;
pub use implications::Implications;
pub use rule_set::{RuleSet, SpelledRule};
pub use rulebook::Rulebook;
pub use senses::{Noun, Nouns, Sense};
pub use trial::{TrialRule, Trials};
