//! Finds the known words on a board, and the unbroken lines that they make.

use std::ops::Range;

use super::Piece;
use super::places::TileIndex;
use crate::engine::model::{Axis, Board, Cell, KindId, Lexicon, ObjectId, WordId, word_name};

/// The game refuses a line that allows this many ways to pick one word a tile.
pub const MAX_PICKS: usize = 5000;

/// A line with `MAX_PICKS` picks or more.
#[derive(Debug)]
pub struct OverstackedLine {
    pub axis: Axis,
    /// One word of each stacked tile.
    pub stacks: Vec<ObjectId>,
}

#[derive(Debug)]
struct WordStack {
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
    tiles: Vec<WordStack>,
    places: TileIndex,
    pub has_notes: bool,
    /// Some tile holds one word twice.
    pub has_repeats: bool,
}

impl WordTiles {
    /// `objects` also read as their nouns.
    pub fn new(board: &Board, lexicon: &Lexicon, objects: &[ObjectId]) -> Self {
        let word_of_kind: Vec<_> = board.kinds().map(|(_, kind)| lexicon.get(word_name(kind)?)).collect();
        let mut placed = Vec::with_capacity(board.object_count().min(64));
        for object in board.objects() {
            if let Some(word) = word_of_kind[board.kind_id(object).index()]
                && board.contains(board.cell(object))
            {
                placed.push((board.cell(object).rank(), Piece { word, object }));
            }
        }
        for &object in objects.iter().filter(|&&object| board.contains(board.cell(object))) {
            let word = lexicon.noun_for(board.kind(object));
            placed.extend(word.map(|word| (board.cell(object).rank(), Piece { word, object })));
        }
        // Comparing one number is several times quicker, and most stacks are one word high.
        placed.sort_unstable_by_key(|&(rank, _)| rank);

        let mut pieces = Vec::with_capacity(placed.len());
        let mut tiles = Vec::with_capacity(placed.len());
        for stack in placed.chunk_by_mut(|a, b| a.0 == b.0) {
            stack.sort_unstable();
            let (start, cell) = (pieces.len() as u32, board.cell(stack[0].1.object));
            pieces.extend(stack.chunk_by(|a, b| a.1.word == b.1.word).map(|same| same[0].1));
            tiles.push(WordStack { cell, pieces: start..pieces.len() as u32, height: stack.len() });
        }
        let places = TileIndex::new(tiles.iter().map(|tile: &WordStack| tile.cell));
        let has_repeats = pieces.len() < placed.len();
        let has_notes = word_of_kind.iter().flatten().any(|&word| lexicon.notes_of(word).next().is_some());
        Self { word_of_kind, pieces, tiles, places, has_notes, has_repeats }
    }

    pub fn word_of_kind(&self, kind: KindId) -> Option<WordId> {
        self.word_of_kind[kind.index()]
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

    #[inline]
    fn tile(&self, cell: Cell) -> Option<&WordStack> {
        self.places.of(cell).map(|place| &self.tiles[place])
    }

    fn pieces_of(&self, tile: &WordStack) -> &[Piece] {
        &self.pieces[tile.pieces.start as usize..tile.pieces.end as usize]
    }

    /// Visits every line of two tiles or more, with its number of picks.
    pub fn each_line<'a>(&'a self, mut visit: impl FnMut(Axis, Cell, &[&'a [Piece]], usize)) {
        let mut line = Vec::new();
        for first in &self.tiles {
            for axis in Axis::BOTH {
                let next = |tile: &&WordStack| self.tile(tile.cell.step(axis, 1));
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
