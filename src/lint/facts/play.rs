//! The last stage: what comes of the stored solution, and of the first moves.

use std::cell;

use super::kinds::Kinds;
use super::level::LevelView;
use super::stillness::wait_may_matter;
use crate::engine::{Cell, Game, Move, ObjectId, Outcome, Physics, WordId};
use crate::replay::{PlayedTurn, Recording, ReplayFailure, Standing, Trail};

/// The work that a level may take for each byte of its text, however much the levels before it took.
const WORK_PER_BYTE: i64 = 100;

/// The work that play may still take in a file, so that many long solutions cannot hold up a check.
#[derive(Clone)]
pub struct PlayBudget(cell::Cell<i64>);

impl Default for PlayBudget {
    /// One level can use up only half of it.
    fn default() -> Self {
        Self((2 * Game::WORK).into())
    }
}

impl PlayBudget {
    /// The level at its start. None if it is not to be played, or if the budget is spent.
    pub fn start(&self, level: LevelView) -> Option<Game> {
        let tiles = level.board.width.saturating_mul(level.board.height);
        let mut game = (self.0.get() > tiles.min(Game::WORK) / 256).then(|| level.game()).flatten()?;
        self.0.update(|left| left - (Game::WORK - game.work_left()));
        game.set_work_left(game.work_left().min(self.0.get()));
        Some(game)
    }

    fn luck_may_matter(&self, level: LevelView, moves: &[Move], wins: bool) -> bool {
        let granted = self.0.get().min(Game::LUCK_WORK);
        let mut work_left = granted;
        let may_matter =
            Game::luck_may_matter(&level.board_to_play(), &level.book.lexicon, moves, wins, &mut work_left);
        self.0.update(|left| left - (granted - work_left));
        may_matter
    }

    fn add_share(&self, level: LevelView) {
        let bytes = (level.map.whole.end() - level.map.whole.start()) as i64;
        self.0.update(|left| left.max(WORK_PER_BYTE * bytes));
    }

    fn charge(&self, from: &Game, to: &Game, times: i64) {
        self.0.update(|left| left - (from.work_left() - to.work_left()) * times);
    }
}

pub enum SolutionResult {
    Missing,
    Wins(Trail),
    Fails(Box<ReplayFailure>),
    /// It was not played to its end, luck decides it, or the level has an error.
    Undecided,
}

pub enum UncheckedCause {
    /// The replay stopped at this word, or at this limit, on this move.
    Unplayed(WordId, usize),
    Limit(String, usize),
    /// The file's other levels have used up the budget.
    Budget,
    Luck {
        wins: bool,
    },
    /// Part of the level cannot be read, and the finding that says so is silenced.
    Damage,
}

pub enum Opening {
    Ordinary,
    /// By a wait, which is the turn given.
    Won(Box<PlayedTurn>),
    /// By every move; the turn given is the wait.
    Lost(Box<PlayedTurn>),
    Undecided,
}

pub struct PlayFacts {
    pub solution: SolutionResult,
    /// Why the stored solution could not be judged, unless an error or `physics = "none"` says why.
    pub doubt: Option<UncheckedCause>,
    /// Which of the level's solutions those two are about: the first that fails, or else is in doubt.
    pub index: usize,
    pub opening: Opening,
}

impl PlayFacts {
    pub fn new(level: LevelView, kinds: &Kinds, has_error: bool, budget: &PlayBudget) -> Self {
        budget.add_share(level);
        let is_played = level.puzzle.physics != Physics::None && !level.book.overflowed;
        let has_solution = !level.puzzle.solutions.is_empty();
        let is_too_full = level.board.object_count() >= Game::THINGS;
        let looks_at_opening = !is_too_full
            && is_played
            && !has_error
            && !level.notes.is_world_map
            && wait_may_matter(level, kinds);
        let start = (looks_at_opening || is_played && has_solution).then(|| budget.start(level)).flatten();
        let opening = match &start {
            Some(start) if looks_at_opening => opening(start, budget),
            _ if looks_at_opening || !is_played => Opening::Undecided,
            _ => Opening::Ordinary,
        };
        let (index, solution, doubt) = match &start {
            Some(start) if has_solution => worst_solution(level, start, has_error, budget),
            _ if is_played && !has_solution => (0, SolutionResult::Missing, None),
            _ => (0, SolutionResult::Undecided, is_played.then_some(UncheckedCause::Budget)),
        };
        Self { solution, doubt, index, opening }
    }

    pub fn is_won(&self) -> bool {
        matches!(self.solution, SolutionResult::Wins(_))
    }

    /// Whether a winning solution moves one of these words, or fills this gap.
    pub fn makes_use_of(&self, words: &[ObjectId], gap: Option<Cell>) -> bool {
        matches!(&self.solution, SolutionResult::Wins(trail) if trail.touches(words, gap))
    }
}

fn worst_solution(
    level: LevelView,
    start: &Game,
    has_error: bool,
    budget: &PlayBudget,
) -> (usize, SolutionResult, Option<UncheckedCause>) {
    let (mut trail, mut doubtful) = (Trail::default(), None);
    for (index, moves) in level.puzzle.solutions.iter().enumerate() {
        if index > 0 && budget.0.get() <= 0 {
            return (index, SolutionResult::Undecided, Some(UncheckedCause::Budget));
        }
        match solution(level, start, moves, has_error, budget) {
            (SolutionResult::Wins(own), None) => trail.merge(own),
            (failure @ SolutionResult::Fails(_), doubt) => return (index, failure, doubt),
            (result, doubt) => doubtful = doubtful.or(Some((index, result, doubt))),
        }
    }
    doubtful.unwrap_or((0, SolutionResult::Wins(trail), None))
}

fn solution(
    level: LevelView,
    start: &Game,
    moves: &[Move],
    has_error: bool,
    budget: &PlayBudget,
) -> (SolutionResult, Option<UncheckedCause>) {
    let replay = Recording::new(start.clone(), moves);
    budget.charge(start, &replay.end, 1);
    let (outcome, wins) = (replay.end.outcome(), Standing::of(&replay.end) == Standing::Wins);
    let doubt = match outcome {
        Outcome::Limit(_) if start.work_left() < Game::WORK / 2 && replay.end.work_left() <= 0 => {
            Some(UncheckedCause::Budget)
        }
        Outcome::Limit(limit) => Some(UncheckedCause::Limit(limit.to_string(), replay.end.at())),
        Outcome::Unplayed(word) => Some(UncheckedCause::Unplayed(word, replay.end.at())),
        _ => (replay.end.used_chance() && budget.luck_may_matter(level, moves, wins))
            .then_some(UncheckedCause::Luck { wins }),
    };
    if wins {
        return (SolutionResult::Wins(replay.trail), doubt);
    } else if has_error {
        return (SolutionResult::Undecided, None);
    }
    let failure =
        doubt.is_none().then(|| ReplayFailure::of(level.narrator(), start, moves, &replay)).flatten();
    // Finding the cause plays the moves up to three times more.
    budget.charge(start, &replay.end, if failure.is_some() { 3 } else { 0 });
    (failure.map_or(SolutionResult::Undecided, |failure| SolutionResult::Fails(Box::new(failure))), doubt)
}

fn opening(start: &Game, budget: &PlayBudget) -> Opening {
    let after = |input| {
        let mut game = start.clone();
        game.play(input);
        budget.charge(start, &game, 1);
        game
    };
    let is_lost =
        |game: &Game| matches!(game.outcome(), Outcome::Stuck | Outcome::Destroyed(_)) && !game.used_chance();
    let waited = after(Move::Wait);
    let turn = |after| Box::new(PlayedTurn { before: start.clone(), after });
    match waited.outcome() {
        _ if waited.used_chance() => Opening::Undecided,
        Outcome::Unplayed(_) | Outcome::Limit(_) => Opening::Undecided,
        Outcome::Won => Opening::Won(turn(waited)),
        _ if start.outcome() == Outcome::Playing
            && is_lost(&waited)
            && Move::ALL
                .into_iter()
                .filter(|&input| input != Move::Wait)
                .all(|input| is_lost(&after(input))) =>
        {
            Opening::Lost(turn(waited))
        }
        _ => Opening::Ordinary,
    }
}
