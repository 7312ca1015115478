//! Reads files that draw their boards in rows of characters or symbols.

use super::builder::{LevelBuilder, Symbol};
use super::frame::{self, SourceLine};
use super::mapping::{Framing, Grid, Mapping, Separator};
use super::padding::{Ambiguous, GridLines};
use super::spreadsheet;
use super::tiles;
use crate::engine::Cell;
use crate::format::{Document, Fault, ObjectSpans};
use crate::text::{Span, limits, phrase};

/// `note_row` is told of each row that is read, with its layer.
pub fn read(
    mapping: &Mapping,
    frame: &Framing,
    grid: &Grid,
    text: &str,
    note_row: &mut dyn FnMut(usize, SourceLine),
) -> Document {
    frame::read(mapping, frame, text, false, &mut |body, level| {
        let mut lines =
            GridLines::new(&*mapping.alphabet, grid, text, body.take(limits::OBJECTS + 1).collect());
        let height = rows_in_layer(frame, grid, &mut lines, level);
        let (rows, unread) = lines.lines.split_at(lines.lines.len().min(height * grid.layers));
        // Most tiles are one of a few single characters, for which this is quicker than the level's table.
        let mut characters = [None; 128];
        for (index, &row) in rows.iter().enumerate() {
            note_row(index / height, row);
            // One tile past the limit is enough to show that it is passed.
            let stated = level.size[0].map(|width| width as usize);
            let width = stated.or_else(|| lines.unpadded_width(row)).unwrap_or(usize::MAX);
            let tiles = lines.tiles(row).take(width.min(limits::BOARD_SIDE as usize + 1));
            // A few stray blanks at the end of a file must not make its board higher.
            if !(row.is_blank() && lines.is_empty(row) && (lines.tiles(row).count() as i64) < level.columns())
            {
                read_row(grid, text, tiles, (index % height) as i64, &mut characters, level);
            }
            if let Some(tile) = stated.and_then(|width| lines.overhang(row, width)) {
                level.lose(tile, format!("the width is {width}, so this row is not read from here on"));
            }
            if level.is_over() || index % height >= limits::BOARD_SIDE as usize {
                return;
            }
        }
        if let Some(line) =
            unread.iter().find(|&&line| !lines.is_empty(line) && !is_note(frame, &lines, line))
        {
            let advice = match frame.start.is_empty() {
                true => String::new(),
                false => {
                    format!("; a level starts with {}, and `ignore` drops notes", frame::shown(&frame.start))
                }
            };
            level.lose(line.trimmed, format!("the height is {height}, so this line is not read{advice}"));
        }
        let (first, rows) = (rows.first(), rows.len());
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

/// Whether a line below the board is a note. Between levels it may be a mistyped title, so there it never is.
fn is_note(frame: &Framing, lines: &GridLines, line: SourceLine) -> bool {
    frame.start.is_empty() && !lines.is_empty(line) && !lines.holds_things(lines.tiles(line))
}

/// Drops the lines that are padding, and returns the height of the board.
fn rows_in_layer(frame: &Framing, grid: &Grid, lines: &mut GridLines, level: &mut LevelBuilder) -> usize {
    let stated = level.size[1].map(|height| height as usize);
    if stated.is_none() && grid.layers > 1 && lines.lines.len() > limits::OBJECTS {
        level.faults.push(Fault::too_many(Some(level.level.map.anchor), limits::OBJECTS, "rows"));
    }
    lines.drop_padding(stated.map(|height| height * grid.layers));
    let count = lines.lines.len();
    let height = stated.unwrap_or(count / grid.layers);
    if count <= height * grid.layers {
        return height.max(1);
    }
    let first_note = (height * grid.layers..count)
        .find(|&index| stated.is_some() && is_note(frame, lines, lines.lines[index]));
    match lines.fit_height(height, first_note.unwrap_or(count)) {
        Err(Ambiguous(line)) => {
            let message = format!(
                "there are more rows than a height of {height} takes, and this empty one may be part of the board \
                 or not; remove the empty rows that are not"
            );
            level.lose(line.whole, message);
        }
        Ok(false) if stated.is_none() => {
            level.level.notes.is_partial = true;
            let rows = phrase::count(count, "row");
            let message =
                format!("the grid ends here with {rows}, which do not divide into {} layers", grid.layers);
            level.faults.push(Fault::shape(lines.lines[count - 1].whole, message));
            return count.div_ceil(grid.layers);
        }
        Ok(_) => {}
    }
    height.max(1)
}

fn read_row<'a>(
    grid: &Grid,
    text: &'a str,
    tiles: impl Iterator<Item = Span>,
    y: i64,
    characters: &mut [Option<Symbol>; 128],
    level: &mut LevelBuilder<'a>,
) {
    for (x, tile) in (0..).zip(tiles) {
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
