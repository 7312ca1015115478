//! What a search is asked, and what it answers.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::model::{Board, Lexicon, Move, Physics};

/// A position, what to look for from there, and what the way there must obey.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub board: &'a Board,
    pub lexicon: &'a Arc<Lexicon>,
    pub physics: Physics,
    /// The search starts from the position after these moves. They are no part of the win that it
    /// returns, and the constraints do not apply to them.
    pub after: &'a [Move],
    pub goal: Goal,
    /// Only a win that obeys all of these counts.
    pub constraints: &'a [Constraint],
}

impl<'a> Query<'a> {
    /// Any win from the start.
    pub fn new(board: &'a Board, lexicon: &'a Arc<Lexicon>, physics: Physics) -> Self {
        Self { board, lexicon, physics, after: &[], goal: Goal::Win, constraints: &[] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The first win that is found, however long. It only tells that there is one.
    FirstWin,
    /// Any win. A little more work goes into shortening it.
    Win,
    /// A win that is proved shortest.
    Shortest,
}

/// A condition on the way to a win. A rule is written in normal form, and a kind as a level writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// The rule is in force after no turn.
    NeverInForce(String),
    /// The rule is in force after every turn.
    AlwaysInForce(String),
    /// The rule is in force at the start, or after some turn. A query may have seven of these.
    OnceInForce(String),
    /// No turn takes a thing of this kind off its tile, by moving, changing or destroying it.
    Untouched(String),
    /// The win has fewer moves than this.
    FewerMoves(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    /// Stored states, the start included. With no time limit, the result is the same on every run.
    pub states: Option<usize>,
    /// In bytes.
    pub memory: usize,
}

/// A piece of work that may run on another thread.
pub type ParallelJob<'a> = Box<dyn FnOnce() + Send + 'a>;

/// What a search borrows from its caller: a clock, threads, and a way to be stopped.
pub trait Supervisor: Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Asked every few milliseconds, with the number of states so far.
    fn should_stop(&self, _states: usize) -> bool {
        false
    }

    /// How many jobs `run_all` could run at once just now. The result never depends on it.
    fn threads(&self) -> usize {
        1
    }

    /// Returns when all the jobs are done.
    fn run_all(&self, jobs: Vec<ParallelJob>) {
        jobs.into_iter().for_each(|job| job());
    }
}

/// One thread and a clock that stands still, for a budget that has no time limit.
#[cfg(any(test, fuzzing))]
pub struct Untimed;

#[cfg(any(test, fuzzing))]
impl Supervisor for Untimed {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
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
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Doubt {
    Budget,
    Stopped,
    /// A limit of play.
    Limit,
    Chance,
    /// The level can turn into something else.
    Transformed,
    Unplayed(String),
    /// Nothing can be WIN, and the level's aim is this word, BONUS or DONE, which is not a win.
    OtherGoal(String),
}
