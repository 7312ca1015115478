//! Runs the searches of one level on one budget, and keeps the wins that they find.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::expectation::Expectation;
use super::trace::Trace;
use crate::analysis::CompiledLevel;
use crate::engine::search::{Answer, Budget, Constraint, Doubt, Goal, Query, Supervisor, search};
use crate::engine::{Board, Move, Reach};

/// Expectations that one win is to skip, all at once.
pub type Skips = BTreeSet<Expectation>;

/// What earlier hunts in a level have come to.
#[derive(Default)]
pub struct Settled {
    pub impossible: Vec<Skips>,
    /// A search for these found nothing, and proved nothing.
    pub given_up: Vec<Skips>,
    pub by_reach: BTreeMap<Expectation, bool>,
}

pub struct Searcher<'a> {
    pub level: &'a CompiledLevel,
    supervisor: &'a dyn Supervisor,
    /// When the present share ends, by the clock and by the count of states.
    deadline: Option<Duration>,
    state_limit: Option<usize>,
    memory: usize,
    /// The number of states that all the searches stored.
    pub states: usize,
    pub ran_out_of_memory: bool,
    /// Every win met so far.
    pub wins: Vec<Trace>,
    pub(super) settled: Settled,
}

impl<'a> Searcher<'a> {
    pub fn new(level: &'a CompiledLevel, budget: &Budget, supervisor: &'a dyn Supervisor) -> Self {
        Self {
            level,
            supervisor,
            deadline: budget.time.map(|time| supervisor.now() + time),
            state_limit: budget.states,
            memory: budget.memory,
            states: 0,
            ran_out_of_memory: false,
            wins: Vec::new(),
            settled: Settled::default(),
        }
    }

    /// Starts on a new budget.
    pub fn renew(&mut self, budget: &Budget) {
        self.deadline = budget.time.map(|time| self.supervisor.now() + time);
        self.state_limit = budget.states.map(|states| self.states.saturating_add(states));
    }

    fn left(&self) -> Budget {
        Budget {
            time: self.deadline.map(|deadline| deadline.saturating_sub(self.supervisor.now())),
            states: self.state_limit.map(|limit| limit.saturating_sub(self.states)),
            memory: self.memory,
        }
    }

    pub fn is_spent(&self) -> bool {
        let Budget { time, states, .. } = self.left();
        states == Some(0) || time == Some(Duration::ZERO)
    }

    pub fn is_stopped(&self) -> bool {
        self.supervisor.should_stop(0)
    }

    /// Runs `work` on an equal part of what is left, among `sharers` that are still to run. What it does not
    /// use goes to the others.
    pub fn share<T>(&mut self, sharers: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let (whole, left) = ((self.deadline, self.state_limit), self.left());
        let (time, states) =
            (left.time.map(|time| time / sharers as u32), left.states.map(|states| states / sharers));
        self.renew(&Budget { time, states, ..left });
        let result = work(self);
        (self.deadline, self.state_limit) = whole;
        result
    }

    /// Searches any board with the level's words and physics, on all that is left.
    pub fn search_on(
        &mut self,
        board: &Board,
        after: &[Move],
        goal: Goal,
        constraints: &[Constraint],
    ) -> Answer {
        if self.is_spent() {
            return Answer { doubt: Some(Doubt::Budget), ..Answer::default() };
        }
        let (level, budget) = (self.level, self.left());
        let query = Query {
            after,
            goal,
            constraints,
            ..Query::new(board, &level.book.lexicon, level.puzzle.physics)
        };
        let mut answer = search(&query, &budget, self.supervisor);
        self.states += answer.states;
        self.ran_out_of_memory |= answer.doubt == Some(Doubt::Budget)
            && (answer.win.is_none() || goal == Goal::Shortest)
            && !self.is_spent();
        // A door leads to another level, where the win may lie.
        answer.is_proved &= level.notes.links.is_empty();
        answer
    }

    /// Searches the level from the position after some moves, and keeps the whole win.
    pub fn search(&mut self, after: &[Move], goal: Goal, constraints: &[Constraint]) -> Answer {
        let answer = self.search_on(&self.level.board_to_play(), after, goal, constraints);
        self.wins.extend(answer.win.as_ref().map(|win| Trace::of(self.level, &[after, win].concat())));
        answer
    }

    /// Looks for a win that is shorter than all so far. Returns whether the shortest is now proved so.
    pub fn shorten(&mut self, goal: Goal) -> bool {
        let Some(length) = self.wins.iter().map(|win| win.moves.len()).min() else { return false };
        self.search(&[], goal, &[Constraint::FewerMoves(length)]).is_proved
    }

    pub fn best(&self) -> Option<&Trace> {
        self.wins.iter().min_by_key(|win| win.rank())
    }

    /// None if the level can end well without a win, since `reach` then proves nothing.
    pub fn reach(&self) -> Option<Reach> {
        let level = self.level.view();
        (!level.has_other_ending()).then(|| level.reach(Reach::WORK))
    }
}
