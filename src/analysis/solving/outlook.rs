//! How things stand in the middle of a game: whether a win is left, and what to do next.

use std::time::Duration;

use super::searcher::Searcher;
use super::trace::Trace;
use super::{Expectation, is_solvable};
use crate::analysis::CompiledLevel;
use crate::engine::search::{Budget, Goal, Supervisor};
use crate::engine::{Game, Move, Outcome};
use crate::replay::{self, Standing};
use crate::text::{escape, phrase};

const HINT: Budget = Budget { time: Some(Duration::from_secs(10)), states: None, memory: 256 << 20 };

/// Whether it is proved, with no search, that no more moves can win.
fn is_hopeless(level: &CompiledLevel, game: &Game) -> bool {
    match game.outcome() {
        Outcome::Destroyed(_) => true,
        Outcome::Playing | Outcome::Stuck => {
            is_solvable(level) && !level.view().has_other_ending() && !game.reach().may_win()
        }
        _ => false,
    }
}

/// The first move after which it can be proved that no win is left.
pub fn no_win_after(
    level: &CompiledLevel,
    moves: &[Move],
    budget: &Budget,
    supervisor: &dyn Supervisor,
) -> Option<usize> {
    let mut searcher = Searcher::new(level, budget, supervisor);
    let last = game_after(level, moves).filter(|game| is_solvable(level) && !game.used_chance())?.at();
    searcher
        .share(2, |searcher| is_lost(searcher, &moves[..last]))
        .then(|| first_lost(&mut searcher, &moves[..last]))
}

/// For moves after which no win is left. A lost game stays lost, so this is a binary search.
fn first_lost(searcher: &mut Searcher, moves: &[Move]) -> usize {
    let (mut low, mut lost) = (0, moves.len());
    while low < lost {
        let (middle, sharers) = (low.midpoint(lost), (lost - low).ilog2() as usize + 1);
        match searcher.share(sharers, |searcher| is_lost(searcher, &moves[..middle])) {
            true => lost = middle,
            false => low = middle + 1,
        }
    }
    lost
}

fn game_after(level: &CompiledLevel, moves: &[Move]) -> Option<Game> {
    let mut game = level.game()?;
    game.play_all(moves);
    Some(game)
}

fn is_lost(searcher: &mut Searcher, moves: &[Move]) -> bool {
    let level = searcher.level;
    !searcher.is_spent()
        && game_after(level, moves).is_some_and(|game| {
            is_hopeless(level, &game) || {
                let answer = searcher.search_on(&level.board_to_play(), moves, Goal::FirstWin, &[]);
                answer.is_proved && answer.win.is_none()
            }
        })
}

/// The result of `no_win_after`, as a sentence.
pub fn no_win_left(at: usize) -> String {
    match at {
        0 => "This level has no win, whatever the moves.".into(),
        _ => format!("No win is left after move {}.", phrase::thousands(at)),
    }
}

pub struct MoveHint {
    /// One or two sentences, safe to print.
    pub text: String,
    /// All the moves of the win, from the start. Empty if there is none.
    pub win: Vec<Move>,
}

/// The next step of a win. It follows `known`, the win of an earlier hint, or a stored solution, for as long as the
/// player does.
pub fn hint(level: &CompiledLevel, played: &[Move], known: &[Move], supervisor: &dyn Supervisor) -> MoveHint {
    let nothing = |text: String| MoveHint { text, win: Vec::new() };
    let Some(game) = game_after(level, played).filter(|_| is_solvable(level)) else {
        return nothing("This level cannot be searched.".into());
    };
    if game.outcome().is_over() {
        return nothing(replay::ending(&game));
    }
    let goes_on = |route: &&[Move]| {
        route.starts_with(played)
            && game_after(level, route).is_some_and(|end| Standing::of(&end) == Standing::Wins)
    };
    let mut searcher = Searcher::new(level, &HINT, supervisor);
    let route = [known].into_iter().chain(level.puzzle.solutions.iter().map(Vec::as_slice)).find(goes_on);
    searcher.wins.extend(route.map(|route| Trace::of(level, route)));
    if route.is_none()
        && (is_hopeless(level, &game) || searcher.search(played, Goal::Win, &[]).is_proved)
        && searcher.wins.is_empty()
    {
        let at = if game.used_chance() { played.len() } else { first_lost(&mut searcher, played) };
        return nothing(no_win_left(at) + if at > 0 { " Undo to before it." } else { "" });
    }
    match searcher.wins.pop() {
        Some(win) => step_of(level, win, played.len()),
        None => nothing("No win was found from here, but there may be one.".into()),
    }
}

fn step_of(level: &CompiledLevel, win: Trace, played: usize) -> MoveHint {
    let next = win.moves.get(played).copied();
    let step = next.and_then(Move::direction).map_or("wait".into(), |way| format!("go {}", way.name()));
    let aim = win.idea(level).iter().find(|deed| win.move_of(deed).is_some_and(|at| at > played));
    let text = match aim {
        Some(Expectation::Forms(rule)) => format!("Hint: {step}, and aim to form {}.", escape::rule(rule)),
        Some(Expectation::Breaks(rule)) => format!("Hint: {step}, and aim to break {}.", escape::rule(rule)),
        _ => format!("Hint: {step}."),
    };
    MoveHint { text, win: win.moves }
}
