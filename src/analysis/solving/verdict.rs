//! All that is known of a level once it has been solved.

use super::expectation::{Expectation, Requirement};
use super::stored::Stored;
use crate::analysis::update::PuzzleUpdate;
use crate::engine::search::Doubt;
use crate::engine::{Expect, Move};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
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

/// In a browser it passes between workers as JSON. No search there asks for an update.
#[derive(Clone, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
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
    pub shortcuts: Vec<Shortcut>,
    /// The number of moves that came before `win`, if the request gave some.
    pub after: usize,
    /// Nothing was searched, as the request asked only for a replay.
    pub is_replay_only: bool,
    /// What the request wants written.
    #[cfg_attr(target_family = "wasm", serde(skip))]
    pub update: PuzzleUpdate,
    /// What stands behind the `expect` of that update.
    #[cfg_attr(target_family = "wasm", serde(skip))]
    pub guard: Option<DraftedExpect>,
    /// How an ignored solution compares with `win`.
    pub comparison: Option<Comparison>,
    /// A search ran out of memory, so a run with more might decide more.
    pub ran_out_of_memory: bool,
}

/// The result for one requirement.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Expected {
    pub requirement: Requirement,
    /// The index of the shortcut that skips it.
    pub shortcut: Option<usize>,
    /// Whether it is proved that there is no shortcut.
    pub is_proved: bool,
    /// It is met before the first move, so it tests nothing and never counts as proved.
    pub is_idle: bool,
}

/// A win that skips something.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Shortcut {
    pub moves: Vec<Move>,
    pub used_chance: bool,
    /// "a win in 62 moves forms WATER IS FLAG at move 61, and never forms ROCK IS FLAG". Safe to print.
    pub story: String,
    /// The table of `expect` that would let it pass.
    pub way: Expect,
}

/// An `expect` that has been worked out.
#[derive(Clone, Debug)]
pub struct DraftedExpect {
    pub table: Expect,
    pub expectations: Vec<Expected>,
    /// The wins that kept something out of it.
    pub ways_round: Vec<Shortcut>,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Comparison {
    pub stored_length: usize,
    /// The rules that the stored solution forms or breaks, and the new win does not.
    pub unneeded: Vec<Expectation>,
}

impl Solved {
    pub fn unmet(&self) -> impl Iterator<Item = (&Expected, &Shortcut)> {
        self.expectations.iter().filter_map(|expected| Some((expected, &self.shortcuts[expected.shortcut?])))
    }

    /// Whether any part of the verdict rests on the fixed seed.
    pub fn involves_chance(&self) -> bool {
        self.used_chance
            || self.doubt == Some(Doubt::Chance)
            || matches!(self.stored, Stored::Fails { used_chance: true, .. })
            || self.shortcuts.iter().any(|shortcut| shortcut.used_chance)
    }

    /// Whether a shortcut needs no luck.
    pub fn has_sure_shortcut(&self) -> bool {
        self.shortcuts.iter().any(|shortcut| !shortcut.used_chance)
    }
}
