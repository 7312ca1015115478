//! Reads files that draw their boards in rows of characters or symbols.

use super::builder::{LevelBuilder, Symbol};
use super::frame::{self, Body, Line};
use super::mapping::{Frame, Grid, Mapping, Separator};
use super::spreadsheet;
use super::tiles::{self, Tiles};
use crate::engine::Cell;
use crate::format::{Document, Fault, ObjectSpans};
use crate::text::{Span, limits, phrase};

/// `note_row` is told of each row that is read, with its layer.
pub fn read(
    mapping: &Mapping,
    frame: &Frame,
    grid: &Grid,
    text: &str,
    note_row: &mut dyn FnMut(usize, Line),
) -> Document {
    frame::read(mapping, frame, text, false, &mut |body, level| {
        let height = rows_in_layer(grid, body, level);
        // Most tiles are one of a few single characters, for which this is quicker than the level's table.
        let mut characters = [None; 128];
        let mut rows = 0_usize;
        let mut first = None;
        for row in body.by_ref().take(height.saturating_mul(grid.layers)) {
            note_row(rows / height, row);
            first.get_or_insert(row);
            // A few stray blanks at the end of a file must not make its board higher.
            let is_stray = row.is_blank()
                && (Tiles::new(text, row.whole, &grid.separator).count() as i64) < level.columns()
                && mapping.alphabet.meaning(" ", false).kind.is_empty();
            if !is_stray {
                read_row(grid, text, row.whole, (rows % height) as i64, &mut characters, level);
            }
            rows += 1;
            if level.is_over() || rows % height > limits::BOARD_SIDE as usize {
                return;
            }
        }
        if let (Separator::Text { text: separator, .. }, Some(row), 1) =
            (&grid.separator, first, level.columns())
            && let Some(cause) = spreadsheet::other_separator(row.whole.of(text), separator)
        {
            level.lose(row.trimmed, format!("this row is one tile{cause}"));
        }
        if let Some(span) = level.level.map.height.filter(|_| rows < height * grid.layers) {
            let layers =
                if grid.layers > 1 { format!(" for each of {} layers", grid.layers) } else { String::new() };
            level.lose(
                span,
                format!("the height is {height}{layers}, but the grid has {}", phrase::count(rows, "row")),
            );
        }
    })
}

fn rows_in_layer(grid: &Grid, body: &Body, level: &mut LevelBuilder) -> usize {
    if let Some(height) = level.size[1] {
        return height as usize;
    }
    if grid.layers == 1 {
        return usize::MAX;
    }
    let (mut rows, mut last, mut blank_at_end) = (0_usize, None, 0);
    for row in body.clone() {
        (rows, last, blank_at_end) = (rows + 1, Some(row), if row.is_blank() { blank_at_end + 1 } else { 0 });
    }
    if rows % grid.layers <= blank_at_end {
        rows -= rows % grid.layers;
    }
    if let Some(last) = last.filter(|_| !rows.is_multiple_of(grid.layers)) {
        level.level.notes.is_partial = true;
        let rows = phrase::count(rows, "row");
        let message =
            format!("the grid ends here with {rows}, which do not divide into {} layers", grid.layers);
        level.faults.push(Fault::shape(last.whole, message));
    }
    rows.div_ceil(grid.layers).max(1)
}

fn read_row<'a>(
    grid: &Grid,
    text: &'a str,
    row: Span,
    y: i64,
    characters: &mut [Option<Symbol>; 128],
    level: &mut LevelBuilder<'a>,
) {
    // One tile past the limit is enough to show that it is passed.
    let width = level.size[0].unwrap_or(limits::BOARD_SIDE + 1);
    for (x, tile) in (0..width).zip(Tiles::new(text, row, &grid.separator)) {
        let cell = Cell::new(x, y);
        level.reach(cell);
        tiles::symbols(text, tile, &grid.separator, |span| {
            let spans = ObjectSpans { whole: span, kind: span, x: span, y: span };
            match text.as_bytes()[span.start()..span.end()] {
                _ if level.is_over() => {}
                [byte] => match &mut characters[usize::from(byte & 127)] {
                    Some(Symbol::Nothing) => {}
                    Some(known) => _ = level.place_again(*known, cell, spans),
                    unknown => *unknown = Some(level.place(span.of(text).into(), false, cell, spans)),
                },
                _ => _ = level.place(tiles::unquoted(span.of(text), &grid.separator), false, cell, spans),
            }
        });
    }
}
