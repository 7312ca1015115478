//! The level that `new` and an empty file start from.

use super::write::{Header, native};
use crate::engine::{Board, Cell, Known, Lexicon, WordId, word_kind};

/// The smallest level that can be played and won, in a project's own words. It declares those that
/// the project has no word for.
pub fn starter_in(lexicon: &Lexicon) -> String {
    let mut header = Header::default();
    let mut name = |word: Option<WordId>, stock: &str| match word {
        Some(word) => lexicon.name(word).to_owned(),
        None => {
            header.words.extend(Lexicon::stock_word(stock).cloned());
            stock.to_owned()
        }
    };
    let names_object = |&word: &WordId| {
        lexicon.known(word).is_none() && lexicon.noun_for(&lexicon.name(word).to_lowercase()) == Some(word)
    };
    let [baba, flag] = ["BABA", "FLAG"].map(|name| lexicon.get(name).filter(names_object));
    let mut spare = lexicon.words().filter(|word| names_object(word) && ![baba, flag].contains(&Some(*word)));
    let [player, goal] =
        [(baba, "BABA"), (flag, "FLAG")].map(|(word, stock)| name(word.or_else(|| spare.next()), stock));
    let [is, you, win] =
        [Known::Is, Known::You, Known::Win].map(|known| name(lexicon.word_for(known), known.name()));

    let mut board = Board::new(9, 5);
    for (name, x) in [(&player, 0), (&is, 1), (&you, 2), (&goal, 6), (&is, 7), (&win, 8)] {
        board.place(&word_kind(name), Cell::new(x, 0));
    }
    for (noun, x) in [(player, 1), (goal, 7)] {
        board.place(&noun.to_lowercase(), Cell::new(x, 3));
    }
    native(&board, &header, |_| Vec::new())
}
