//! Finds the known words on a board, the unbroken lines they make, and each line's tokens.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, Exhausted};
use super::{Axis, Board, Cell, KindId, Lexicon, ObjectId, Role, WordId, word_name};

/// The game refuses a line that allows this many ways to pick one word a tile.
pub const MAX_PICKS: usize = 5000;

/// One word on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub word: WordId,
    pub object: ObjectId,
}

/// A line with `MAX_PICKS` picks or more.
#[derive(Debug)]
pub struct OverstackedLine {
    pub axis: Axis,
    /// One word of each stacked tile.
    pub stacks: Vec<ObjectId>,
}

#[derive(Debug)]
struct Tile {
    cell: Cell,
    pieces: Range<u32>,
    /// Counts repeats of a word too, which `pieces` leaves out.
    height: usize,
}

/// The tiles that hold known words, in reading order.
#[derive(Debug)]
pub struct WordTiles {
    word_of_kind: Vec<Option<WordId>>,
    pieces: Vec<Piece>,
    tiles: Vec<Tile>,
    by_cell: HashMap<Cell, u32>,
    has_notes: bool,
    /// Some tile holds one word twice.
    pub(super) has_repeats: bool,
}

impl WordTiles {
    pub fn new(board: &Board, lexicon: &Lexicon) -> Self {
        let word_of_kind: Vec<_> = board.kinds().map(|(_, kind)| lexicon.get(word_name(kind)?)).collect();
        let mut placed = Vec::with_capacity(board.object_count().min(64));
        for object in board.objects_on_board() {
            if let Some(word) = word_of_kind[board.kind_id(object).index()] {
                placed.push((board.cell(object).rank(), Piece { word, object }));
            }
        }
        placed.sort_unstable();

        let mut pieces = Vec::with_capacity(placed.len());
        let mut tiles = Vec::with_capacity(placed.len());
        let mut by_cell = HashMap::with_capacity(placed.len());
        for stack in placed.chunk_by(|a, b| a.0 == b.0) {
            let (start, cell) = (pieces.len() as u32, board.cell(stack[0].1.object));
            pieces.extend(stack.chunk_by(|a, b| a.1.word == b.1.word).map(|same| same[0].1));
            by_cell.insert(cell, tiles.len() as u32);
            tiles.push(Tile { cell, pieces: start..pieces.len() as u32, height: stack.len() });
        }
        let has_repeats = pieces.len() < placed.len();
        let has_notes = word_of_kind.iter().flatten().any(|&word| lexicon.notes_of(word).next().is_some());
        Self { word_of_kind, pieces, tiles, by_cell, has_notes, has_repeats }
    }

    pub fn word_of_kind(&self, kind: KindId) -> Option<WordId> {
        self.word_of_kind[kind.index()]
    }

    pub fn has_notes(&self) -> bool {
        self.has_notes
    }

    /// Every word on the board; a word repeated on one tile comes once.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> &[Piece] {
        self.tile(cell).map_or(&[], |tile| self.pieces_of(tile))
    }

    pub fn stacks(&self) -> impl Iterator<Item = &[Piece]> {
        self.tiles.iter().map(|tile| self.pieces_of(tile))
    }

    fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.by_cell.get(&cell).map(|&index| &self.tiles[index as usize])
    }

    fn pieces_of(&self, tile: &Tile) -> &[Piece] {
        &self.pieces[tile.pieces.start as usize..tile.pieces.end as usize]
    }

    /// Visits every line of two tiles or more, with its number of picks.
    pub fn each_line<'a>(&'a self, mut visit: impl FnMut(Axis, Cell, &[&'a [Piece]], usize)) {
        let mut line = Vec::new();
        for first in &self.tiles {
            for axis in Axis::BOTH {
                let next = |tile: &&Tile| self.tile(tile.cell.step(axis, 1));
                if next(&first).is_none() || self.tile(first.cell.step(axis, -1)).is_some() {
                    continue;
                }
                line.clear();
                let mut picks = 1_usize;
                for tile in std::iter::successors(Some(first), next) {
                    line.push(self.pieces_of(tile));
                    picks = picks.saturating_mul(tile.height);
                }
                visit(axis, first.cell, &line, picks);
            }
        }
    }
}

/// A word as the parser meets it: one tile, or several letters.
#[derive(Clone, Debug)]
pub struct Token {
    pub word: WordId,
    /// The tiles of the line that it covers.
    pub start: usize,
    pub end: usize,
    pub objects: SmallVec<[ObjectId; 4]>,
}

/// The tokens of one line, ordered by where they start.
#[derive(Default)]
pub struct Line {
    pub tokens: Vec<Token>,
    /// The first token at each tile, and one entry more.
    starts: Vec<usize>,
}

impl Line {
    pub fn lex(
        &mut self,
        tiles: &[&[Piece]],
        lexicon: &Lexicon,
        has_notes: bool,
        budget: &mut Budget,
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
                    self.tokens.push(Token { word, start, end: start + 1, objects: smallvec![object] });
                }
            }
            if has_letter {
                lexicon.speller().spell(lexicon, (tiles, start), has_notes, &mut self.tokens, budget)?;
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
    pub fn mirrored(&self) -> Line {
        let length = self.tile_count();
        let flip =
            |token: &Token| Token { start: length - token.end, end: length - token.start, ..token.clone() };
        let mut tokens: Vec<Token> = self.tokens.iter().map(flip).collect();
        tokens.sort_by_key(|token| token.start);
        let starts = (0..=length).map(|tile| tokens.partition_point(|token| token.start < tile)).collect();
        Line { tokens, starts }
    }
}
