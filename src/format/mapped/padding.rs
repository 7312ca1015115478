//! Tells the rows of a grid from the blank lines and the notes around them.
//!
//! A line of blanks, or `,,` in separated values, may be a row of empty tiles or mere padding.
//! The legend and the stated height decide which. Where they do not, that is a fault.

use std::cell::OnceCell;

use super::frame::SourceLine;
use super::mapping::{Grid, Separator};
use super::symbols::Alphabet;
use super::tiles::{self, RowTiles};
use crate::text::Span;

pub struct GridLines<'a> {
    alphabet: &'a dyn Alphabet,
    grid: &'a Grid,
    text: &'a str,
    pub lines: Vec<SourceLine>,
    /// The legend gives a blank no kind, so a blank tile is empty.
    is_blank_nothing: bool,
    has_visible_empty_tile: bool,
    has_inner_blank: OnceCell<bool>,
}

/// Blank lines could be dropped in several ways, which give different boards.
pub struct Ambiguous(pub SourceLine);

impl<'a> GridLines<'a> {
    pub fn new(alphabet: &'a dyn Alphabet, grid: &'a Grid, text: &'a str, lines: Vec<SourceLine>) -> Self {
        let is_blank_nothing =
            grid.separator != Separator::Nothing || alphabet.meaning(" ", false).kind.is_empty();
        let has_visible_empty_tile = alphabet.has_visible_empty_tile();
        Self {
            alphabet,
            grid,
            text,
            lines,
            is_blank_nothing,
            has_visible_empty_tile,
            has_inner_blank: OnceCell::new(),
        }
    }

    pub fn tiles(&self, line: SourceLine) -> RowTiles<'a> {
        RowTiles::new(self.text, line.whole, &self.grid.separator)
    }

    fn is_blank(&self, tile: Span) -> bool {
        self.is_blank_nothing && tile.of(self.text).trim_start().is_empty()
    }

    pub fn is_empty(&self, line: SourceLine) -> bool {
        self.tiles(line).all(|tile| self.is_blank(tile))
    }

    /// Whether the level itself uses a blank as a tile, before a symbol in the same row.
    fn has_inner_blank(&self) -> bool {
        let in_row = |&line: &SourceLine| {
            self.tiles(line).skip_while(|&tile| !self.is_blank(tile)).any(|tile| !self.is_blank(tile))
        };
        *self.has_inner_blank.get_or_init(|| self.lines.iter().any(in_row))
    }

    /// Whether blanks at the edges of the board are padding. With `is_inside`, the same for those between rows.
    fn is_padding(&self, is_inside: bool) -> bool {
        match self.grid.separator {
            Separator::Blanks(_) => true,
            Separator::Nothing if !is_inside => self.has_visible_empty_tile,
            _ => self.has_visible_empty_tile && !self.has_inner_blank(),
        }
    }

    /// How many tiles of a row come before its padding. None if it has no padding.
    pub fn unpadded_width(&self, row: SourceLine) -> Option<usize> {
        let may_be_padded =
            row.trimmed.end() < row.whole.end() || matches!(self.grid.separator, Separator::Text { .. });
        (may_be_padded && self.is_padding(false)).then(|| {
            (1..)
                .zip(self.tiles(row))
                .filter(|&(_, tile)| !self.is_blank(tile))
                .last()
                .map_or(0, |(width, _)| width)
        })
    }

    /// Drops the lines that the legend shows to be padding, unless a stated size needs `needed` rows.
    pub fn drop_padding(&mut self, needed: Option<usize>) {
        let filled: Vec<SourceLine> =
            self.lines.iter().copied().filter(|&line| !self.is_empty(line)).collect();
        if filled.len() == self.lines.len() {
            return;
        }
        let kept = match (needed, filled.first().zip(filled.last())) {
            _ if self.is_padding(true) && filled.len() >= needed.unwrap_or(0) => filled,
            (None, Some((first, last))) if self.is_padding(false) => {
                let board = first.whole.to(last.whole);
                self.lines.iter().copied().filter(|line| board.meets(line.whole)).collect()
            }
            (None, _) => return,
            // Of too many blank lines, those that are narrower than the board go first.
            (Some(_), _) => {
                let width = filled.iter().map(|&line| self.tiles(line).count()).min().unwrap_or(0);
                self.lines.iter().copied().filter(|&line| self.tiles(line).count() >= width).collect()
            }
        };
        if kept.len() >= needed.unwrap_or(0) {
            self.lines = kept;
        }
    }

    /// Drops blank lines so that exactly `height` rows are left for each layer, if the first `count`
    /// lines allow that. Returns whether they do.
    pub fn fit_height(&mut self, height: usize, count: usize) -> Result<bool, Ambiguous> {
        let mut is_empty: Vec<bool> = self.lines[..count].iter().map(|&line| self.is_empty(line)).collect();
        let filled = || (0..count).filter(|&index| !is_empty[index]);
        let rows: Vec<usize> = if filled().count() == height * self.grid.layers {
            filled().collect()
        } else {
            let Some(early) = earliest_rows(&is_empty, height, self.grid.layers) else { return Ok(false) };
            let pattern: Vec<bool> = early.iter().rev().map(|&index| is_empty[index]).collect();
            is_empty.reverse();
            let late = earliest_rows(&is_empty, height, self.grid.layers).unwrap_or_default();
            if let Some(row) = (0..late.len()).rfind(|&row| is_empty[late[row]] != pattern[row]) {
                return Err(Ambiguous(self.lines[early[early.len() - 1 - row]]));
            }
            early
        };
        self.lines = rows.into_iter().chain(count..self.lines.len()).map(|index| self.lines[index]).collect();
        Ok(true)
    }

    /// Whether tiles outside the stated size hold things of the board, and not a note.
    pub fn holds_things(&self, tiles: impl Iterator<Item = Span>) -> bool {
        let (mut all, mut known, mut has_thing) = (0, 0, false);
        for tile in tiles.take(256).filter(|&tile| !self.is_blank(tile)) {
            tiles::symbols(self.text, tile, &self.grid.separator, |symbol| {
                let symbol = symbol.of(self.text);
                (all, known) = (all + 1, known + usize::from(self.alphabet.knows(symbol)));
                has_thing |= !self.alphabet.meaning(symbol, false).kind.is_empty();
            });
        }
        // A mistyped symbol does not make a row a note.
        has_thing && known * 3 >= all * 2
    }

    /// The first tile past `width`, if the rest of the row holds things of the board.
    pub fn overhang(&self, row: SourceLine, width: usize) -> Option<Span> {
        if row.whole.of(self.text).len() <= width {
            return None;
        }
        let first = self.tiles(row).nth(width)?;
        let is_set_apart =
            self.is_blank(first) && self.has_visible_empty_tile && self.grid.separator == Separator::Nothing;
        (!is_set_apart && self.holds_things(self.tiles(row).skip(width))).then_some(first)
    }
}

/// The lines of all layers, where each layer starts as early as it can and only empty lines lie outside them.
fn earliest_rows(is_empty: &[bool], height: usize, layers: usize) -> Option<Vec<usize>> {
    let (mut rows, mut start) = (Vec::new(), is_empty.len());
    for layer in (0..layers).rev() {
        let end = is_empty[..start].iter().rposition(|&is_empty| !is_empty).map_or(0, |last| last + 1);
        start = end.saturating_sub(height).max(layer * height);
        rows.extend((start..start + height).rev());
    }
    rows.reverse();
    is_empty[..start].iter().all(|&is_empty| is_empty).then_some(rows)
}
