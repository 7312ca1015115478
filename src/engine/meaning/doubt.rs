//! Whether a word that babalint does not know could change what a line spells.

use crate::engine::grammar::{ParseBudget, Parser, Piece};
use crate::engine::model::{Axis, Known, Lexicon, Role, WordId};

/// One word for each job that an unknown word could have.
const STAND_INS: [Known; 8] =
    [Known::Text, Known::Push, Known::Is, Known::And, Known::Not, Known::Lonely, Known::On, Known::Feeling];

impl Lexicon {
    /// Whether the sentences that a word can be part of are not known. An unknown word may have any role.
    /// A verb or an infix that is not played may take anything, since a mod says what it takes in code.
    pub fn has_open_grammar(&self, word: WordId) -> bool {
        self.means(word, Known::Unknown) || self.role(word).takes_arguments() && !self.is_played(word)
    }
}

/// A word of the line that would be part of a sentence if it had the right role, or took the right arguments.
pub fn doubtful_word(lexicon: &Lexicon, tiles: &[&[Piece]]) -> Option<WordId> {
    let is_unknown = |word| lexicon.means(word, Known::Unknown);
    let is_open = |word| lexicon.has_open_grammar(word);
    let pieces = || tiles.iter().copied().flatten();
    let first = pieces().find(|piece| tiles.len() >= 3 && is_open(piece.word))?.word;
    // Among letters, an unknown word may be one more.
    let has_letters = pieces().any(|piece| lexicon.role(piece.word) == Role::Letter);
    if let Some(piece) = pieces().find(|piece| has_letters && is_unknown(piece.word)) {
        return Some(piece.word);
    }
    let guesses = |&piece: &Piece| {
        let fits = move |&word: &WordId| {
            is_open(piece.word) && (is_unknown(piece.word) || lexicon.role(word) == lexicon.role(piece.word))
        };
        let stand_ins = STAND_INS.into_iter().filter_map(|known| lexicon.word_for(known)).filter(fits);
        stand_ins.map(move |word| Piece { word, ..piece }).chain([piece])
    };
    let stacks: Vec<Vec<Piece>> = tiles.iter().map(|tile| tile.iter().flat_map(guesses).collect()).collect();
    let mut parser = Parser::new(lexicon, false, ParseBudget::for_trial());
    if parser.read(Axis::Across, None, &Vec::from_iter(stacks.iter().map(Vec::as_slice))).is_err() {
        return Some(first);
    }
    let serves =
        |piece: &&Piece| parser.sentences.iter().any(|sentence| sentence.objects.contains(&piece.object));
    pieces().filter(|piece| is_open(piece.word)).find(serves).map(|piece| piece.word)
}
