//! From a goal to a verdict: a curious search finds a win, and one by the fewest moves shortens it.

use std::sync::Arc;
use std::time::Instant;

use super::plan::{Plan, vital_words};
use super::request::{Budget, Doubt, Expectation, Goal, Supervisor, Verdict};
use super::run::{Limits, Run, Yield};
use crate::engine::model::{Board, Lexicon, MAX_MOVES, Physics};
use crate::engine::play::{Game, Outcome, simulate};

/// The states that go into shortening a win where nobody asked for the shortest.
const POLISH: usize = 10_000;

pub fn search(
    board: &Board,
    lexicon: &Arc<Lexicon>,
    physics: Physics,
    goal: &Goal,
    budget: &Budget,
    supervisor: &dyn Supervisor,
) -> Verdict {
    let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
    let undecided = |doubt| Verdict { doubt: Some(doubt), states: 1, ..Verdict::default() };
    let simulation = match simulate(board, lexicon, physics) {
        Ok((_, Outcome::Unplayed(word))) => return undecided(Doubt::Unplayed(lexicon.name(word).to_owned())),
        Ok((_, Outcome::Limit(_))) | Err(_) => return undecided(Doubt::Limit),
        Ok((simulation, _)) => simulation,
    };
    let vital_words = vital_words(&*simulation);
    if vital_words.as_ref().is_some_and(Vec::is_empty) {
        let reason = Some("nothing can ever be WIN, as the board has no such word".into());
        return Verdict { is_proved: true, states: 1, reason, ..Verdict::default() };
    }
    let (shunned, bound) = match goal {
        Goal::Skipping(Expectation::Moves(least)) => (None, *least),
        Goal::Skipping(rule) => (Some(rule.clone()), usize::MAX),
        Goal::Win | Goal::Shortest => (None, usize::MAX),
    };
    let all_states = budget.states.unwrap_or(usize::MAX);
    let run = |counts_moves, bound, earlier_states: usize, states: usize| {
        let limits = Limits {
            deadline,
            states: states.min(all_states - earlier_states),
            memory: budget.memory,
            earlier_states,
            supervisor,
        };
        let plan = Plan { counts_moves, shunned: shunned.clone(), vital_words: vital_words.clone() };
        let found = Run::new(&*simulation, plan, limits, bound).finish();
        Yield { states: earlier_states + found.states, ..found }
    };

    // With a bound on the moves, the first search is only a quick try at beating it.
    let first =
        run(false, usize::MAX, 0, if bound == usize::MAX { usize::MAX } else { POLISH.min(all_states / 4) });
    let win = first.win.clone().filter(|win| win.len() < bound);
    if first.win.is_none() && (first.cut.is_none() || bound == usize::MAX) {
        let doubt = first.cut.or(first.blind_spot);
        let reason = (doubt.is_none() && shunned.is_none())
            .then(|| first.sightings.reason(&simulation.start().cast))
            .flatten();
        return Verdict {
            is_proved: doubt.is_none(),
            states: first.states,
            doubt,
            reason,
            ..Verdict::default()
        };
    }
    let is_thorough = *goal == Goal::Shortest || win.is_none();
    let second = run(
        true,
        win.as_ref().map_or(bound, Vec::len),
        first.states,
        if is_thorough { usize::MAX } else { POLISH },
    );
    let doubt = second.cut.or(second.blind_spot).or(first.blind_spot);
    let mut verdict = Verdict {
        win: second.win.or(win),
        is_proved: doubt.is_none(),
        states: second.states,
        doubt,
        ..Verdict::default()
    };
    if let Some(win) = &verdict.win {
        let mut game = Game::new(board, lexicon, physics);
        if win.len() > MAX_MOVES || game.play_all(win) != Outcome::Won || game.at() != win.len() {
            debug_assert!(
                win.len() > MAX_MOVES || matches!(game.outcome(), Outcome::Limit(_)),
                "a found win does not replay"
            );
            return Verdict { states: verdict.states, ..undecided(Doubt::Limit) };
        }
        verdict.used_chance = game.used_chance();
    }
    verdict
}
