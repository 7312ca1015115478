//! Decides which searches a level needs, and shares its budget among them.

use std::time::Duration;

use super::expectation::Expectation;
use super::stored::{Stored, stored};
use super::trace::Trace;
use super::verdict::{Comparison, Expected, Solved, Status};
use crate::analysis::CompiledLevel;
use crate::engine::search::{Answer, Budget, Constraint, Doubt, Goal, Query, Supervisor, search};
use crate::engine::{Expect, Physics, Reach};

/// Proofs by `reach` are not charged to the budget, so only this many expectations of a level get one.
const MAX_REACH_PROOFS: usize = 8;

#[derive(Clone)]
pub struct Request {
    /// For all the searches of the level together.
    pub budget: Budget,
    /// Ignore the stored solution.
    pub is_fresh: bool,
    pub wants_shortest: bool,
}

/// A world map is no puzzle, and a level that is damaged or has no physics is not played.
pub fn is_solvable(level: &CompiledLevel) -> bool {
    level.is_whole && !level.notes.is_world_map && level.puzzle.physics != Physics::None
}

/// None unless the level `is_solvable`.
pub fn solve(level: &CompiledLevel, request: &Request, supervisor: &dyn Supervisor) -> Option<Solved> {
    if !is_solvable(level) {
        return None;
    }
    let (start, own) = (supervisor.now(), stored(level));
    let expectations = level.puzzle.expect.as_ref().map(Expectation::all_of).unwrap_or_default();
    let own_win = match (&level.puzzle.solution, &own) {
        (Some(moves), &Stored::Wins { at, used_chance }) if expectations.is_empty() && !request.is_fresh => {
            Some(Trace::without_rules(&moves[..at], used_chance))
        }
        (Some(moves), Stored::Wins { .. }) => Some(Trace::of(level, moves)),
        _ => None,
    };
    let mut solver = Solver {
        level,
        supervisor,
        budget: &request.budget,
        start,
        shows_best: request.is_fresh || request.wants_shortest,
        wins: Vec::new(),
        solved: Solved {
            stored: if request.is_fresh { Stored::None } else { own.clone() },
            is_worth_storing: own == Stored::None || own.is_broken(),
            ..Solved::default()
        },
    };
    let ignored = match own_win {
        Some(win) if !request.is_fresh => {
            solver.keep(win, false);
            None
        }
        ignored => ignored,
    };

    let is_shortest_last = request.wants_shortest && !expectations.is_empty();
    match &solver.solved.stored {
        _ if request.wants_shortest && !is_shortest_last => solver.find_win(Goal::Shortest),
        Stored::Wins { .. } => {}
        Stored::Unplayed { word, .. } if expectations.is_empty() => {
            solver.solved.doubt = Some(word.clone().map_or(Doubt::Limit, Doubt::Unplayed));
        }
        _ => solver.find_win(Goal::Win),
    }
    if !solver.wins.is_empty() {
        solver.hunt_shortcuts(expectations, usize::from(is_shortest_last));
        if is_shortest_last {
            solver.find_win(Goal::Shortest);
        }
    }
    Some(solver.finish(ignored.filter(|_| level.puzzle.expect.is_none())))
}

/// An `expect` that the win found would meet, for a level that has none.
pub fn draft_expect(level: &CompiledLevel, solved: &Solved) -> Option<Expect> {
    let win = solved.win.as_ref().filter(|_| level.puzzle.expect.is_none())?;
    let draft = Expect { moves: solved.is_shortest.then_some(win.len()), ..Trace::of(level, win).deeds() };
    (draft != Expect::default()).then_some(draft)
}

struct Solver<'a> {
    level: &'a CompiledLevel,
    supervisor: &'a dyn Supervisor,
    budget: &'a Budget,
    start: Duration,
    /// Whether a shortcut may be reported as the level's win, if it is the shortest found.
    shows_best: bool,
    /// Every win met so far.
    wins: Vec<Trace>,
    solved: Solved,
}

impl Solver<'_> {
    /// Runs one search. It gets an equal part of the remaining budget, among `sharers` searches still to
    /// run.
    fn search(&mut self, goal: Goal, constraints: &[Constraint], sharers: usize) -> Answer {
        let (level, start) = (self.level, self.supervisor.now());
        let Budget { time, states, memory } = *self.budget;
        let budget = Budget {
            time: time.map(|time| time.saturating_sub(start - self.start) / sharers as u32),
            states: states.map(|states| states.saturating_sub(self.solved.states) / sharers),
            memory,
        };
        if budget.states == Some(0) || budget.time == Some(Duration::ZERO) {
            return Answer { doubt: Some(Doubt::Budget), ..Answer::default() };
        }
        let board = level.board_to_play();
        let query =
            Query { goal, constraints, ..Query::new(&board, &level.book.lexicon, level.puzzle.physics) };
        let mut answer = search(&query, &budget, self.supervisor);
        self.solved.states += answer.states;
        self.solved.ran_out_of_memory |= answer.doubt == Some(Doubt::Budget)
            && (answer.win.is_none() || goal == Goal::Shortest)
            && budget.states.is_none_or(|states| answer.states < states)
            && budget.time.is_none_or(|time| self.supervisor.now() - start < time);
        // A door leads to another level, where the win may lie.
        answer.is_proved &= level.notes.links.is_empty();
        answer
    }

    /// Records a win, and makes it the one to report if it is the best so far.
    fn keep(&mut self, win: Trace, is_found: bool) {
        let rank = (win.used_chance, win.moves.len());
        if self.solved.win.as_ref().is_none_or(|best| rank < (self.solved.used_chance, best.len())) {
            self.solved.win = Some(win.moves.clone());
            (self.solved.is_found, self.solved.used_chance) = (is_found, win.used_chance);
        }
        self.wins.push(win);
    }

    /// None if the level can end well without a win, since `reach` then proves nothing.
    fn reach(&self) -> Option<Reach> {
        let level = self.level.view();
        (!level.has_other_ending()).then(|| level.reach(Reach::WORK))
    }

    fn find_win(&mut self, goal: Goal) {
        if let Some(reason) =
            self.reach().filter(|_| self.wins.is_empty()).and_then(|mut reach| reach.no_win())
        {
            self.solved.reason = Some(self.level.view().explain_no_win(&reason));
            self.solved.status = Status::Unwinnable;
            return;
        }
        let Answer { win, is_proved, doubt, reason, .. } = self.search(goal, &[], 1);
        self.solved.doubt = doubt;
        match win {
            Some(moves) => {
                self.keep(Trace::of(self.level, &moves), true);
                let is_best = self.solved.win.as_ref().is_some_and(|best| best.len() == moves.len());
                self.solved.is_shortest = is_proved && is_best && !self.solved.used_chance;
            }
            None if is_proved && self.wins.is_empty() => {
                (self.solved.status, self.solved.reason) = (Status::Unwinnable, reason)
            }
            None => {}
        }
    }

    fn cannot_be_skipped(&self, expectation: &Expectation) -> bool {
        let (rule, is_in_force) = match expectation {
            Expectation::Forms(rule) => (rule, false),
            Expectation::Breaks(rule) => (rule, true),
            Expectation::Moves(_) => return false,
        };
        self.reach().is_some_and(|reach| !reach.may_win_with(rule, is_in_force))
    }

    fn hunt_shortcuts(&mut self, expectations: Vec<Expectation>, later_searches: usize) {
        let count = expectations.len();
        for (index, expectation) in expectations.into_iter().enumerate() {
            let is_open = self.wins.iter().all(|win| win.used_chance || win.meets(&expectation));
            let mut is_proved = is_open && index < MAX_REACH_PROOFS && self.cannot_be_skipped(&expectation);
            if is_open && !is_proved {
                let answer =
                    self.search(Goal::Win, &[expectation.negation()], count - index + later_searches);
                is_proved = answer.is_proved && answer.win.is_none();
                match answer.win.map(|moves| Trace::of(self.level, &moves)) {
                    Some(win) if self.shows_best => self.keep(win, true),
                    win => self.wins.extend(win),
                }
            }
            let is_idle = self.wins[0].is_met_at_start(&expectation);
            self.solved.expectations.push(Expected {
                expectation,
                shortcut: None,
                used_chance: false,
                is_proved: is_proved && !is_idle,
                is_idle,
            });
        }
    }

    fn finish(self, ignored: Option<Trace>) -> Solved {
        let Self { wins, mut solved, .. } = self;
        // A win that was found for one expectation may skip another too.
        for expected in &mut solved.expectations {
            let skipping = wins.iter().filter(|win| !win.meets(&expected.expectation));
            if let Some(win) = skipping.min_by_key(|win| (win.used_chance, win.moves.len())) {
                (expected.shortcut, expected.used_chance, expected.is_proved) =
                    (Some(win.moves.clone()), win.used_chance, false);
            }
        }
        let best = wins.iter().find(|win| Some(&win.moves) == solved.win.as_ref());
        solved.comparison = ignored.zip(best).map(|(stored, found)| Comparison {
            stored_length: stored.moves.len(),
            unneeded: stored.beyond(found),
        });
        solved.is_worth_storing &= solved.win.as_ref().is_some_and(|win| !win.is_empty());
        solved.status = match (&solved.win, &solved.doubt) {
            (Some(_), _) => Status::Solved,
            (None, Some(Doubt::Unplayed(_))) => Status::Unplayed,
            (None, _) => solved.status,
        };
        solved
    }
}
