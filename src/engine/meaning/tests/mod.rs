//! Compares the parser with a brute-force reading of each grammar, stacks included.

mod oracle;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::engine::{Axis, Board, Cell, Dialect, Lexicon, Rulebook, word_kind};

const CLASSIC: &[&str] =
    &["BABA", "ROCK", "TEXT", "YOU", "PUSH", "IS", "IS", "AND", "AND", "NOT", "NOT", "HAS"];
const GAME: &[&str] = &[
    "BABA", "ROCK", "KEY", "BABA", "YOU", "UP", "IS", "IS", "HAS", "AND", "AND", "NOT", "NOT", "ON",
    "FACING", "FEELING", "LONELY",
];

/// Lines whose tiles mostly hold one word, and sometimes none or a stack.
fn lines(words: &'static [&'static str]) -> impl Strategy<Value = Vec<Vec<&'static str>>> {
    let stack = |sizes| prop::collection::vec(prop::sample::select(words), sizes);
    prop::collection::vec(prop_oneof![1 => stack(0..=0), 14 => stack(1..=1), 9 => stack(2..=3)], 3..12)
}

fn spelled(dialect: Dialect, line: &[Vec<&str>], axis: Axis) -> Vec<String> {
    let mut board = Board::new(20, 20);
    for (stack, place) in line.iter().zip(0..) {
        stack.iter().for_each(|word| _ = board.place(&word_kind(word), Cell::new(1, 1).step(axis, place)));
    }
    Rulebook::compile(board, Lexicon::built_in(dialect)).rule_texts()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn classic_lines_spell_what_brute_force_finds(line in lines(CLASSIC), axis in prop::sample::select(&Axis::BOTH[..])) {
        prop_assert_eq!(spelled(Dialect::Classic, &line, axis), oracle::rules(Dialect::Classic, &line));
    }

    #[test]
    fn game_lines_spell_what_brute_force_finds(line in lines(GAME), axis in prop::sample::select(&Axis::BOTH[..])) {
        prop_assert_eq!(spelled(Dialect::Game, &line, axis), oracle::rules(Dialect::Game, &line));
    }
}
