//! One thing that an author expects of every win.

use crate::engine::Expect;
use crate::engine::search::Constraint;

/// Rules are in normal form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// The rule is in force after at least one turn.
    Forms(String),
    /// The rule is out of force after at least one turn.
    Breaks(String),
    /// The win takes at least this many moves.
    Moves(usize),
}

impl Expectation {
    pub fn all_of(Expect { forms, breaks, moves }: &Expect) -> Vec<Self> {
        let tidy = |rule: &String| Expect::normal_form(rule);
        let (forms, breaks) = (forms.iter().map(tidy), breaks.iter().map(tidy));
        forms.map(Self::Forms).chain(breaks.map(Self::Breaks)).chain(moves.map(Self::Moves)).collect()
    }

    /// The constraint under which a search finds only wins that skip this expectation.
    pub fn negation(&self) -> Constraint {
        match self.clone() {
            Self::Forms(rule) => Constraint::NeverInForce(rule),
            Self::Breaks(rule) => Constraint::AlwaysInForce(rule),
            Self::Moves(least) => Constraint::FewerMoves(least),
        }
    }
}
