//! What an author expects of every win.

use crate::engine::Expect;
use crate::engine::search::Constraint;

/// One entry of an `expect`. Rules are in normal form.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Expectation {
    /// The rule is in force after at least one turn.
    Forms(String),
    /// The rule is out of force after at least one turn.
    Breaks(String),
    /// A thing of this kind is moved, changed or destroyed.
    Uses(String),
    /// The rule is in force neither at the start, nor after any turn.
    Never(String),
    /// The win takes at least this many moves.
    Moves(usize),
}

impl Expectation {
    pub fn all_of(Expect { forms, breaks, uses, never, moves }: &Expect) -> Vec<Self> {
        let rules = |rules: &[String], make: fn(String) -> Self| {
            Vec::from_iter(rules.iter().map(|rule| make(Expect::normal_form(rule))))
        };
        let (uses, moves) =
            (uses.iter().cloned().map(Self::Uses).collect(), Vec::from_iter(moves.map(Self::Moves)));
        [rules(forms, Self::Forms), rules(breaks, Self::Breaks), uses, rules(never, Self::Never), moves]
            .concat()
    }

    /// The inverse of `all_of`.
    pub fn table(all: impl IntoIterator<Item = Self>) -> Expect {
        let mut table = Expect::default();
        for expectation in all {
            match expectation {
                Self::Forms(rule) => table.forms.push(rule),
                Self::Breaks(rule) => table.breaks.push(rule),
                Self::Uses(kind) => table.uses.push(kind),
                Self::Never(rule) => table.never.push(rule),
                Self::Moves(least) => table.moves = Some(least),
            }
        }
        table
    }

    /// A `moves` that a win of this length meets with a fifth to spare, so that a small change of layout
    /// fails nothing. None where that would ask for nothing.
    pub fn nearly(length: usize) -> Option<Self> {
        Some(length * 4 / 5).filter(|&least| least > 1).map(Self::Moves)
    }

    /// Its key in `expect`, and what stands under that.
    pub fn entry(&self) -> (&'static str, String) {
        match self.clone() {
            Self::Forms(rule) => ("forms", rule),
            Self::Breaks(rule) => ("breaks", rule),
            Self::Uses(kind) => ("uses", kind),
            Self::Never(rule) => ("never", rule),
            Self::Moves(least) => ("moves", least.to_string()),
        }
    }

    /// The constraint under which a search finds only wins that skip this expectation.
    pub fn negation(&self) -> Constraint {
        match self.clone() {
            Self::Forms(rule) => Constraint::NeverInForce(rule),
            Self::Breaks(rule) => Constraint::AlwaysInForce(rule),
            Self::Uses(kind) => Constraint::Untouched(kind),
            Self::Never(rule) => Constraint::OnceInForce(rule),
            Self::Moves(least) => Constraint::FewerMoves(least),
        }
    }
}

/// What gets one verdict. A win must meet all the expectations of one of its ways.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Requirement(pub Vec<Vec<Expectation>>);

impl Requirement {
    /// One for each entry of a lone table, and one for the whole of a list.
    pub fn all_of(tables: &[Expect]) -> Vec<Self> {
        match tables {
            [] => Vec::new(),
            [only] => Expectation::all_of(only).into_iter().map(Self::from).collect(),
            _ => vec![Self(tables.iter().map(Expectation::all_of).collect())],
        }
    }

    pub fn only(&self) -> Option<&Expectation> {
        match &self.0[..] {
            [way] if way.len() == 1 => way.first(),
            _ => None,
        }
    }
}

impl From<Expectation> for Requirement {
    fn from(expectation: Expectation) -> Self {
        Self(vec![vec![expectation]])
    }
}
