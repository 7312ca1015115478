//! Hunts for a win that does not meet a requirement.
//!
//! Such a win skips one expectation of each way. The hunt starts by skipping nothing. Whenever it meets a
//! win that takes one of the ways, it branches on which expectation of that way to skip as well.

use super::expectation::{Expectation, Requirement};
use super::searcher::{Searcher, Skips};
use super::trace::Trace;
use super::verdict::{Expected, Shortcut};
use super::wording;
use crate::analysis::CompiledLevel;
use crate::engine::search::Goal;

/// Proofs by `reach` are not counted in states, so only this many expectations of a level get one.
const MAX_REACH_PROOFS: usize = 24;
/// The branches of one hunt.
const MAX_BRANCHES: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hunt {
    /// It is among the searcher's wins.
    Found,
    Proved,
    Open,
}

pub fn hunt(searcher: &mut Searcher, requirement: &Requirement) -> Hunt {
    let (mut pending, mut result) = (vec![Skips::new()], Hunt::Proved);
    for _ in 0..MAX_BRANCHES {
        let Some(skips) = pending.pop() else { return result };
        let obeys = |win: &&Trace| skips.iter().all(|skipped| !win.meets(skipped));
        // A shortcut that needs luck fails nothing, so the hunt for a sure one goes on.
        let tells = |win: &&Trace| !win.used_chance || win.way_in(requirement).is_some();
        if !searcher.wins.iter().filter(obeys).any(|win| tells(&win)) {
            // With several ways, each win may open further branches.
            let sharers = pending.len() + requirement.0.len().min(2);
            match searcher.share(sharers, |searcher| skip(searcher, &skips)) {
                Hunt::Found => {}
                Hunt::Proved => continue,
                Hunt::Open => {
                    result = Hunt::Open;
                    continue;
                }
            }
        }
        let wins = || searcher.wins.iter().filter(obeys);
        if wins().any(|win| win.way_in(requirement).is_none()) {
            return Hunt::Found;
        }
        let way = wins().find_map(|win| win.way_in(requirement));
        pending.extend(
            way.into_iter().flatten().rev().map(|next| skips.iter().chain([next]).cloned().collect()),
        );
    }
    Hunt::Open
}

fn skip(searcher: &mut Searcher, skips: &Skips) -> Hunt {
    let covers = |known: &[Skips]| known.iter().any(|fewer| fewer.is_subset(skips));
    if covers(&searcher.settled.impossible) || skips.iter().any(|skipped| is_ruled_out(searcher, skipped)) {
        return Hunt::Proved;
    } else if covers(&searcher.settled.given_up) {
        return Hunt::Open;
    }
    let answer = searcher.search(&[], Goal::Win, &Vec::from_iter(skips.iter().map(Expectation::negation)));
    // The search takes a thing that is back on its tile by the end of a turn for untouched.
    let obeys = |win: &Trace| skips.iter().all(|skipped| !win.meets(skipped));
    match answer.win {
        Some(_) if searcher.wins.last().is_some_and(obeys) => Hunt::Found,
        None if answer.is_proved => {
            searcher.settled.impossible.push(skips.clone());
            Hunt::Proved
        }
        _ => {
            searcher.settled.given_up.push(skips.clone());
            Hunt::Open
        }
    }
}

/// Whether `reach` proves that no win skips an expectation.
fn is_ruled_out(searcher: &mut Searcher, expectation: &Expectation) -> bool {
    let known = &searcher.settled.by_reach;
    if known.contains_key(expectation) || known.len() >= MAX_REACH_PROOFS || searcher.is_spent() {
        return known.get(expectation) == Some(&true);
    }
    let is_proved = match expectation {
        Expectation::Forms(rule) => searcher.reach().is_some_and(|reach| !reach.may_win_with(rule, false)),
        Expectation::Breaks(rule) => searcher.reach().is_some_and(|reach| !reach.may_win_with(rule, true)),
        Expectation::Never(rule) => searcher.reach().is_some_and(|mut reach| !reach.may_form(rule)),
        Expectation::Uses(_) | Expectation::Moves(_) => return false,
    };
    searcher.settled.by_reach.insert(expectation.clone(), is_proved);
    is_proved
}

/// Hunts round each requirement in turn. `later_searches` get a share of the budget too.
pub fn check_all(
    searcher: &mut Searcher,
    requirements: Vec<Requirement>,
    later_searches: usize,
) -> Vec<Expected> {
    let sharers = (1 + later_searches..=requirements.len() + later_searches).rev();
    let check = |(requirement, sharers)| {
        let result = searcher.share(sharers, |searcher| hunt(searcher, &requirement));
        let is_idle = searcher.wins[0].is_met_at_start(&requirement);
        Expected { requirement, shortcut: None, is_proved: result == Hunt::Proved && !is_idle, is_idle }
    };
    requirements.into_iter().zip(sharers).map(check).collect()
}

/// The best of `wins` that skips each requirement, and for each requirement the index of its win. A win that
/// skips several is told once. A number of moves is told against `meant`, the length of another win, if given.
pub fn shortcuts_of(
    level: &CompiledLevel,
    wins: &[Trace],
    requirements: &[Requirement],
    meant: Option<usize>,
) -> (Vec<Shortcut>, Vec<Option<usize>>) {
    let mut skipping: Vec<(&Trace, Vec<&Requirement>)> = Vec::new();
    let index_for = |requirement| {
        let win = wins.iter().filter(|win| win.way_in(requirement).is_none()).min_by_key(|win| win.rank())?;
        let index = skipping.iter().position(|(other, _)| other.moves == win.moves).unwrap_or(skipping.len());
        skipping.resize(skipping.len().max(index + 1), (win, Vec::new()));
        skipping[index].1.push(requirement);
        Some(index)
    };
    let indices = requirements.iter().map(index_for).collect();
    let tell = |(win, skipped): (&Trace, Vec<&Requirement>)| Shortcut {
        moves: win.moves.clone(),
        used_chance: win.used_chance,
        story: wording::story(level, win, &skipped, meant),
        way: win.as_way(level),
    };
    (skipping.into_iter().map(tell).collect(), indices)
}
