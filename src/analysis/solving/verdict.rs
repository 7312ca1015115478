//! All that is known of a level once it has been solved.

use super::expectation::Expectation;
use super::stored::Stored;
use crate::engine::Move;
use crate::engine::search::Doubt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Solved,
    Unwinnable,
    #[default]
    Undecided,
    Unplayed,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["solved", "unwinnable", "undecided", "unplayed"][self as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Solved {
    pub status: Status,
    /// `Stored::None` if the request ignores the stored solution.
    pub stored: Stored,
    pub win: Option<Vec<Move>>,
    /// Whether `win` comes from a search.
    pub is_found: bool,
    pub is_shortest: bool,
    /// Whether `win` needs the luck of the fixed seed.
    pub used_chance: bool,
    /// Whether `win` may be stored: the level has no solution that wins, or might.
    pub is_worth_storing: bool,
    /// The number of states that all the searches stored.
    pub states: usize,
    /// Why nothing was proved. It is also None if the reason is a door to another level.
    pub doubt: Option<Doubt>,
    /// Why the level is unwinnable.
    pub reason: Option<String>,
    pub expectations: Vec<Expected>,
    /// How an ignored solution compares with `win`.
    pub comparison: Option<Comparison>,
    /// A search ran out of memory, so a run with more might decide more.
    pub ran_out_of_memory: bool,
}

/// The result for one expectation.
#[derive(Clone, Debug)]
pub struct Expected {
    pub expectation: Expectation,
    /// A win that skips the expectation.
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
    /// The rules that the stored solution forms or breaks, and the new win does not.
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
