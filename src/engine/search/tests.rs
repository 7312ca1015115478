//! Holds the search's proofs against a plain breadth-first search, on seeded small boards.
//!
//! The plain search plays `Game`, copies it whole, and tells states apart by all that `Game` shows.
//! It knows nothing of walks, saved states or dropped facings.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use super::constraints::Monitor;
use super::explore::Explorer;
use super::meter::Meter;
use super::random::Rng;
use super::replanning::{Siting, replan};
use super::shortening::Shortener;
use super::task::SearchTask;
use super::{Answer, Budget, Constraint, Doubt, Goal, Query, Supervisor, Untimed, search};
use crate::engine::model::{Board, Cell, Dialect, Direction, Lexicon, Move, Physics, parse_moves, word_kind};
use crate::engine::play::{Game, Outcome, simulate};

const NOUNS: [&str; 3] = ["BABA", "ROCK", "FLAG"];
const KEKE: &str = "YOU WIN STOP PUSH DEFEAT SINK HOT MELT MOVE MOVE ROCK FLAG BABA";
/// The predicates of each tier. An underscore parts words, and `X` is any noun.
const TIERS: [&str; 5] = [
    "YOU WIN STOP PUSH DEFEAT SINK HOT MELT OPEN SHUT X NOT_PUSH STOP_AND_SHUT OPEN_AND_PUSH TEXT",
    "MOVE SHIFT FLOAT HAS_X WEAK PULL SWAP TELE UP LEFT MOVE_AND_PUSH YOU STOP PUSH SINK DEFEAT",
    "ON_X_IS_WIN NEAR_X_IS_PUSH FACING_X_IS_STOP FALL MORE MAKE_X GROUP WORD WRITE_WIN ALL PUSH STOP",
    "EMPTY BONUS END DONE HIDE SLEEP PUSH STOP DEFEAT",
    "STILL LOCKEDUP SAFE EAT_X PHANTOM BOOM AUTO NUDGELEFT FALLRIGHT TURN REVERSE FEAR_X MIMIC_X BROKEN STOP PUSH",
];
/// What a walker can be, and what it can meet, where the search steps over its walk.
const WALKERS: &str = "WEAK WEAK HAS_X HAS_X HOT MELT OPEN SHUT SINK FLOAT STOP PUSH PULL GROUP LEFT";
const MET: &str = "YOU WIN BOOM_AND_BOOM_AND_SAFE MORE_AND_MELT MORE_AND_WEAK SAFE FLOAT SINK DEFEAT TELE";
const MOST_STATES: usize = 1500;

fn pick<'a>(random: &mut Rng, words: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    words.clone().nth(random.below(words.count())).unwrap()
}

fn sentence(random: &mut Rng, subjects: &[&str], predicates: &str) -> String {
    let predicate = pick(random, predicates.split(' ')).replace('_', " ");
    let has_verb =
        ["HAS", "MAKE", "WRITE", "EAT", "FEAR", "MIMIC"].iter().any(|verb| predicate.starts_with(verb));
    let verb = if has_verb || predicate.contains(" IS ") { "" } else { "IS " };
    format!("{} {verb}{predicate}", pick(random, subjects.iter().copied()))
}

/// Sentences in the top rows, and a small room below them. The last sentence can be pushed about.
fn board(random: &mut Rng, predicates: &str, subjects: &[&str]) -> Board {
    let mut sentences = vec!["BABA IS YOU".to_owned(), "FLAG IS WIN".to_owned()];
    for _ in 0..1 + random.below(3) {
        sentences.push(sentence(random, subjects, predicates));
    }
    let last = sentences.len() - 1;
    sentences.swap(1 + random.below(last), last);
    let width =
        sentences.iter().map(|sentence| sentence.split(' ').count()).max().unwrap().max(3 + random.below(2));
    let (top, rows) = (sentences.len(), 1 + random.below(2));
    furnished(random, &sentences, width, (top, rows))
}

/// A room to walk about in, with the sentences behind a wall.
fn room(random: &mut Rng) -> Board {
    let mut sentences = ["BABA IS YOU", "FLAG IS WIN"].map(str::to_owned).to_vec();
    sentences.push(format!("WALL IS {}", pick(random, ["STOP", "DEFEAT"].into_iter())));
    for _ in 0..random.below(3) {
        sentences.push(sentence(random, &["BABA"], WALKERS));
    }
    for _ in 0..1 + random.below(3) {
        let predicates = pick(random, [MET; 3].into_iter().chain(TIERS));
        sentences.push(sentence(random, &["ROCK", "ROCK", "FLAG"], predicates));
    }
    let width = sentences.iter().map(|sentence| sentence.split(' ').count()).max().unwrap();
    let mut board = furnished(random, &sentences, width, (sentences.len() + 1, 3));
    for x in 0..width {
        board.place("wall", Cell::new(x as i64, sentences.len() as i64));
    }
    board
}

/// The sentences from the first row on, and some objects in the rows from `top` on.
fn furnished(random: &mut Rng, sentences: &[String], width: usize, (top, rows): (usize, usize)) -> Board {
    let mut board = Board::new(width as i64, (top + rows) as i64);
    for (sentence, y) in sentences.iter().zip(0..) {
        for (word, x) in sentence.split(' ').zip(0..) {
            let word = if word == "X" { pick(random, NOUNS.into_iter()) } else { word };
            board.place(&word_kind(word), Cell::new(x, y));
        }
    }
    let extras: Vec<&str> = (0..random.below(4))
        .map(|_| pick(random, ["rock", "rock", "rock", "baba", "flag"].into_iter()))
        .collect();
    for kind in ["baba", "flag", "rock"].into_iter().chain(extras) {
        let object =
            board.place(kind, Cell::new(random.below(width) as i64, (top + random.below(rows)) as i64));
        board.turn(object, Direction::ALL[random.below(4)]);
    }
    board
}

/// Whether a turn obeys a constraint and, if so, whether a win after it would count.
fn obeys(constraint: Option<&Constraint>, before: &Game, after: &Game, was_met: bool) -> Option<bool> {
    let cells = |game: &Game, kind: &str| {
        let board = game.board();
        Vec::from_iter(board.objects().filter(|&id| board.kind(id) == kind).map(|id| board.cell(id)))
    };
    match constraint {
        Some(Constraint::NeverInForce(rule)) => (!after.rules_in_force().contains(rule)).then_some(true),
        Some(Constraint::AlwaysInForce(rule)) => after.rules_in_force().contains(rule).then_some(true),
        Some(Constraint::OnceInForce(rule)) => {
            Some(was_met || [before, after].iter().any(|game| game.rules_in_force().contains(rule)))
        }
        Some(Constraint::Untouched(kind)) => {
            let (old, new) = (cells(before, kind), cells(after, kind));
            let count = |cells: &[Cell], cell| cells.iter().filter(|&other| other == cell).count();
            old.iter().all(|cell| count(&old, cell) <= count(&new, cell)).then_some(true)
        }
        Some(Constraint::FewerMoves(_)) | None => Some(true),
    }
}

/// The fewest moves that win, or None inside for no win. None where there is no telling.
fn plain_search(start: Game, constraint: Option<&Constraint>) -> Option<Option<usize>> {
    let (first, mut seen, mut queue) = (start.at(), HashSet::new(), VecDeque::from([(start, false)]));
    while let Some((game, was_met)) = queue.pop_front() {
        for input in Move::ALL {
            let mut next = game.clone();
            let outcome = next.play(input);
            match (outcome, obeys(constraint, &game, &next, was_met)) {
                _ if next.used_chance() => return None,
                (Outcome::Unplayed(_) | Outcome::Limit(_) | Outcome::Transformed, _) => return None,
                (Outcome::Won, Some(true)) => return Some(Some(next.at() - first)),
                (Outcome::Won | Outcome::Destroyed(_), _) | (_, None) => {}
                _ if seen.len() > MOST_STATES => return None,
                (_, Some(is_met)) => {
                    queue.extend(seen.insert((next.whole_state(), is_met)).then_some((next, is_met)))
                }
            }
        }
    }
    Some(None)
}

/// Splits the work as for so many threads.
struct Threads(usize);

impl Supervisor for Threads {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn threads(&self) -> usize {
        self.0
    }
}

fn solve(query: &Query) -> Answer {
    search(query, &Budget { time: None, states: Some(40 * MOST_STATES), memory: 1 << 30 }, &Untimed)
}

fn agrees(seed: u64, physics: Physics, predicates: &str, subjects: &[&str]) {
    agrees_on(seed, physics, |random| board(random, predicates, subjects));
}

fn agrees_on(seed: u64, physics: Physics, make: impl Fn(&mut Rng) -> Board) {
    // A longer run: BABALINT_BOARDS=20000 cargo test --release search::tests
    let boards = std::env::var("BABALINT_BOARDS").map_or(60, |count| count.parse().unwrap());
    let (mut random, lexicon) = (Rng(seed), Lexicon::built_in(Dialect::Game));
    let (mut wins, mut losses) = (0, 0);
    for index in 0..boards {
        let board = make(&mut random);
        let mut game = Game::new(&board, &lexicon, physics);
        let rule = game.rules().swap_remove(random.below(game.rules().len()));
        let after = Vec::from_iter((0..[0, 0, 2][index % 3]).map(|_| Move::ALL[random.below(5)]));
        if game.play_all(&after).is_over() {
            continue;
        }
        let constraint = match index % 8 {
            0 => Some(Constraint::AlwaysInForce(rule)),
            1 => Some(Constraint::NeverInForce(rule)),
            2 => Some(Constraint::OnceInForce(if index % 16 == 2 { rule } else { "BABA IS WIN".into() })),
            3 => {
                Some(Constraint::Untouched(pick(&mut random, ["rock", "baba", "text:IS"].into_iter()).into()))
            }
            _ => None,
        };
        let Some(expected) = plain_search(game, constraint.as_ref()) else { continue };
        let verdict = solve(&Query {
            after: &after,
            goal: Goal::Shortest,
            constraints: constraint.as_slice(),
            ..Query::new(&board, &lexicon, physics)
        });
        let (length, context) = (
            verdict.win.as_ref().map(Vec::len),
            format!("{constraint:?} after {after:?}: {verdict:?} on board {index}, {board:?}"),
        );
        assert_eq!(length.is_some(), expected.is_some(), "{context}");
        // A win may be found with something in sight that the plain search never got to.
        let has_other_goal = matches!(verdict.doubt, Some(Doubt::OtherGoal(_)));
        assert!(verdict.is_proved || length.is_some() || has_other_goal, "{context}");
        assert!(!verdict.is_proved || length == expected, "{expected:?}, {context}");
        (wins, losses) = (
            wins + usize::from(verdict.is_proved && length.is_some()),
            losses + usize::from(length.is_none()),
        );
    }
    assert!(
        wins >= boards / 5 && losses >= boards / 20,
        "only {wins} wins and {losses} losses were compared"
    );
}

#[test]
fn proofs_hold_under_kekes_physics() {
    agrees(1, Physics::Keke, KEKE, &NOUNS);
}

#[test]
fn proofs_hold_in_tier_1() {
    agrees(2, Physics::Game, TIERS[0], &["BABA", "ROCK", "ROCK", "FLAG", "TEXT"]);
}

#[test]
fn proofs_hold_in_tier_2() {
    agrees(3, Physics::Game, TIERS[1], &["BABA", "ROCK", "ROCK", "FLAG", "TEXT"]);
}

#[test]
fn proofs_hold_in_tier_3() {
    agrees(4, Physics::Game, &TIERS[1..3].join(" "), &["BABA", "ROCK", "ROCK", "FLAG", "ALL", "GROUP"]);
}

#[test]
fn proofs_hold_in_tier_4() {
    agrees(5, Physics::Game, &[TIERS[0], TIERS[3]].join(" "), &["BABA", "ROCK", "FLAG", "EMPTY", "LEVEL"]);
}

#[test]
fn proofs_hold_in_tier_5() {
    agrees(6, Physics::Game, &[TIERS[1], TIERS[4], TIERS[4]].join(" "), &["BABA", "ROCK", "ROCK", "FLAG"]);
}

#[test]
fn proofs_hold_where_walks_are_stepped_over() {
    agrees_on(7, Physics::Game, room);
}

/// A room with so many states that batches grow large enough for a second thread.
#[test]
fn the_verdict_does_not_depend_on_the_threads() {
    let mut board = Board::new(9, 9);
    for (word, y) in "BABA IS YOU ROCK IS PUSH FLAG IS WIN".split(' ').zip(0..) {
        board.place(&word_kind(word), Cell::new(0, y));
    }
    for (kind, x, y) in [("baba", 2, 2), ("rock", 4, 4), ("rock", 5, 5), ("rock", 4, 6), ("rock", 6, 3)] {
        board.place(kind, Cell::new(x, y));
    }
    let budget = Budget { time: None, states: Some(25_000), memory: 1 << 30 };
    let lexicon = Lexicon::built_in(Dialect::Classic);
    let [alone, shared] = [1, 3]
        .map(|threads| search(&Query::new(&board, &lexicon, Physics::Game), &budget, &Threads(threads)));
    assert_eq!((alone.states, alone.is_proved), (25_000, false));
    assert_eq!(alone, shared);
}

/// Rows of tiles with blanks between them. Capitals are words.
fn drawn(rows: &str) -> Board {
    let rows: Vec<Vec<&str>> = rows.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    let mut board = Board::new(rows[0].len() as i64, rows.len() as i64);
    for (row, y) in rows.iter().zip(0..) {
        for (&tile, x) in row.iter().zip(0..).filter(|(tile, _)| **tile != ".") {
            let kind = if tile == "#" {
                "wall".into()
            } else if tile == tile.to_uppercase() {
                word_kind(tile)
            } else {
                tile.into()
            };
            board.place(&kind, Cell::new(x, y));
        }
    }
    board
}

/// The flag is walled in. ROCK IS WIN is the only way, and its words lie in three rooms.
const THREE_ROOMS: &str = "
    BABA IS YOU  # . . . . . . # . . . .   . . . # flag
    WALL IS STOP # . . . . . . # . . . .   . . . # #
    #    #  #    # . . . . . . # . . . WIN . . . . .
    .    .  .    . . . . . . . # . . . .   . . . . .
    .    .  .    . . . # . . . # . . . .   . . . . .
    .    .  ROCK . . . # . . . . . . . .   . . . . .
    .    .  .    . . . # . . . . . . . .   . . . . .
    .    .  .    . . . # . IS . # . . . .  . . rock . .
    .    baba .  . . . # . . . # . . . .   . . . . .
    .    .  .    . . . # . . . # . . . .   . . . . .";

/// Runs one part of the portfolio alone.
fn with_task<T>(board: &Board, constraints: &[Constraint], work: impl FnOnce(&SearchTask) -> T) -> T {
    let (start, _) = simulate(board, &Lexicon::built_in(Dialect::Game), Physics::Game).unwrap();
    let monitor = Monitor::new(constraints, &*start).unwrap();
    let meter = Meter::new(&Budget { time: None, states: None, memory: 1 << 30 }, &Untimed);
    work(&SearchTask { start: &*start, monitor: &monitor, meter: &meter })
}

fn wins(board: &Board, moves: &[Move]) -> bool {
    let mut game = Game::new(board, &Lexicon::built_in(Dialect::Game), Physics::Game);
    game.play_all(moves) == Outcome::Won && game.at() == moves.len()
}

#[test]
fn the_explorer_carries_words_across_rooms_and_obeys_constraints() {
    let board = drawn(THREE_ROOMS);
    let explore = |constraints: &[Constraint]| {
        with_task(&board, constraints, |task| Explorer::new(task).advance(60_000))
    };
    assert!(wins(&board, &explore(&[]).unwrap().unwrap()));
    assert_eq!(explore(&[Constraint::NeverInForce("ROCK IS WIN".into())]), Ok(None));
    assert_eq!(
        explore(&[Constraint::Untouched("text:IS".into()), Constraint::Untouched("text:WIN".into())]),
        Ok(None)
    );
}

#[test]
fn the_shortener_drops_detours() {
    let board =
        drawn("baba . . . . . \n . . WIN . . . \n . . . . . . \n ROCK IS . . rock . \n BABA IS YOU . . .");
    // WIN goes two tiles to the right and back before it goes down.
    let long = parse_moves("drrrurrdllulddrrd").unwrap();
    assert!(wins(&board, &long));
    let short = with_task(&board, &[], |task| Shortener::new(task).shorten(long));
    assert!(wins(&board, &short) && short.len() == 7, "{short:?}");
}

#[test]
fn the_replanner_spells_the_same_sentence_in_a_cheaper_place() {
    let board = drawn(
        "BABA IS YOU  . .  . .   .
         .    .  .    . .  . .   .
         baba .  ROCK . IS . WIN .
         .    .  .    . .  . .   rock
         .    .  .    . .  . .   .
         .    .  .    . .  . .   .",
    );
    // Each word goes two tiles down before they close up. No win has fewer than 8 moves.
    let long = parse_moves("urrdduurrdduurrddrdlullllldrrurrrr").unwrap();
    assert!(wins(&board, &long));
    let replanned = |kept, constraints: &[Constraint]| {
        with_task(&board, constraints, |task| replan(task, &long, kept, Siting::Free, 100_000).0)
    };
    let short = replanned(0, &[]).unwrap();
    assert!(wins(&board, &short) && short.len() == 8, "{short:?}");
    let late = replanned(5, &[]).unwrap();
    assert!(wins(&board, &late) && late.len() < long.len() && late.starts_with(&long[..5]), "{late:?}");
    assert_eq!(replanned(0, &[Constraint::NeverInForce("ROCK IS WIN".into())]), None);
}

#[test]
fn a_win_does_not_depend_on_the_threads() {
    let (board, lexicon) = (drawn(THREE_ROOMS), Lexicon::built_in(Dialect::Game));
    let (query, budget) = (
        Query::new(&board, &lexicon, Physics::Game),
        Budget { time: None, states: Some(12_000), memory: 1 << 30 },
    );
    let [alone, shared] = [1, 4].map(|threads| search(&query, &budget, &Threads(threads)));
    assert!(alone.win.is_some());
    assert_eq!(alone, shared);
}

#[test]
fn a_search_may_start_after_words_have_been_made() {
    let board = drawn(
        "ROCK IS TEXT . . \n BABA IS YOU . . \n . . . . . \n baba . rock . . \n . . . IS . \n . flag . WIN .",
    );
    let lexicon = Lexicon::built_in(Dialect::Game);
    let answer = solve(&Query { after: &[Move::Wait], ..Query::new(&board, &lexicon, Physics::Game) });
    assert!(answer.states > 100, "{answer:?}");
}
