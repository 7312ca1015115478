//! Turns one line of tiles into tokens.

use std::ops::Range;

use smallvec::smallvec;

use super::token::WordToken;
use super::{Exhausted, ParseBudget, Piece, speller};
use crate::engine::model::{Lexicon, Role};

/// The tokens of one line, ordered by where they start.
#[derive(Default)]
pub struct TokenLine {
    pub tokens: Vec<WordToken>,
    /// The first token at each tile, and one entry more.
    starts: Vec<usize>,
}

impl TokenLine {
    pub fn lex(
        &mut self,
        tiles: &[&[Piece]],
        lexicon: &Lexicon,
        has_notes: bool,
        budget: &mut ParseBudget,
    ) -> Result<(), Exhausted> {
        self.tokens.clear();
        self.starts.clear();
        for (start, tile) in tiles.iter().enumerate() {
            self.starts.push(self.tokens.len());
            let mut has_letter = false;
            for &Piece { word, object } in *tile {
                if lexicon.role(word) == Role::Letter {
                    has_letter = true;
                } else {
                    self.tokens.push(WordToken { word, start, end: start + 1, objects: smallvec![object] });
                }
            }
            if has_letter {
                speller::spell(lexicon, (tiles, start), has_notes, &mut self.tokens, budget)?;
            }
        }
        self.starts.push(self.tokens.len());
        Ok(())
    }

    pub fn tile_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The indices of the tokens that start at a tile.
    pub fn starting_at(&self, tile: usize) -> Range<usize> {
        match self.starts.get(tile..tile + 2) {
            Some(&[first, end]) => first..end,
            _ => 0..0,
        }
    }

    /// The same words, met from the other end.
    pub fn mirrored(&self) -> TokenLine {
        let length = self.tile_count();
        let flip = |token: &WordToken| WordToken {
            start: length - token.end,
            end: length - token.start,
            ..token.clone()
        };
        let mut tokens: Vec<WordToken> = self.tokens.iter().map(flip).collect();
        tokens.sort_by_key(|token| token.start);
        let starts = (0..=length).map(|tile| tokens.partition_point(|token| token.start < tile)).collect();
        TokenLine { tokens, starts }
    }
}
