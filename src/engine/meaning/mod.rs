//! What spelled rules mean: what they imply, which cancel which, and what each known word does.

mod effects;
mod implications;
mod rulebook;
#[cfg(test)]
mod tests;
mod trial;

pub use effects::Effect;
pub use implications::Implications;
pub use rulebook::Rulebook;
pub use trial::{TrialRule, Trials};
