//! The parser, in both dialects.

use super::exercise::exercise;
use crate::analysis::Analysis;
use crate::engine::{Board, Cell, Dialect, word_kind};
use crate::format::{Text, write};
use crate::settings::Settings;

/// Any bytes as a board in the `classic` dialect.
pub fn classic_board(bytes: &[u8]) {
    board(
        Dialect::Classic,
        &["BABA", "ROCK", "TEXT", "ALL", "YOU", "WIN", "IS", "IS", "AND", "NOT", "YUO"],
        bytes,
    );
}

/// Any bytes as a board in the `game` dialect.
pub fn game_board(bytes: &[u8]) {
    let words = "BABA ROCK ALL GROUP TEXT YOU UP IS IS HAS MIMIC WRITE PLAY AND NOT ON FACING LONELY A B BA I S L 5 SHARP";
    board(Dialect::Game, &words.split(' ').collect::<Vec<_>>(), bytes);
}

/// Each byte is a word, and the step to its tile. Transposing the board must not change its rules.
fn board(dialect: Dialect, words: &[&str], bytes: &[u8]) {
    let [board, turned] = [false, true].map(|is_turned| {
        let (mut board, mut cell) = (Board::new(24, 24), Cell::new(0, 0));
        for &byte in bytes.iter().take(160) {
            board.place(
                &word_kind(words[usize::from(byte & 31) % words.len()]),
                if is_turned { cell.swapped() } else { cell },
            );
            cell = match byte >> 5 {
                0 => cell,
                1 => Cell::new(0, cell.y + 1),
                _ => Cell::new(cell.x + 1, cell.y),
            };
        }
        let text =
            write::native(&board, &write::Header { dialect: Some(dialect), ..Default::default() }, |_| {
                Vec::new()
            });
        Analysis::of_text(Text::new(text), &Settings::default())
    });
    let [book, turned_book] = [&board, &turned].map(|analysis| &analysis.levels[0].book);
    if !book.overflowed && !turned_book.overflowed {
        assert_eq!(
            (book.rule_texts(), book.cancelled_texts()),
            (turned_book.rule_texts(), turned_book.cancelled_texts())
        );
    }
    exercise(&board, bytes.iter().map(|&byte| usize::from(byte)).sum());
}
