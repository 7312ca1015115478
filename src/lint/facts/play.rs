//! The last stage: what comes of the stored solution, and of the first moves.

use super::kinds::Kinds;
use super::level::LevelView;
use super::stillness::wait_may_matter;
use crate::engine::{Cell, Game, Move, ObjectId, Outcome, Physics};
use crate::lint::story::{Failure, PlayedTurn, Replay, Standing, Trail};

/// The work that play may still take in a file, so that many long solutions cannot hold up a check.
#[derive(Clone, Copy)]
pub struct PlayBudget(i64);

impl Default for PlayBudget {
    /// One level can use up only half of it.
    fn default() -> Self {
        Self(2 * Game::WORK)
    }
}

impl PlayBudget {
    fn start(&mut self, level: LevelView) -> Option<Game> {
        let mut game = (self.0 > 0).then(|| level.game()).flatten()?;
        self.0 -= Game::WORK - game.work_left();
        game.set_work_left(game.work_left().min(self.0));
        Some(game)
    }

    fn charge(&mut self, from: &Game, to: &Game, times: i64) {
        self.0 -= (from.work_left() - to.work_left()) * times;
    }
}

pub enum Solution {
    Missing,
    Wins(Trail),
    Fails(Box<Failure>),
    /// It was not played to its end, or lost by chance or on a board with an error.
    Undecided,
}

pub enum Opening {
    Ordinary,
    /// By a wait, which is the turn given.
    Won(Box<PlayedTurn>),
    /// By every move; the turn given is the wait.
    Lost(Box<PlayedTurn>),
    Undecided,
}

pub struct Play {
    pub solution: Solution,
    pub opening: Opening,
}

impl Play {
    pub fn new(level: LevelView, kinds: &Kinds, has_error: bool, budget: &mut PlayBudget) -> Self {
        let is_played = level.puzzle.physics != Physics::None && !level.book.overflowed;
        let moves = level.puzzle.solution.as_deref();
        let is_too_full = level.board.object_count() >= Game::THINGS;
        let looks_at_opening = !is_too_full
            && is_played
            && !has_error
            && !level.notes.is_world_map
            && wait_may_matter(level, kinds);
        let start = (looks_at_opening || is_played && moves.is_some()).then(|| budget.start(level)).flatten();
        Self {
            opening: match &start {
                Some(start) if looks_at_opening => opening(start, budget),
                _ if looks_at_opening || !is_played => Opening::Undecided,
                _ => Opening::Ordinary,
            },
            solution: match (&start, moves) {
                (Some(start), Some(moves)) => solution(level, start, moves, has_error, budget),
                (_, None) if is_played => Solution::Missing,
                _ => Solution::Undecided,
            },
        }
    }

    pub fn is_won(&self) -> bool {
        matches!(self.solution, Solution::Wins(_))
    }

    /// Whether a winning solution moves one of these words, or fills this gap.
    pub fn makes_use_of(&self, words: &[ObjectId], gap: Option<Cell>) -> bool {
        matches!(&self.solution, Solution::Wins(trail) if trail.touches(words, gap))
    }
}

fn solution(
    level: LevelView,
    start: &Game,
    moves: &[Move],
    has_error: bool,
    budget: &mut PlayBudget,
) -> Solution {
    let replay = Replay::new(start.clone(), moves);
    budget.charge(start, &replay.end, 1);
    if Standing::of(&replay.end) == Standing::Wins {
        return Solution::Wins(replay.trail);
    }
    let failure = (!has_error).then(|| Failure::of(level.narrator(), start, moves, &replay)).flatten();
    // Finding the cause plays the moves up to three times more.
    budget.charge(start, &replay.end, if failure.is_some() { 3 } else { 0 });
    failure.map_or(Solution::Undecided, |failure| Solution::Fails(Box::new(failure)))
}

fn opening(start: &Game, budget: &mut PlayBudget) -> Opening {
    let mut after = |input| {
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
