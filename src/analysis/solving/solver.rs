//! Decides which searches a level needs, and what is to be written.

use super::expectation::{Expectation, Requirement};
use super::guard;
use super::searcher::Searcher;
use super::shortcuts::{check_all, shortcuts_of};
use super::stored::{Stored, replay_all, worst_result};
use super::trace::Trace;
use super::verdict::{Comparison, Solved, Status};
use crate::analysis::CompiledLevel;
use crate::engine::search::{Answer, Budget, Doubt, Goal, Supervisor};
use crate::engine::{Expect, Move, Physics};
use crate::lint;

#[derive(Clone)]
pub struct SolveRequest {
    /// For all the searches of the level together. Working out an `expect` takes some more.
    pub budget: Budget,
    /// Ignore the stored solutions.
    pub is_fresh: bool,
    pub wants_shortest: bool,
    /// Search on from the position after these moves. The stored solutions and `expect` are ignored.
    pub after: Vec<Move>,
    pub is_replay_only: bool,
    /// Work out a solution and an `expect`, where the level lacks them.
    pub writes: bool,
    /// Work out both anew, where the level fails on either.
    pub accepts: bool,
}

impl SolveRequest {
    pub fn new(budget: Budget) -> Self {
        let (is_fresh, wants_shortest, after, is_replay_only, writes, accepts) = Default::default();
        Self { budget, is_fresh, wants_shortest, after, is_replay_only, writes, accepts }
    }
}

/// A world map is no puzzle, and a level that is damaged or has no physics is not played.
pub fn is_solvable(level: &CompiledLevel) -> bool {
    level.is_whole && !level.notes.is_world_map && level.puzzle.physics != Physics::None
}

/// None unless the level `is_solvable`.
pub fn solve(level: &CompiledLevel, request: &SolveRequest, supervisor: &dyn Supervisor) -> Option<Solved> {
    if !is_solvable(level) {
        return None;
    }
    let SolveRequest { budget, after, is_replay_only, .. } = request;
    let budget = Budget { states: is_replay_only.then_some(0).or(budget.states), ..*budget };
    let (mut searcher, results) = (Searcher::new(level, &budget, supervisor), replay_all(level));
    let (is_fresh, tables) = (request.is_fresh || !after.is_empty(), &level.puzzle.expect);
    let requirements = Requirement::all_of(if after.is_empty() { tables } else { &[] });
    let is_traced = !tables.is_empty() || is_fresh || request.writes || request.accepts;
    let own_wins = winning(level, &results, is_traced);
    let own = worst_result(&results);
    let mut solved = Solved {
        is_worth_storing: own == Stored::None || own.is_broken(),
        stored: if is_fresh { Stored::None } else { own },
        after: after.len(),
        is_replay_only: *is_replay_only,
        ..Solved::default()
    };
    let ignored = if is_fresh { own_wins } else { std::mem::replace(&mut searcher.wins, own_wins) };
    let stored_count = searcher.wins.len();

    let is_shortest_last = request.wants_shortest && !requirements.is_empty();
    match &solved.stored {
        _ if request.wants_shortest && !is_shortest_last => {
            find_win(&mut searcher, &mut solved, after, Goal::Shortest)
        }
        _ if stored_count > 0 => {}
        Stored::Unplayed { word, .. } if requirements.is_empty() => {
            solved.doubt = Some(word.clone().map_or(Doubt::Limit, Doubt::Unplayed));
        }
        _ => find_win(&mut searcher, &mut solved, after, Goal::Win),
    }
    let mut eligible = searcher.wins.len();
    if eligible > 0 {
        solved.expectations = check_all(&mut searcher, requirements.clone(), usize::from(is_shortest_last));
        if is_shortest_last {
            find_win(&mut searcher, &mut solved, &[], Goal::Shortest);
        }
        let indices;
        (solved.shortcuts, indices) = shortcuts_of(level, &searcher.wins, &requirements, None);
        for (expected, index) in solved.expectations.iter_mut().zip(indices) {
            (expected.shortcut, expected.is_proved) = (index, expected.is_proved && index.is_none());
        }
    }

    let renews = request.accepts && has_failed(level, &solved, &results);
    let is_stored = renews || request.writes && solved.is_worth_storing;
    // Unless the best is asked for, a shortcut is not shown as the level's win.
    if is_fresh || request.wants_shortest || renews {
        eligible = searcher.wins.len();
    }
    let (first_ignored, ignored_count) = (searcher.wins.len(), ignored.len());
    searcher.wins.extend(ignored);
    let mut wins = Vec::from_iter(0..eligible);
    if !searcher.wins.is_empty() && !is_replay_only && wants_guard(level, request, &solved, renews) {
        let (searched, old) = (searcher.wins.len(), kept_expectations(level));
        solved.guard = guard::draft(&mut searcher, &budget, if is_stored { 0 } else { stored_count }, old);
        solved.update.expect =
            solved.guard.as_ref().and_then(|guard| match guard.table == Expect::default() {
                true => (!tables.is_empty()).then(Vec::new),
                false => Some(vec![guard.table.clone()]),
            });
        wins.extend((searched..searcher.wins.len()).filter(|_| is_stored && after.is_empty()));
    }

    let best = wins.into_iter().min_by_key(|&index| searcher.wins[index].rank());
    if let Some(index) = best {
        let win = &searcher.wins[index];
        solved.win = Some(win.moves.get(after.len()..).unwrap_or_default().to_vec());
        (solved.is_found, solved.used_chance) = (index >= stored_count, win.used_chance);
        solved.is_shortest &= !win.used_chance;
        let stored = searcher
            .wins
            .get(first_ignored)
            .filter(|_| ignored_count > 0 && tables.is_empty() && after.is_empty());
        solved.comparison = stored.map(|stored| Comparison {
            stored_length: stored.moves.len(),
            unneeded: stored.deeds().into_iter().filter(|deed| !win.meets(deed)).collect(),
        });
        if is_stored && !win.moves.is_empty() {
            solved.update.solutions = renewed_solutions(level, &results, &win.moves, renews);
        }
    }
    solved.is_worth_storing &= best.is_some_and(|index| !searcher.wins[index].moves.is_empty());
    Some(finish(solved, &searcher))
}

/// For a review: the stored wins, and a search if there is none.
pub fn first_win(searcher: &mut Searcher) -> Solved {
    let (level, mut solved) = (searcher.level, Solved::default());
    let results = replay_all(level);
    searcher.wins = winning(level, &results, true);
    solved.stored = worst_result(&results);
    if searcher.wins.is_empty() {
        find_win(searcher, &mut solved, &[], Goal::Win);
    }
    solved.win = searcher.best().map(|win| win.moves.clone());
    finish(solved, searcher)
}

fn winning(level: &CompiledLevel, results: &[Stored], is_traced: bool) -> Vec<Trace> {
    let trace = |(moves, result): (&Vec<Move>, &Stored)| match *result {
        Stored::Wins { .. } if is_traced => Some(Trace::of(level, moves)),
        Stored::Wins { at, used_chance } => Some(Trace::bare(&moves[..at], used_chance)),
        _ => None,
    };
    level.puzzle.solutions.iter().zip(results).filter_map(trace).collect()
}

fn find_win(searcher: &mut Searcher, solved: &mut Solved, after: &[Move], goal: Goal) {
    let is_first = searcher.wins.is_empty();
    if is_first && let Some(reason) = searcher.reach().and_then(|mut reach| reach.no_win()) {
        (solved.status, solved.reason) =
            (Status::Unwinnable, Some(searcher.level.view().explain_no_win(&reason)));
        return;
    }
    let Answer { win, is_proved, doubt, reason, .. } = searcher.search(after, goal, &[]);
    solved.doubt = doubt;
    match win {
        Some(moves) => {
            solved.is_shortest =
                is_proved && searcher.best().is_some_and(|best| best.moves.len() <= after.len() + moves.len())
        }
        None if is_proved && is_first => (solved.status, solved.reason) = (Status::Unwinnable, reason),
        None => {}
    }
}

fn finish(mut solved: Solved, searcher: &Searcher) -> Solved {
    solved.status = match (&solved.win, &solved.doubt) {
        (Some(_), _) => Status::Solved,
        (None, Some(Doubt::Unplayed(_))) => Status::Unplayed,
        (None, _) => solved.status,
    };
    Solved { states: searcher.states, ran_out_of_memory: searcher.ran_out_of_memory, ..solved }
}

fn is_idle(level: &CompiledLevel, expectation: &Expectation) -> bool {
    let (key, name) = expectation.entry();
    key != "moves" && lint::is_idle_expectation(level.view(), key, &name)
}

fn fails_on_expect(level: &CompiledLevel, solved: &Solved) -> bool {
    let mut expectations = level.puzzle.expect.iter().flat_map(Expectation::all_of);
    solved.has_sure_shortcut() || expectations.any(|expectation| is_idle(level, &expectation))
}

fn has_failed(level: &CompiledLevel, solved: &Solved, results: &[Stored]) -> bool {
    results.iter().any(Stored::is_broken) || fails_on_expect(level, solved)
}

fn wants_guard(level: &CompiledLevel, request: &SolveRequest, solved: &Solved, renews: bool) -> bool {
    match &level.puzzle.expect[..] {
        _ if level.notes.is_unread("expect") => false,
        [] => request.writes || renews,
        // An empty table is how an author asks for no guard.
        [only] => renews && *only != Expect::default(),
        // A list of ways cannot be worked out, so it stays for as long as it holds.
        _ => renews && fails_on_expect(level, solved),
    }
}

/// The entries of a lone table that are worth testing again. The author may have typed them.
fn kept_expectations(level: &CompiledLevel) -> Vec<Expectation> {
    let [table] = &level.puzzle.expect[..] else { return Vec::new() };
    let mut kept = Expectation::all_of(&Expect { moves: None, ..table.clone() });
    kept.retain(|expectation| !is_idle(level, expectation));
    kept
}

/// A lone solution is replaced. A list loses only those that are broken. None if nothing changes.
fn renewed_solutions(
    level: &CompiledLevel,
    results: &[Stored],
    best: &[Move],
    renews: bool,
) -> Option<Vec<Vec<Move>>> {
    let old = &level.puzzle.solutions;
    let stays =
        |result: &Stored| !result.is_broken() && (old.len() > 1 || !matches!(result, Stored::Wins { .. }));
    let mut new = Vec::from_iter(
        old.iter().zip(results).filter(|(_, result)| stays(result)).map(|(moves, _)| moves.clone()),
    );
    if (new.is_empty() || renews) && !new.iter().any(|moves| moves.starts_with(best)) {
        new.insert(0, best.to_vec());
    }
    (new != *old).then_some(new)
}
