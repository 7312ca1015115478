//! What spelled rules mean: what they imply, which cancel which, and what each known word does.
//!
//! Start at `rulebook`, a board with its rules. `expansion` spells out ALL, NOT, GROUP and MIMIC. Its result
//! goes to the lints as `implications`, to play as a `rule_set`, and to `reach` through `uncertain`.
//! `behaviour` is the table of what each word does.

mod atoms;
mod behaviour;
mod clause;
mod doubt;
mod expansion;
mod implications;
mod rule_set;
mod rulebook;
#[cfg(test)]
mod tests;
mod trial;
mod uncertain;

pub use atoms::{Atom, Noun, NounTable};
pub use behaviour::{Effect, FirstWait};
pub use clause::{Clause, Guard, Literal, Test};
pub use doubt::doubtful_word;
pub use expansion::MAX_CLAUSES;
pub use implications::Implications;
pub use rule_set::{RuleSet, SpelledRule};
pub use rulebook::Rulebook;
pub use trial::{TrialRule, Trials};
pub use uncertain::{RuleBounds, may_be_cancelled};
