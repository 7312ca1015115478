//! From a query to an answer: a greedy search finds a win, and one by the fewest moves shortens it.

use super::constraints::Monitor;
use super::plan::{Plan, vital_words};
use super::request::{Answer, Budget, Doubt, Goal, Query, Supervisor};
use super::run::{Limits, Run, Yield};
use super::sightings::{self, Sightings};
use crate::engine::model::{MAX_MOVES, Move};
use crate::engine::play::{Game, Outcome, Simulation, simulate};

/// The states that go into shortening a win where nobody asked for the shortest.
const POLISH: usize = 10_000;

pub fn search(query: &Query, budget: &Budget, supervisor: &dyn Supervisor) -> Answer {
    let deadline = budget.time.and_then(|time| supervisor.now().checked_add(time));
    let undecided = |doubt| Answer { doubt: Some(doubt), states: 1, ..Answer::default() };
    let (simulation, outcome) = match start_of(query) {
        Ok(start) => start,
        Err(doubt) => return undecided(doubt),
    };
    let Some(monitor) = Monitor::new(query.constraints, &*simulation) else { return undecided(Doubt::Limit) };
    let bound = monitor.move_bound.unwrap_or(usize::MAX);
    if outcome.is_over() {
        let is_won = outcome == Outcome::Won && monitor.pending_at_start(&*simulation) == 0 && bound > 0;
        return Answer { win: is_won.then(Vec::new), is_proved: true, states: 1, ..Answer::default() };
    }
    let catalog = &simulation.start().catalog;
    let vital_words = vital_words(&*simulation);
    if vital_words.as_ref().is_some_and(Vec::is_empty) {
        let reason = Some("nothing can ever be WIN, as the board has no such word".into());
        return match sightings::other_goal(catalog.words) {
            Some(word) => undecided(Doubt::OtherGoal(word)),
            None => Answer { is_proved: true, states: 1, reason, ..Answer::default() },
        };
    }
    let all_states = budget.states.unwrap_or(usize::MAX);
    let run = |counts_moves, bound, earlier_states: usize, states: usize| {
        let limits = Limits {
            deadline,
            states: states.min(all_states - earlier_states),
            memory: budget.memory,
            earlier_states,
            supervisor,
        };
        let plan = Plan { counts_moves, monitor: &monitor, vital_words: vital_words.clone() };
        let found = Run::new(&*simulation, plan, limits, bound).finish();
        Yield { states: earlier_states + found.states, ..found }
    };

    // With a bound on the moves, the first search is only a quick try at beating it.
    let first =
        run(false, usize::MAX, 0, if bound == usize::MAX { usize::MAX } else { POLISH.min(all_states / 4) });
    let win = first.win.clone().filter(|win| win.len() < bound);
    if first.win.is_none() && (first.cut.is_none() || bound == usize::MAX) {
        let sightings: Option<&Sightings> = (!monitor.limits_paths()).then_some(&first.sightings);
        let doubt = first.cut.or(first.blind_spot).or_else(|| sightings?.other_goal().map(Doubt::OtherGoal));
        let reason = sightings.filter(|_| doubt.is_none()).and_then(|sightings| sightings.reason(catalog));
        return Answer {
            is_proved: doubt.is_none(),
            states: first.states,
            doubt,
            reason,
            ..Answer::default()
        };
    }
    let is_thorough = query.goal == Goal::Shortest || win.is_none();
    let second = run(
        true,
        win.as_ref().map_or(bound, Vec::len),
        first.states,
        if is_thorough { usize::MAX } else { POLISH },
    );
    let doubt = second.cut.or(second.blind_spot).or(first.blind_spot);
    let (win, states) = (second.win.or(win), second.states);
    match win.as_deref().map_or(Some(false), |win| replay(query, win)) {
        Some(used_chance) => {
            Answer { win, is_proved: doubt.is_none(), states, doubt, reason: None, used_chance }
        }
        None => Answer { states, ..undecided(Doubt::Limit) },
    }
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
