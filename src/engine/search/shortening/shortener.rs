//! The loop of the local search.

use super::mutations::mutate;
use super::script::{Strokes, perform};
use crate::engine::model::Move;
use crate::engine::search::macros::Pilot;
use crate::engine::search::random::Rng;
use crate::engine::search::task::SearchTask;
use crate::engine::search::tiles::Tiles;

/// The work that one win may take.
const MAX_WORK: usize = 2_000_000;
/// For each stroke, how many changes may fail in a row: with walks planned anew, and with each move kept.
const TRIES: usize = 12;
const LITERAL_TRIES: usize = 3;
/// How often, in percent, a change that saves nothing is kept, since it may open the way to one that does.
const PLATEAU: usize = 20;

pub struct Shortener<'a> {
    pilot: Pilot<'a>,
    task: &'a SearchTask<'a>,
    rng: Rng,
}

impl<'a> Shortener<'a> {
    pub fn new(task: &'a SearchTask<'a>) -> Self {
        Self { pilot: Pilot::new(task), task, rng: Rng::default() }
    }

    pub fn work(&self) -> usize {
        self.pilot.work
    }

    pub fn shorten(&mut self, mut win: Vec<Move>) -> Vec<Move> {
        let (end, has_terrain) = (self.work() + MAX_WORK, Tiles::fit(self.pilot.simulation.position().size));
        // Walks that are planned anew save the most. Where their exact steps matter, every move is kept.
        loop {
            let is_delicate = !has_terrain || self.descend(&mut win, true, end);
            let length = win.len();
            if is_delicate {
                self.descend(&mut win, false, end);
            }
            if win.len() == length || !has_terrain {
                return win;
            }
        }
    }

    /// Tries changes until many in a row have failed. Returns whether the win is delicate.
    fn descend(&mut self, win: &mut Vec<Move>, plans_walks: bool, end: usize) -> bool {
        let (mut script, mut failures) = (Strokes::of(&mut self.pilot, win, plans_walks), 0);
        let tries = if plans_walks { TRIES } else { LITERAL_TRIES };
        while failures < tries * script.strokes.len() && self.work() < end && self.task.meter.check().is_ok()
        {
            let (first, strokes) = mutate(&script.strokes, &mut self.rng);
            let (before, state) = &script.checkpoints[first];
            self.pilot.load(state, win.len() - before);
            failures += 1;
            if perform(&mut self.pilot, &strokes[first..], plans_walks) {
                let is_shorter = before + self.pilot.moves.len() < win.len();
                if is_shorter || self.rng.percent(PLATEAU) {
                    failures = if is_shorter { 0 } else { failures };
                    win.splice(*before.., self.pilot.moves.iter().copied());
                    script = Strokes::of(&mut self.pilot, win, plans_walks);
                }
            }
        }
        script.is_delicate
    }
}
