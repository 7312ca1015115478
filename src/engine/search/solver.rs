//! From a query to an answer: find its start, run the portfolio, and replay the win.

use super::constraints::Monitor;
use super::meter::Meter;
use super::portfolio::Portfolio;
use super::request::{Answer, Budget, Doubt, Query, Supervisor};
use super::space::{other_goal, vital_words};
use super::task::SearchTask;
use crate::engine::model::{MAX_MOVES, Move};
use crate::engine::play::{Game, Outcome, Simulation, simulate};

pub fn search(query: &Query, budget: &Budget, supervisor: &dyn Supervisor) -> Answer {
    let meter = Meter::new(budget, supervisor);
    let answer =
        answer(query, &meter).unwrap_or_else(|doubt| Answer { doubt: Some(doubt), ..Answer::default() });
    Answer { states: meter.states().max(1), ..answer }
}

fn answer(query: &Query, meter: &Meter) -> Result<Answer, Doubt> {
    let (start, outcome) = start_of(query)?;
    let monitor = Monitor::new(query.constraints, &*start).ok_or(Doubt::Limit)?;
    let is_short_enough = |win: &Vec<Move>| monitor.move_bound.is_none_or(|bound| win.len() < bound);
    let proof = Answer { is_proved: true, ..Answer::default() };
    if outcome.is_over() {
        let is_won = outcome == Outcome::Won && monitor.pending_at_start(&*start) == 0;
        return Ok(Answer { win: is_won.then(Vec::new).filter(is_short_enough), ..proof });
    }
    let catalog = &start.start().catalog;
    if vital_words(&*start).is_some_and(|words| words.is_empty()) {
        other_goal(catalog.words).map_or(Ok(()), Err)?;
        return Ok(Answer {
            reason: Some("nothing can ever be WIN, as the board has no such word".into()),
            ..proof
        });
    }

    let task = SearchTask { start: &*start, monitor: &monitor, meter };
    let mut portfolio = Portfolio::new(&task, query.goal);
    let doubt = portfolio.run().err();
    if let Some(win) = portfolio.wins.best.filter(is_short_enough) {
        let used_chance = replay(query, &win).ok_or(Doubt::Limit)?;
        return Ok(Answer { win: Some(win), is_proved: doubt.is_none(), doubt, used_chance, ..proof });
    }
    doubt.map_or(Ok(()), Err)?;
    let Some(observations) = portfolio.observations.filter(|_| !monitor.limits_paths()) else {
        return Ok(proof);
    };
    observations.other_goal().map_or(Ok(()), Err)?;
    Ok(Answer { reason: observations.reason(catalog), ..proof })
}

/// The position that a query starts from, and how play stands there.
fn start_of(query: &Query) -> Result<(Box<dyn Simulation>, Outcome), Doubt> {
    let (mut simulation, mut outcome) =
        simulate(query.board, query.lexicon, query.physics).map_err(|_| Doubt::Limit)?;
    // A game has a budget of work for all its turns, and a simulation has none.
    if !query.after.is_empty() && matches!(new_game(query).outcome(), Outcome::Limit(_)) {
        return Err(Doubt::Limit);
    }
    for &input in query.after {
        if !outcome.is_over() {
            outcome = simulation.play(input);
        }
    }
    match outcome {
        Outcome::Unplayed(word) => {
            Err(Doubt::Unplayed(simulation.start().catalog.lexicon.name(word).to_owned()))
        }
        Outcome::Limit(_) => Err(Doubt::Limit),
        Outcome::Transformed => Err(Doubt::Transformed),
        Outcome::Playing | Outcome::Stuck | Outcome::Won | Outcome::Destroyed(_) => Ok((simulation, outcome)),
    }
}

fn new_game(query: &Query) -> Game {
    let mut game = Game::new(query.board, query.lexicon, query.physics);
    game.play_all(query.after);
    game
}

/// Whether a win needs chance. None if it is too long to be played.
fn replay(query: &Query, win: &[Move]) -> Option<bool> {
    let (mut game, length) = (new_game(query), query.after.len() + win.len());
    let is_won = length <= MAX_MOVES && game.play_all(win) == Outcome::Won && game.at() == length;
    debug_assert!(
        is_won || length > MAX_MOVES || matches!(game.outcome(), Outcome::Limit(_)),
        "a found win does not replay"
    );
    is_won.then(|| game.used_chance())
}
