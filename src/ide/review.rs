//! The reviews that an author has asked for, and what the text shows of them.

use std::sync::Arc;
use std::time::Duration;

use super::puzzle_id::PuzzleId;
use crate::analysis::review::{self, Review};
use crate::analysis::{Analysis, CompiledLevel, solving};
use crate::engine::search::{Budget, Supervisor};
use crate::text::{Span, cancel, phrase};

/// As much as `babalint review` takes.
pub const TIME: Duration = Duration::from_secs(10);
const BUDGET: Budget = Budget { time: Some(TIME), states: None, memory: 512 << 20 };
/// Those of earlier boards are kept too, so that an undo brings its review back.
const MAX_KEPT: usize = 32;

/// The reviews of one file. Each is kept under its board, and so outlives a change of `expect`.
#[derive(Clone, Default)]
pub struct Reviews {
    kept: Vec<(PuzzleId, Arc<Review>)>,
    /// The level that is being reviewed.
    pub running: Option<PuzzleId>,
}

/// None for a level that cannot be played.
pub fn run(level: &CompiledLevel, supervisor: &dyn Supervisor) -> Option<(PuzzleId, Review)> {
    Some((PuzzleId::of_board(level), review::review(level, &BUDGET, supervisor)?))
}

impl Reviews {
    pub fn record(&mut self, (board, review): (PuzzleId, Review)) {
        self.close(board);
        self.kept.truncate(MAX_KEPT - 1);
        self.kept.insert(0, (board, Arc::new(review)));
    }

    pub fn close(&mut self, board: PuzzleId) {
        self.kept.retain(|(other, _)| *other != board);
    }

    /// The review that holds for a level as it is now.
    pub fn of(&self, level: &CompiledLevel) -> Option<Review> {
        let board =
            (!self.kept.is_empty() && solving::is_solvable(level)).then(|| PuzzleId::of_board(level))?;
        self.kept.iter().find(|(other, _)| *other == board)?.1.judged_again(level)
    }

    pub fn is_running_on(&self, level: &CompiledLevel) -> bool {
        self.running.is_some_and(|puzzle| puzzle == PuzzleId::of(level))
    }

    /// The places in the text to fade, each with the reason. Neighbours share one, so that a wall is said once.
    pub fn spare_places(&self, analysis: &Analysis) -> Vec<(Span, String)> {
        let mut places = Vec::new();
        for level in analysis.levels.iter().inspect(|_| cancel::checkpoint()) {
            for spare in self.of(level).into_iter().flat_map(|review| review.spare) {
                let mut objects = Vec::from_iter(spare.objects.iter().map(|object| object.index()));
                objects.sort_unstable();
                let span = |&object: &usize| level.map.objects.get(object).map(|spans| spans.whole);
                let runs = objects.chunk_by(|a, b| a + 1 == *b).filter_map(|run| {
                    let (first, last) = (span(run.first()?)?, span(run.last()?)?);
                    Some(Span::new(first.start().min(last.start()), first.end().max(last.end())))
                });
                places.extend(runs.map(|run| (run, spare.summary())));
            }
        }
        places
    }
}

/// "Review: 2 ways, 1 spare".
pub fn title(review: &Review) -> String {
    match review.ways.len() {
        0 => "Review: no win".into(),
        ways => format!("Review: {}, {} spare", phrase::count(ways, "way"), review.spare.len()),
    }
}

/// All of it on one line, for an editor that has no board.
pub fn report(review: &Review) -> String {
    let sections = review.sections().into_iter().map(|section| {
        let lines = Vec::from_iter(section.lines.into_iter().map(|line| line.text));
        if lines.is_empty() { section.heading } else { format!("{} ({})", section.heading, lines.join("; ")) }
    });
    Vec::from_iter(sections).join(". ") + "."
}
