//! The rows of a grid as tiles that can be changed, and written back in the layout they had.

use unicode_width::UnicodeWidthStr;

use crate::format::mapped::mapping::Separator;
use crate::format::mapped::tiles::RowTiles;
use crate::text::Span;

#[derive(Default)]
pub struct Row<'a> {
    /// None for a row that is new.
    pub line: Option<Span>,
    /// Each tile, after what stands between it and the one before.
    pub tiles: Vec<(&'a str, String)>,
    /// What follows the last tile that is read, such as a note.
    rest: &'a str,
}

impl<'a> Row<'a> {
    pub fn read(text: &'a str, line: Span, separator: &Separator, width: usize) -> Self {
        let (mut row, mut at) = (Self { line: Some(line), ..Self::default() }, line.start());
        for tile in RowTiles::new(text, line, separator).take(width) {
            // A tile's quotes go with it, so that they stay a pair whatever is cut off or added.
            let is_quoted = matches!(separator, Separator::Text { has_quotes: true, .. })
                && text[at..tile.start()].ends_with('"')
                && text[tile.end()..line.end()].starts_with('"');
            let tile = Span::new(tile.start() - usize::from(is_quoted), tile.end() + usize::from(is_quoted));
            row.tiles.push((&text[at..tile.start()], tile.of(text).to_owned()));
            at = tile.end();
        }
        Self { rest: &text[at..line.end()], ..row }
    }

    /// Makes the row this long, with `empty` tiles.
    pub fn resize(&mut self, width: usize, separator: &'a Separator, empty: &str) {
        let gap = match (separator, &self.tiles[..]) {
            (_, [_, .., (gap, _)]) => gap,
            (Separator::Nothing, _) => "",
            (Separator::Blanks(_), _) => " ",
            (Separator::Text { text, .. }, _) => text.as_str(),
        };
        if self.tiles.is_empty() && width > 0 {
            self.tiles.push(("", empty.to_owned()));
        }
        self.tiles.resize(width, (gap, empty.to_owned()));
    }

    /// With `columns`, each tile starts at its own.
    pub fn write(&self, columns: Option<&[usize]>) -> String {
        let (mut line, mut width) = (String::new(), 0);
        for (index, (gap, tile)) in self.tiles.iter().enumerate() {
            match columns {
                Some(columns) => line.extend(std::iter::repeat_n(' ', columns[index].saturating_sub(width))),
                None => line.push_str(gap),
            }
            line.push_str(tile);
            width = columns.map_or(0, |columns| columns[index] + tile.width());
        }
        line + self.rest
    }
}

/// Where each column starts, if blanks pad the tiles so that they line up.
pub fn columns(rows: &[Row]) -> Option<Vec<usize>> {
    let (mut columns, mut is_padded) = (Vec::new(), false);
    for row in rows {
        let mut at = 0;
        for (index, (gap, tile)) in row.tiles.iter().enumerate() {
            at += gap.len();
            if index == columns.len() {
                columns.push(at);
            }
            if columns[index] != at || gap.contains(|character| character != ' ') {
                return None;
            }
            is_padded |= index > 0 && gap.len() > 1;
            at += tile.width();
        }
    }
    is_padded.then_some(columns)
}

/// Moves columns to the right where a tile has outgrown its own, and adds those that are new.
pub fn widened(old: &[usize], rows: &[Row]) -> Vec<usize> {
    let mut columns = vec![old[0]];
    for index in 1..rows.iter().map(|row| row.tiles.len()).max().unwrap_or(0) {
        let widest =
            rows.iter().filter_map(|row| row.tiles.get(index - 1)).map(|(_, tile)| tile.width()).max();
        let pitch = old.get(index).map_or(0, |start| start - old[index - 1]);
        columns.push(columns[index - 1] + pitch.max(widest.unwrap_or(0) + 1));
    }
    columns
}
