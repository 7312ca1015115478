//! What spelled rules mean: what they imply, which cancel which, and what each known word does.

mod clause;
mod effects;
mod expansion;
mod implications;
mod rule_set;
mod rulebook;
mod senses;
#[cfg(test)]
mod tests;
mod trial;

pub use clause::{Clause, Guard, Signed, Test};
pub use effects::Effect;
pub use expansion::MAX_CLAUSES;
pub use implications::Implications;
pub use rule_set::{RuleSet, SpelledRule, Topics};
pub use rulebook::Rulebook;
pub use senses::{Noun, Nouns, Sense};
pub use trial::{TrialRule, Trials};
