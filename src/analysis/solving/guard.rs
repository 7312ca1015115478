//! Works out an `expect` for a level: what its wins do, and no win that can be found avoids.

use super::expectation::{Expectation, Requirement};
use super::searcher::Searcher;
use super::shortcuts::{Hunt, check_all, hunt, shortcuts_of};
use super::trace::Trace;
use super::verdict::{DraftedExpect, Expected, Shortcut};
use crate::engine::search::{Budget, Goal};
use crate::engine::word_name;

/// With more entries, each would get too little of the budget, and no author would read them.
const MAX_RULES: usize = 16;
const MAX_KINDS: usize = 6;
/// How often the draft is put to the test that `solve` will put it to.
const ROUNDS: usize = 3;

/// Starts from the best of the searcher's wins, of which the first `stored` are the author's. What still holds
/// of `old` is kept. None if the search was stopped.
pub fn draft(
    searcher: &mut Searcher,
    budget: &Budget,
    stored: usize,
    old: Vec<Expectation>,
) -> Option<DraftedExpect> {
    searcher.settled.given_up.clear();
    searcher.renew(&scaled(budget, 1, 2));
    // The margin of `moves` is counted from the shortest win.
    searcher.share(4, |searcher| searcher.shorten(Goal::Win));
    let best = searcher.best()?;
    let (mut rules, kinds) = (best.deeds(), best.handled.clone());
    rules.truncate(MAX_RULES);
    rules.extend(Vec::from_iter(old.into_iter().filter(|old| !rules.contains(old))));
    let mut kept = searcher.share(2, |searcher| unavoided(searcher, rules));

    // A word of an expected rule is all but sure to move, and would only make the list longer.
    let is_told =
        |word: &str| kept.iter().any(|kept| kept.requirement.name().split(' ').any(|own| own == word));
    let board = &searcher.level.book.board;
    let mut kinds =
        Vec::from_iter(kinds.into_iter().filter(|kind| {
            board.kinds().any(|(_, own)| own == kind) && !word_name(kind).is_some_and(is_told)
        }));
    kinds.sort_by_key(|kind| word_name(kind).is_some());
    let is_new = |uses: &Expectation| kept.iter().all(|kept| kept.requirement.only() != Some(uses));
    let uses = kinds.into_iter().take(MAX_KINDS).map(Expectation::Uses).filter(is_new).collect();
    kept.extend(searcher.share(2, |searcher| unavoided(searcher, uses)));
    let moves = least_moves(searcher, kept.is_empty());
    kept.extend(moves.map(|moves| Expected {
        requirement: moves.into(),
        shortcut: None,
        is_proved: true,
        is_idle: false,
    }));

    // A clock gives no two runs the same work, so the test is harder than the one to come.
    let budget = Budget { time: scaled(budget, 3, 2).time, ..*budget };
    for round in 0..=ROUNDS {
        kept.retain(|kept| kept.is_proved || round < ROUNDS);
        let all = Vec::from_iter(kept.iter().filter_map(|kept| kept.requirement.only().cloned()));
        let (table, count) = (Expectation::table(all), kept.len());
        searcher.settled.given_up.clear();
        searcher.renew(&budget);
        kept = unavoided(searcher, Expectation::all_of(&table));
        if kept.len() == count && !searcher.is_stopped() {
            return Some(DraftedExpect {
                table,
                expectations: kept,
                ways_round: ways_round(searcher, stored),
            });
        }
    }
    None
}

fn scaled(budget: &Budget, times: u32, per: u32) -> Budget {
    let states = budget.states.map(|states| states.saturating_mul(times as usize) / per as usize);
    Budget { time: budget.time.map(|time| time * times / per), states, ..*budget }
}

fn unavoided(searcher: &mut Searcher, candidates: Vec<Expectation>) -> Vec<Expected> {
    let mut results = check_all(searcher, candidates.into_iter().map(Requirement::from).collect(), 0);
    results.retain(|result| {
        !result.is_idle && searcher.wins.iter().all(|win| win.way_in(&result.requirement).is_some())
    });
    results
}

/// None unless it is proved. If nothing else guards the level, a lower number that can be proved is better than none.
fn least_moves(searcher: &mut Searcher, is_only_guard: bool) -> Option<Expectation> {
    let mut divisor = 1;
    loop {
        let moves = Expectation::nearly(searcher.wins.iter().map(|win| win.moves.len()).min()? / divisor)?;
        match searcher.share(1 + usize::from(is_only_guard), |searcher| hunt(searcher, &moves.clone().into()))
        {
            Hunt::Found => {}
            Hunt::Proved => return Some(moves),
            Hunt::Open if is_only_guard => divisor *= 2,
            Hunt::Open => return None,
        }
    }
}

/// The wins that skip part of the idea of the author's solution, or else of the best win.
fn ways_round(searcher: &Searcher, stored: usize) -> Vec<Shortcut> {
    let (own, found) = searcher.wins.split_at(stored);
    let Some(meant) = own.first().or(searcher.best()) else { return Vec::new() };
    let objects =
        meant.handled.iter().filter(|kind| word_name(kind).is_none()).cloned().map(Expectation::Uses);
    let parts = meant
        .idea(searcher.level)
        .iter()
        .cloned()
        .chain(objects)
        .chain(Expectation::nearly(meant.moves.len()));
    // The author knows of whatever another of their own solutions skips.
    let parts = parts.filter(|part| own.iter().all(|win: &Trace| win.meets(part)));
    shortcuts_of(
        searcher.level,
        found,
        &Vec::from_iter(parts.map(Requirement::from)),
        Some(meant.moves.len()),
    )
    .0
}
