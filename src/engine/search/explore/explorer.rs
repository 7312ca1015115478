//! The explorer's loop: pick positions from the archive, run a batch of rollouts from them on as many
//! threads as are free, and offer what they reach to the archive in a fixed order.

use super::archive::Archive;
use super::rollout::Rollouts;
use crate::engine::model::{MAX_MOVES, Move};
use crate::engine::search::meter::Account;
use crate::engine::search::random::{Rng, mix};
use crate::engine::search::request::Doubt;
use crate::engine::search::task::SearchTask;
use crate::engine::search::tiles::Tiles;

const MAX_BATCH: usize = 128;
/// With fewer rollouts than this, starting a thread costs more than it saves.
const THREAD_BATCH: usize = 8;
/// An archive that has grown this large starts afresh. It is no share of the budget, since the result
/// must not depend on that.
const MAX_MEMORY: usize = 24 << 20;
/// How many positions along a win are explored from, in the hunt for a shorter one.
const SEEDS: usize = 256;

pub struct Explorer<'a> {
    task: &'a SearchTask<'a>,
    account: Account<'a>,
    /// One for each thread, and none for a board that is too large to plan on.
    workers: Vec<Rollouts<'a>>,
    archive: Archive,
    /// Only a win with fewer moves is of use.
    bound: usize,
    rng: Rng,
    /// Since the archive was started.
    rollouts: usize,
    /// What is left of the work that it has been given.
    credit: isize,
}

impl<'a> Explorer<'a> {
    pub fn new(task: &'a SearchTask<'a>) -> Self {
        let mut explorer = Self {
            task,
            account: Account::new(task.meter),
            workers: Vec::from_iter(Tiles::fit(task.start.position().size).then(|| Rollouts::new(task))),
            archive: Archive::default(),
            bound: 0,
            rng: Rng::default(),
            rollouts: 0,
            credit: 0,
        };
        explorer.restart(None);
        explorer
    }

    /// Forgets all. Given a win, it starts from the positions along it, and looks only for shorter ones.
    pub fn restart(&mut self, win: Option<&[Move]>) {
        (self.archive, self.rollouts) = (Archive::new(win.is_some()), 0);
        self.bound = win.map_or(MAX_MOVES + 1, <[Move]>::len);
        self.workers.iter_mut().for_each(Rollouts::clear);
        if let Some(worker) = self.workers.first_mut() {
            worker.retrace(&[], 1);
            win.into_iter().for_each(|win| worker.retrace(win, SEEDS));
        }
    }

    /// How many features it has seen since it last started afresh.
    pub fn feature_count(&self) -> usize {
        self.archive.feature_count()
    }

    /// Takes in the position after some moves, which another search has found.
    pub fn adopt(&mut self, moves: &[Move]) {
        // The last worker's samples are offered last, however many workers there are.
        self.workers.last_mut().into_iter().for_each(|worker| worker.retrace(moves, 1));
    }

    /// Does about so much work, or less if it finds a win.
    pub fn advance(&mut self, work: usize) -> Result<Option<Vec<Move>>, Doubt> {
        self.credit += work as isize;
        while self.credit > 0 && !self.workers.is_empty() {
            if self.archive.memory() > MAX_MEMORY {
                self.restart(None);
            }
            self.collect()?;
            if let Some(win) = self.run_batch() {
                self.credit = 0;
                return Ok(Some(win));
            }
            self.task.meter.check()?;
        }
        Ok(None)
    }

    /// Offers the archive what the workers have reached.
    fn collect(&mut self) -> Result<(), Doubt> {
        let scratch_memory: usize = self.workers.iter().map(Rollouts::memory).sum();
        for candidate in self.workers.iter().flat_map(Rollouts::candidates) {
            if self.archive.offer(&candidate) {
                self.account.add_state(self.archive.memory() + scratch_memory)?;
            }
        }
        self.workers.iter_mut().for_each(Rollouts::clear);
        Ok(())
    }

    /// Returns the shortest of its wins. Early batches are small, so that each learns from the last.
    fn run_batch(&mut self) -> Option<Vec<Move>> {
        let count = (1 + self.rollouts / 16).min(MAX_BATCH);
        self.rollouts += count;
        let batch: Vec<_> = (0..count).map(|_| (self.archive.select(), self.rng.below(1 << 31))).collect();
        let (task, threads) = (self.task, self.task.meter.threads(count / THREAD_BATCH));
        self.workers.extend((self.workers.len()..threads).map(|_| Rollouts::new(task)));
        let (archive, bound) = (&self.archive, self.bound);
        task.meter.share_out(&mut self.workers[..threads], &batch, |worker, &((_, elite), seed)| {
            let most_moves = bound.saturating_sub(1 + archive.depth(elite));
            worker.run(elite, archive.state(elite), most_moves, Rng(mix(seed as u64, 0)));
        });
        for (&((niche, _), _), &cost) in
            batch.iter().zip(self.workers.iter().flat_map(|worker| &worker.costs))
        {
            self.archive.charge(niche, cost);
            self.credit -= cost as isize;
        }
        let wins = self.workers.iter().flat_map(|worker| &worker.wins);
        let (elite, moves) = wins.min_by_key(|(elite, moves)| self.archive.depth(*elite) + moves.len())?;
        Some([&self.archive.path(*elite), &moves[..]].concat())
    }
}
