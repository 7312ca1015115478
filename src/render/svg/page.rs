//! Where the tiles, their numbers and the list below them stand.

use super::theme::Colours;
use super::tile::{Density, Pen};
use crate::render::window::{Window, skips_before};
use crate::text::escape::xml;

pub const FONTS: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const TILE: usize = 52;
const SKIP: usize = 18;
const PADDING: usize = 8;

pub struct Page<'a> {
    window: &'a Window,
    pen: Pen,
    lefts: Vec<usize>,
    tops: Vec<usize>,
    /// The size of the letters of the list. The numbers are a little smaller.
    font: usize,
    /// The list fills one column of this many entries after the other.
    list_rows: usize,
    list_column: usize,
    width: usize,
}

impl<'a> Page<'a> {
    /// The list has room for `entries` of `longest` characters.
    pub fn new(window: &'a Window, pen: Pen, entries: usize, longest: usize) -> Self {
        let font = if pen.density == Density::Dense { 24 } else { 13 };
        let digits = window.digits();
        let lefts = offsets(&window.columns, 14 + font * digits * 7 / 13);
        let board = lefts[lefts.len() - 1] + TILE - lefts[0];
        let list_column = font * (longest + 3) * 8 / 13;
        let list_rows = entries.div_ceil((board / list_column).max(1));
        let width = lefts[0] + board.max(if entries == 0 { 0 } else { list_column }) + PADDING;
        Self {
            window,
            pen,
            tops: offsets(&window.rows, font + 11),
            lefts,
            font,
            list_rows,
            list_column,
            width,
        }
    }

    fn board_bottom(&self) -> usize {
        self.tops[self.tops.len() - 1] + TILE + PADDING
    }

    fn line_height(&self) -> usize {
        self.font + 7
    }

    /// The opening tag, the ground and the numbers.
    pub fn start(&self, label: &str) -> String {
        let list = if self.list_rows == 0 { 0 } else { self.line_height() * self.list_rows + PADDING };
        let (width, height) = (self.width, self.board_bottom() + list);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{}" font-family="{FONTS}" text-anchor="middle">
<rect width="{width}" height="{height}" rx="8" fill="{}"/>
{}{}"#,
            xml(label),
            self.pen.colours.page,
            self.axes(),
            self.ground()
        )
    }

    /// The floor of all tiles lies below all things, so that it covers none that a page slides over it.
    fn ground(&self) -> String {
        let (mut floor, mut grid) = (String::new(), String::new());
        let is_next = |a: &usize, b: &usize| a + TILE == *b;
        for (lefts, tops) in self
            .lefts
            .chunk_by(is_next)
            .flat_map(|lefts| self.tops.chunk_by(is_next).map(move |tops| (lefts, tops)))
        {
            let (left, top, width, height) = (lefts[0], tops[0], TILE * lefts.len(), TILE * tops.len());
            floor += &format!("M{left} {top}h{width}v{height}h-{width}z");
            grid.extend(lefts.iter().chain([&(left + width)]).map(|x| format!("M{x} {top}v{height}")));
            grid.extend(tops.iter().chain([&(top + height)]).map(|y| format!("M{left} {y}h{width}")));
        }
        let Colours { tile, grid: lines, .. } = self.pen.colours;
        format!(
            "<g class=\"ground\"><path d=\"{floor}\" fill=\"{tile}\"/><path d=\"{grid}\" stroke=\"{lines}\" stroke-width=\"1.5\"/></g>\n"
        )
    }

    fn axes(&self) -> String {
        let size = self.font * 11 / 13;
        let mut svg = format!("<g class=\"axes\" font-size=\"{size}\" fill=\"{}\">", self.pen.colours.faint);
        let mut label =
            |x: usize, y: usize, text: &str| svg += &format!("<text x=\"{x}\" y=\"{y}\">{text}</text>");
        let Window { columns, rows, .. } = self.window;
        let (x, y, drop) = (self.lefts[0] / 2, self.tops[0] - 7, size * 4 / 11);
        for (index, (column, left)) in columns.iter().zip(&self.lefts).enumerate() {
            label(left + TILE / 2, y, &column.to_string());
            if skips_before(columns, index) {
                label(left - SKIP / 2, y, "…");
            }
        }
        for (index, (row, top)) in rows.iter().zip(&self.tops).enumerate() {
            label(x, top + TILE / 2 + drop, &self.window.number(*row).to_string());
            if skips_before(rows, index) {
                label(x, top - SKIP / 2 + drop, "⋮");
            }
        }
        svg + "</g>\n"
    }

    /// The transform for a tile, by its place in the scene.
    pub fn place_of_tile(&self, index: usize) -> String {
        format!("translate({} {})", self.lefts[index % self.lefts.len()], self.tops[index / self.lefts.len()])
    }

    pub fn place_of_entry(&self, index: usize) -> String {
        let left = self.lefts[0] + index / self.list_rows * self.list_column;
        format!(
            "translate({left} {})",
            self.board_bottom() + index % self.list_rows * self.line_height() + self.font + 1
        )
    }

    pub fn rule(&self, rule: &str, is_cancelled: bool) -> String {
        let colours = self.pen.colours;
        if is_cancelled {
            self.entry(&format!("{rule} ✗"), colours.faint)
        } else {
            self.entry(rule, colours.strong)
        }
    }

    pub fn entry(&self, text: &str, fill: &str) -> String {
        format!(r#"<text font-size="{}" text-anchor="start" fill="{fill}">{}</text>"#, self.font, xml(text))
    }
}

fn offsets(lines: &[i64], start: usize) -> Vec<usize> {
    let step = |next: &mut usize, index| {
        *next += TILE + if skips_before(lines, index) { SKIP } else { 0 };
        Some(*next - TILE)
    };
    (0..lines.len()).scan(start, step).collect()
}
