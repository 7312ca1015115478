//! What a good playtester would say of a level: its best win, the other `ways` to win, and what is `spare`.
//!
//! Start at `review`. `wording` puts its result into the lines that every front end shows.

mod spare;
mod ways;
mod wording;

pub use spare::Spare;
pub use ways::Way;
pub use wording::{Line, Section};

use super::CompiledLevel;
use super::solving::{self, Searcher, Solved, Stored, Trace};
use crate::engine::search::{Budget, Goal, Supervisor};
use crate::replay::RuleChange;

#[derive(Clone, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// The status, and the best win.
    pub solved: Solved,
    /// The rules that the best win forms and breaks, by move.
    pub steps: Vec<RuleChange>,
    /// The best first.
    pub ways: Vec<Way>,
    /// It is proved that every win changes all the rules of one of the ways.
    pub has_all_ways: bool,
    pub spare: Vec<Spare>,
    /// How many things could not be shown to be needed, and were not found spare either.
    pub untested: usize,
}

impl Review {
    /// This review for the same board, with the solutions and `expect` that the level has now. None if one of
    /// those solutions beats its best win.
    pub fn judged_again(&self, level: &CompiledLevel) -> Option<Self> {
        let best = self.solved.win.as_ref().map_or(usize::MAX, Vec::len);
        let is_better =
            |result: &Stored| matches!(*result, Stored::Wins { at, used_chance: false } if at < best);
        let results = solving::replay_all(level);
        let mut review = (!results.iter().any(is_better)).then(|| self.clone())?;
        review.solved.stored = solving::worst_result(&results);
        for way in &mut review.ways {
            way.is_expected = ways::is_expected(level, &Trace::of(level, &way.moves));
        }
        Some(review)
    }
}

/// None unless the level `is_solvable`.
pub fn review(level: &CompiledLevel, budget: &Budget, supervisor: &dyn Supervisor) -> Option<Review> {
    if !solving::is_solvable(level) {
        return None;
    }
    let mut searcher = Searcher::new(level, budget, supervisor);
    let mut review = Review { solved: solving::first_win(&mut searcher), ..Review::default() };
    if searcher.wins.is_empty() {
        return Some(review);
    }
    let is_shortest =
        review.solved.is_shortest || searcher.share(3, |searcher| searcher.shorten(Goal::Shortest));
    review.has_all_ways = searcher.share(2, ways::search);
    (review.spare, review.untested) = spare::find(&mut searcher, is_shortest);
    review.ways = ways::list(&searcher);

    let best = searcher.best()?;
    review.steps.clone_from(&best.changes);
    review.solved = Solved {
        win: Some(best.moves.clone()),
        is_shortest: is_shortest
            && searcher.wins.iter().all(|win| win.moves.len() >= best.moves.len())
            && !best.used_chance,
        used_chance: best.used_chance,
        states: searcher.states,
        ran_out_of_memory: searcher.ran_out_of_memory,
        ..review.solved
    };
    Some(review)
}
