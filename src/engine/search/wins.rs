//! Keeps the shortest win so far, and picks which win to make shorter next, and how.

use super::random::Rng;
use super::replanning::{Siting, replan};
use super::shortening::Shortener;
use super::task::SearchTask;
use crate::engine::model::Move;

/// The work of one replanning, times the square of the best win's length.
const REPLANNING: usize = 250;
/// A longer win gets no more work than one of this length.
const LONG_WIN: usize = 60;
/// A new win may hold a better idea, so it is replanned if it has at most so many percent of the best one's
/// moves.
const WORTH_A_TRY: usize = 170;
/// That goes on while it gains, and has at most so many percent.
const WORTH_GOING_ON: usize = 130;
/// After so many tries in vain, the best win gets that much work once more.
const TRIES_PER_RAISE: usize = 3;

pub struct Wins<'a> {
    task: &'a SearchTask<'a>,
    shortener: Shortener<'a>,
    rng: Rng,
    /// It may have more moves than the query allows.
    pub best: Option<Vec<Move>>,
    /// The last that was offered, until it has been replanned.
    latest: Option<Vec<Move>>,
    vain_tries: usize,
    replanning_work: usize,
}

impl<'a> Wins<'a> {
    pub fn new(task: &'a SearchTask<'a>) -> Self {
        let (shortener, rng) = (Shortener::new(task), Rng::default());
        Self { task, shortener, rng, best: None, latest: None, vain_tries: 0, replanning_work: 0 }
    }

    pub fn best_length(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, Vec::len)
    }

    pub fn work(&self) -> usize {
        self.shortener.work() + self.replanning_work
    }

    pub fn offer(&mut self, win: Vec<Move>) {
        self.latest = Some(self.shorten(win));
    }

    fn shorten(&mut self, win: Vec<Move>) -> Vec<Move> {
        let win = self.shortener.shorten(win);
        if win.len() < self.best_length() {
            (self.best, self.vain_tries) = (Some(win.clone()), 0);
        }
        win
    }

    /// Replans the latest win if it is worth a try, and else the best one, from a random move on.
    pub fn replan(&mut self) {
        let is_within = |win: &[Move], best: usize, percent: usize| 100 * win.len() <= percent * best;
        let Some(best) = self.best.clone() else { return };
        let latest = self.latest.take().filter(|win| is_within(win, best.len(), WORTH_A_TRY));
        let (mut siting, mut kept, mut share) = (Siting::Free, 0, 1);
        if latest.is_none() {
            siting = self.rng.pick([Siting::Free, Siting::Kept]);
            kept = if self.rng.percent(50) { self.rng.below(best.len() * 3 / 4) } else { 0 };
            share += self.vain_tries / TRIES_PER_RAISE;
            self.vain_tries += 1;
        }
        let mut win = latest.unwrap_or(best);
        loop {
            let most_work = share * REPLANNING * self.best_length().min(LONG_WIN).pow(2);
            let (shorter, work) = replan(self.task, &win, kept, siting, most_work);
            self.replanning_work += work;
            let Some(shorter) = shorter else { return };
            win = self.shorten(shorter);
            if !is_within(&win, self.best_length(), WORTH_GOING_ON) {
                return;
            }
            (siting, kept, share) = (siting.other(), 0, 1);
        }
    }
}
