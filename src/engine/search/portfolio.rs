//! Lets the searches take turns: first until one finds a win, and then to find a shorter one.
//!
//! Turns are measured in work and not in time, so a budget of states gives the same result anywhere.

use super::exhaustive::{Exhaustive, Ordering};
use super::explore::Explorer;
use super::request::{Doubt, Goal};
use super::space::Observations;
use super::task::SearchTask;
use super::wins::Wins;
use crate::engine::model::Move;

/// One turn of an exhaustive search, in the edges that it follows.
const SLICE: usize = 2048;
/// The least and the most work for one turn of the explorer. About six take as long as one edge.
const EXPLORING: (usize, usize) = (4 * SLICE, 100 * SLICE);
/// The work that the explorer earns for its next turn with each new feature. In a level that is small
/// enough for a proof it soon finds none, and leaves the time to the exhaustive search.
const WORK_PER_FEATURE: usize = 1500;
/// How many of its discoveries the greedy search hands the explorer in one turn.
const HANDED_OVER: usize = 16;
/// The work of one hunt for a shorter win, for each move of the best. It is more where the first hunt took more.
const ROUND: usize = 3000;
/// The work that may go by with no gain before a win is left as it is, times the square of its length.
const PATIENCE: usize = 1500;
/// The same for a win under constraints, which is most often one of many that are hunted for.
const PATIENCE_IF_CONSTRAINED: usize = 300;
/// A longer win gets no more work than one of this length.
const LONG_WIN: usize = 100;

pub struct Portfolio<'a> {
    task: &'a SearchTask<'a>,
    goal: Goal,
    pub wins: Wins<'a>,
    /// The work that the explorer has had before the first win.
    first_hunt: usize,
    /// What all the states have shown, once it is proved that none of them wins.
    pub observations: Option<Observations>,
}

impl<'a> Portfolio<'a> {
    pub fn new(task: &'a SearchTask<'a>, goal: Goal) -> Self {
        Self { task, goal, wins: Wins::new(task), first_hunt: 0, observations: None }
    }

    /// Succeeds once it is proved that the query allows no win that is shorter than the best.
    pub fn run(&mut self) -> Result<(), Doubt> {
        let (mut uniform, mut explorer) =
            (Exhaustive::new(self.task, Ordering::UniformCost), Explorer::new(self.task));
        match self.find(&mut uniform, &mut explorer)? {
            true => Ok(()),
            false if self.goal == Goal::FirstWin => Err(Doubt::Budget),
            false => self.improve(&mut uniform, &mut explorer),
        }
    }

    /// Runs until there is a win or a proof, and returns whether there is a proof.
    fn find(&mut self, uniform: &mut Exhaustive, explorer: &mut Explorer) -> Result<bool, Doubt> {
        let mut greedy = Exhaustive::new(self.task, Ordering::Greedy);
        let mut work = EXPLORING.0;
        while self.wins.best.is_none() {
            // A low bound on the moves is proved long before any win is found.
            if self.task.monitor.move_bound.is_some() && self.advance(uniform, SLICE)? {
                return Ok(true);
            }
            if self.wins.best.is_none() && self.advance(&mut greedy, SLICE)? {
                self.observations = Some(greedy.observations());
                return Ok(true);
            }
            if self.wins.best.is_none() {
                greedy.take_discoveries(HANDED_OVER).iter().for_each(|moves| explorer.adopt(moves));
                let known = explorer.feature_count();
                self.explore(explorer, work)?;
                self.first_hunt += work;
                let earned = WORK_PER_FEATURE * explorer.feature_count().abs_diff(known);
                work = earned.min(2 * work).clamp(EXPLORING.0, EXPLORING.1);
            }
        }
        Ok(false)
    }

    fn improve(&mut self, uniform: &mut Exhaustive, explorer: &mut Explorer) -> Result<(), Doubt> {
        // Small levels are settled at once.
        let mut effort = 8 * SLICE;
        // The work since the best win last got shorter.
        let mut idle = 0;
        let mut follows_best = false;
        let patience = if self.task.monitor.limits_paths() { PATIENCE_IF_CONSTRAINED } else { PATIENCE };
        while !self.advance(uniform, effort)? {
            let (length, shortening) = (self.wins.best_length(), self.wins.work());
            let work = (ROUND * length.min(LONG_WIN)).max(self.first_hunt * 3 / 2);
            let is_stale = idle > patience * length.min(LONG_WIN).pow(2);
            let wants_proof = self.goal == Goal::Shortest
                || self.task.monitor.move_bound.is_some_and(|bound| length >= bound);
            if is_stale && !wants_proof {
                return Err(Doubt::Budget);
            }
            if !is_stale {
                self.wins.replan();
            }
            // A fresh start gains the most, as it may find another idea. Where that finds no win in
            // time, the next hunt starts from the positions along the best one.
            explorer.restart(self.wins.best.as_deref().filter(|_| follows_best));
            follows_best = !self.explore(explorer, work)? && !follows_best;
            idle = if self.wins.best_length() < length {
                0
            } else {
                idle + work + self.wins.work() - shortening
            };
            effort = if is_stale {
                2 * work
            } else if wants_proof {
                work / 4
            } else {
                SLICE
            };
        }
        Ok(())
    }

    /// Returns whether the search has run out of states. It fails if that proves nothing.
    fn advance(&mut self, search: &mut Exhaustive, effort: usize) -> Result<bool, Doubt> {
        search.tighten(self.wins.best_length().min(self.task.monitor.move_bound.unwrap_or(usize::MAX)));
        let has_run_out = search.advance(effort);
        match search.take_win()? {
            Some(win) if has_run_out == Ok(true) => self.wins.best = Some(win),
            win => win.into_iter().for_each(|win| self.offer(win)),
        }
        match (has_run_out?, search.blind_spot.clone()) {
            (true, Some(doubt)) => Err(doubt),
            (has_run_out, _) => Ok(has_run_out),
        }
    }

    /// Returns whether it has found a win.
    fn explore(&mut self, explorer: &mut Explorer, work: usize) -> Result<bool, Doubt> {
        Ok(explorer.advance(work)?.map(|win| self.offer(win)).is_some())
    }

    fn offer(&mut self, win: Vec<Move>) {
        match self.goal {
            Goal::FirstWin => self.wins.best = Some(win),
            Goal::Win | Goal::Shortest => self.wins.offer(win),
        }
    }
}
