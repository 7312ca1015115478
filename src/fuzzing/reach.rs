//! Holds `engine/reach` against play: nothing that it calls impossible may ever happen.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::turns::{Dice, played_words};
use crate::engine::{
    Board, Cell, Dialect, Direction, Event, Game, Glance, Lexicon, Move, Outcome, Physics, Reach, read,
    word_kind,
};

const NOUNS: [&str; 4] = ["BABA", "ROCK", "FLAG", "KEKE"];
const COMMON: &str = "YOU WIN STOP PUSH DEFEAT SINK HOT MELT OPEN SHUT MOVE SHIFT FLOAT WEAK PULL SWAP TELE";
const GAMES: usize = 6;
const MOVES: usize = 40;

/// Any bytes as a small board, on which seeded random games are played.
pub fn reach(bytes: &[u8]) {
    check(bytes);
}

/// Returns how many rules were called permanent, and whether a win was ruled out.
pub fn check(bytes: &[u8]) -> (usize, bool) {
    let mut dice = Dice(bytes.iter());
    let (physics, dialect) = match dice.below(8) {
        0 | 1 => (Physics::Keke, Dialect::Classic),
        2 | 3 => (Physics::Game, Dialect::Classic),
        _ => (Physics::Game, Dialect::Game),
    };
    let lexicon = Lexicon::built_in(dialect);
    let board = board(&mut dice, &lexicon, physics);
    let book = read(board.clone(), lexicon.clone(), physics);
    if book.rules.is_empty() {
        return (0, false);
    }
    let mut reach = Reach::new(&book, &board, physics, usize::MAX);
    let no_win = reach.no_win();
    let Some(bounds) = reach.bounds(&book) else { return (0, false) };
    if let Some(mut glance) = Glance::new(&book) {
        // A glance that saw more than the fixpoint would hide findings.
        assert!(!glance.sees_win() || no_win.is_none(), "{no_win:?} on\n{}", sketch(&board));
        for word in board.objects().filter(|&object| book.is_loose(object) && book.word(object).is_some()) {
            for cell in board.cell(word).neighbours() {
                let is_seen = glance.sees_way(&board, word, cell);
                assert!(!is_seen || bounds.tiles_of(word).contains(&cell), "{cell} on\n{}", sketch(&board));
            }
        }
    }
    let (possible, permanent) = (bounds.possible(&book), bounds.permanent(&book));
    // A win that keeps one starting rule, or that does without one possible rule.
    let kept =
        Some(dice.pick(&book.rules)).filter(|rule| rule.cancelled_by.is_none()).map(|rule| book.text(&rule));
    let shunned =
        Some(possible[dice.below(possible.len())].clone()).filter(|rule| !book.rule_texts().contains(rule));
    let ruled_out: Vec<_> = [kept.zip(Some(true)), shunned.zip(Some(false))]
        .into_iter()
        .flatten()
        .filter(|(rule, is_in_force)| {
            !Reach::new(&book, &board, physics, usize::MAX).may_win_with(rule, *is_in_force)
        })
        .collect();
    let mut seed = bytes.iter().fold(1_u64, |seed, &byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    for round in 0..GAMES {
        let (mut game, mut moves, mut is_lost) = (Game::new(&board, &lexicon, physics), Vec::new(), false);
        let mut unmet = ruled_out.clone();
        while moves.len() < MOVES && !game.outcome().is_over() {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            moves.push(Move::ALL[(seed >> 33) as usize % 9 % 5]);
            is_lost |= moves.len() == 8 && round == 0 && !game.reach().may_win();
            let outcome = game.play(moves[moves.len() - 1]);
            let scene = || format!("after {moves:?} under {physics:?}, {dialect:?} on\n{}", sketch(&board));
            assert!(
                outcome != Outcome::Won || no_win.is_none() && !is_lost,
                "{no_win:?}, but won {}",
                scene()
            );
            assert!(
                !matches!(outcome, Outcome::Unplayed(_) | Outcome::Transformed),
                "{outcome:?} {}",
                scene()
            );
            if !matches!(outcome, Outcome::Playing | Outcome::Stuck | Outcome::Won) {
                break;
            }
            let in_force = game.rules_in_force();
            unmet.retain(|(rule, is_in_force)| in_force.contains(rule) == *is_in_force);
            assert!(outcome != Outcome::Won || unmet.is_empty(), "won with {unmet:?} {}", scene());
            for rule in &in_force {
                assert!(possible.contains(rule) || bounds.may_form(rule), "{rule} formed {}", scene());
            }
            for rule in permanent.iter().filter(|rule| Some(rule.as_str()) != dialect.base_rule()) {
                let is_unread = || !game.rulebook().overstacked_lines.is_empty();
                assert!(in_force.contains(rule) || is_unread(), "{rule} broke {}", scene());
            }
            for event in game.events() {
                if let Event::Moved { actor, to } = event
                    && let Some(object) = actor.object.filter(|&object| board.kind(object) == actor.kind)
                {
                    // Keke's engine changes an object in place, so it may have moved as another kind.
                    let is_changed = physics == Physics::Keke && !actor.spells;
                    assert!(
                        is_changed || bounds.tiles_of(object).contains(to),
                        "{actor:?} got to {to} {}",
                        scene()
                    );
                }
            }
        }
    }
    (permanent.len() - usize::from(permanent.iter().any(|rule| rule == "TEXT IS PUSH")), no_win.is_some())
}

/// Sentences behind a wall, which are mostly safe from the player, and a room with objects and words below.
fn board(dice: &mut Dice, lexicon: &Arc<Lexicon>, physics: Physics) -> Board {
    let [special, mut properties, verbs, infixes, prefixes] = played_words(lexicon, physics);
    let mut joints = vec!["IS", "IS"];
    if physics == Physics::Game {
        properties.extend(COMMON.split(' ').cycle().take(102));
        joints.extend(["AND", "NOT"]);
    }
    if lexicon.dialect() == Dialect::Game {
        joints.extend([dice.pick(&["W", "I", "N", "BA", "A", "L"]), dice.pick(&infixes), dice.pick(&verbs)]);
    }
    // A rule about TEXT reaches every word, so it has cases of its own.
    let text = special.iter().copied().filter(|&noun| noun == "TEXT").collect::<Vec<_>>().repeat(2);
    let nouns = [NOUNS.repeat(8), text, special].concat();
    let mut sentences =
        vec![vec!["BABA", "IS", "YOU"], vec!["FLAG", "IS", "WIN"], vec!["WALL", "IS", "STOP"]];
    for _ in 0..2 + dice.below(5) {
        let ([subject, noun], [property, other]) =
            ([(); 2].map(|()| dice.pick(&nouns)), [(); 2].map(|()| dice.pick(&properties)));
        sentences.push(match dice.below(16) {
            0 => vec![subject, "IS", noun],
            _ if physics == Physics::Keke => vec![subject, "IS", property],
            1 => vec![subject, "IS", "NOT", dice.pick(&[noun, property])],
            2 => vec!["NOT", subject, "IS", property],
            3 | 4 => vec![subject, "IS", property, "AND", other],
            5 => vec![subject, "AND", noun, "IS", property],
            6 | 7 if !infixes.is_empty() => vec![subject, dice.pick(&verbs), noun],
            8 if !infixes.is_empty() => vec![subject, dice.pick(&infixes), noun, "IS", property],
            9 if !infixes.is_empty() => vec![dice.pick(&prefixes), subject, "IS", property],
            10 if !infixes.is_empty() => vec![subject, "IS", "W", "I", "N"],
            _ => vec![subject, "IS", property],
        });
    }
    let (last, in_room) = (sentences.len() - 1, dice.below(3));
    sentences.swap(dice.below(last + 1), last);
    let (width, rows, top) = (5 + dice.below(2), 2 + dice.below(3), sentences.len() - in_room + 1);
    let mut board = Board::new(width as i64, (top + rows) as i64);
    let mut taken = BTreeSet::new();
    let mut place = |kind: &str, (x, y): (usize, usize), may_stack: bool, facing| {
        if taken.insert((x, y)) || may_stack {
            let object = board.place(kind, Cell::new(x as i64, y as i64));
            board.turn(object, facing);
        }
    };
    for (index, words) in sentences.iter().enumerate() {
        let (left, y) = (
            dice.below(width + 1 - words.len()),
            if index < top - 1 { index } else { top + dice.below(rows) },
        );
        (left..).zip(words).for_each(|(x, word)| place(&word_kind(word), (x, y), false, Direction::Right));
    }
    (0..width).for_each(|x| place("wall", (x, top - 1), false, Direction::Right));
    for index in 0..3 + dice.below(8) {
        let kind = match if index < 3 { index } else { dice.below(9) } {
            choice @ 0..4 => NOUNS[choice].to_lowercase(),
            4 => "wall".into(),
            5 => word_kind(dice.pick(&nouns)),
            6 => word_kind(dice.pick(&properties)),
            7 => word_kind(dice.pick(&joints)),
            _ => "rock".into(),
        };
        let tile = (dice.below(width), top + dice.below(rows));
        place(&kind, tile, index == 0 || dice.below(4) == 0, dice.pick(&Direction::ALL));
    }
    board
}

fn sketch(board: &Board) -> String {
    let tile = |cell| {
        let here = board.objects().filter(|&object| board.cell(object) == cell);
        let names: Vec<_> =
            here.map(|object| format!("{}:{}", board.name(object), board.facing(object).sign())).collect();
        format!("{:8}", if names.is_empty() { ".".into() } else { names.join("+").replace(":>", "") })
    };
    let row = |y| (0..board.width).map(|x| tile(Cell::new(x, y))).collect::<Vec<_>>().join(" ") + "\n";
    (0..board.height).map(row).collect()
}

#[test]
fn nothing_happens_that_reach_rules_out() {
    let boards = 150;
    let (mut seed, mut with_permanent, mut unwinnable) = (19_u64, 0, 0);
    for _ in 0..boards {
        let bytes = [(); 128].map(|()| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (seed >> 40) as u8
        });
        let (permanent, is_unwinnable) = check(&bytes);
        with_permanent += usize::from(permanent > 0);
        unwinnable += usize::from(is_unwinnable);
    }
    // An analysis that claimed nothing would pass all the checks above.
    assert!(with_permanent > boards / 2 && unwinnable > boards / 15);
}
