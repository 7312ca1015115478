//! What a search is asked, and what it answers.

use std::time::Duration;

use crate::engine::model::Move;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Any win. A little more work goes into shortening it.
    Win,
    /// A win that is proved shortest.
    Shortest,
    /// A win that does not do what is expected of every win.
    Skipping(Expectation),
}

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

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    /// Stored states, the start included. With no time limit, the verdict is the same on every run.
    pub states: Option<usize>,
    /// In bytes.
    pub memory: usize,
}

pub trait Supervisor: Sync {
    /// Asked every few milliseconds, with the number of states so far.
    fn should_stop(&self, states: usize) -> bool;

    /// How many threads the search may use just now. The verdict never depends on it.
    fn threads(&self) -> usize;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// It has been replayed.
    pub win: Option<Vec<Move>>,
    /// With a win, that no shorter one exists. Without, that none does.
    pub is_proved: bool,
    pub states: usize,
    /// Why nothing is proved. It may be None for a win that nobody asked to prove shortest.
    pub doubt: Option<Doubt>,
    /// Why no win exists, in an author's words, where that can be said.
    pub reason: Option<String>,
    /// The win needs chance to go as it did.
    pub used_chance: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    Budget,
    Stopped,
    /// A limit of play.
    Limit,
    Chance,
    /// The level can turn into something else.
    Transformed,
    Unplayed(String),
}
