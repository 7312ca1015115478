//! All that is known of a level once it has been solved.

use super::expectation::Expectation;
use super::stored::Stored;
use crate::engine::Move;
use crate::engine::search::Doubt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Solved,
    Unwinnable,
    Undecided,
    Unplayed,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["solved", "unwinnable", "undecided", "unplayed"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub status: Status,
    /// None where it was to be ignored.
    pub stored: Stored,
    pub win: Option<Vec<Move>>,
    /// Whether `win` comes from a search.
    pub is_found: bool,
    pub is_shortest: bool,
    /// Whether `win` needs the luck of the fixed seed.
    pub used_chance: bool,
    /// Whether `win` may be stored: the level has no solution that wins, or might.
    pub is_worth_storing: bool,
    /// Stored by all the searches together.
    pub states: usize,
    /// Why there is no proof. None also where a door to another level stands in its way.
    pub doubt: Option<Doubt>,
    /// Why the level is unwinnable.
    pub reason: Option<String>,
    pub expectations: Vec<Expected>,
    /// How an ignored solution compares with `win`.
    pub comparison: Option<Comparison>,
    /// Some search ended for want of memory, so more of it might tell more.
    pub ran_out_of_memory: bool,
}

/// One thing that every win must do.
#[derive(Clone, Debug)]
pub struct Expected {
    pub expectation: Expectation,
    /// A win that does not do it.
    pub shortcut: Option<Vec<Move>>,
    pub used_chance: bool,
    /// Whether it is proved that there is no shortcut.
    pub is_proved: bool,
    /// It is met before the first move, so it tests nothing and never counts as proved.
    pub is_idle: bool,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub stored_length: usize,
    /// What the stored solution does, and the win does without.
    pub unneeded: Vec<Expectation>,
}

impl Solved {
    pub fn unmet(&self) -> impl Iterator<Item = (&Expected, &[Move])> {
        self.expectations.iter().filter_map(|expected| Some((expected, expected.shortcut.as_deref()?)))
    }

    /// Whether any part of the verdict rests on the fixed seed.
    pub fn involves_chance(&self) -> bool {
        self.used_chance
            || self.doubt == Some(Doubt::Chance)
            || matches!(self.stored, Stored::Fails { used_chance: true, .. })
            || self.expectations.iter().any(|expected| expected.used_chance)
    }

    /// Whether a shortcut needs no luck.
    pub fn has_sure_shortcut(&self) -> bool {
        self.unmet().any(|(expected, _)| !expected.used_chance)
    }
}
