//! Our own notation for a sketch: `BABA IS YOU`, `.` for an empty tile, `+` for a stack, `:<` for a facing.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use compact_str::format_compact;
use unicode_width::UnicodeWidthStr;

use super::Document;
use super::keys::OwnKeys;
use super::mapped::Mapped;
use super::mapped::mapping::{FileShape, Framing, Grid, Mapping, Separator};
use super::mapped::symbols::{Alphabet, SymbolMeaning};
use super::reader::TextFormat;
use super::top_level::JsonLevels;
use crate::engine::{Board, Cell, Direction, word_name};
use crate::text::{escape, limits, phrase, suggest};

const EMPTY: &str = ".";
const JOINT: char = '+';

static GRID: LazyLock<Mapped> = LazyLock::new(|| {
    let grid = Grid { separator: Separator::Blanks(Some(JOINT)), layers: 1 };
    Mapped::new(Mapping {
        alphabet: Box::new(Sketch),
        is_y_up: false,
        shape: FileShape::Grid(Framing::default(), grid),
    })
});

#[derive(Debug)]
pub struct Sketch;

impl TextFormat for Sketch {
    fn parse(&self, text: &str) -> Document {
        let mut document = GRID.parse(text);
        document.levels.iter_mut().for_each(|level| level.notes.traits.is_mapped = false);
        document
    }

    fn write_new(&self, native: &str) -> Option<Result<String, String>> {
        Some(JsonLevels(OwnKeys::NONE).parse(native).levels.iter().map(|level| write(&level.board)).collect())
    }
}

impl Alphabet for Sketch {
    fn meaning(&self, symbol: &str, _: bool) -> SymbolMeaning {
        let turned = symbol.rsplit_once(':').filter(|(_, sign)| is_meant_as_facing(sign));
        let turned = turned.filter(|&(name, sign)| name != "text" || self.direction(sign).is_some());
        let name = turned.map_or(symbol, |(name, _)| name);
        let kind = match name {
            "" | EMPTY => "".into(),
            _ if name.contains(char::is_lowercase) => name.into(),
            _ => format_compact!("text:{name}"),
        };
        SymbolMeaning { kind, facing: turned.map(|(_, sign)| sign.into()), is_unlisted: false }
    }

    fn direction(&self, sign: &str) -> Option<Direction> {
        Direction::ALL.into_iter().find(|facing| sign.chars().eq([facing.sign()]))
    }

    fn facing_symbol(&self, facing: Direction) -> String {
        facing.sign().into()
    }

    fn guesses(&self, kind: &str, facing: Direction, _: bool, _: &[String]) -> Vec<String> {
        let sign = if facing == Direction::default() { String::new() } else { format!(":{}", facing.sign()) };
        // A word in small letters needs its `text:`.
        let names = if kind.is_empty() { [Some(EMPTY), None] } else { [word_name(kind), Some(kind)] };
        names.into_iter().flatten().map(|name| format!("{name}{sign}")).collect()
    }
}

/// Whether the text after a `:` is a facing, or a slip for one such as `V` or `left`. If not, it is part of a name.
fn is_meant_as_facing(sign: &str) -> bool {
    sign.chars().count() == 1
        || sign.starts_with(['<', '>', '^'])
        || !suggest::nearest(sign, Direction::ALL.map(Direction::name)).is_empty()
}

/// A board in this notation, with its columns lined up, or why it cannot be written so.
pub fn write(board: &Board) -> Result<String, String> {
    if board.width.saturating_mul(board.height) > limits::OBJECTS as i64 {
        return Err(format!(
            "a board of more than {} tiles is too large for a sketch",
            phrase::thousands(limits::OBJECTS)
        ));
    }
    let mut tiles: BTreeMap<Cell, String> = BTreeMap::new();
    for object in board.objects() {
        let (kind, cell) = (board.kind(object), board.cell(object));
        if !board.contains(cell) {
            return Err(format!(
                "{} at {cell} is off the board, where a sketch has no place for it",
                escape::name(kind)
            ));
        }
        let is_plain = |symbol: &String| {
            !symbol.contains(|c: char| c == JOINT || c.is_whitespace() || escape::is_unprintable(c))
        };
        let mut symbols = Sketch.guesses(kind, board.facing(object), false, &[]).into_iter().filter(is_plain);
        let symbol = symbols.find(|symbol| !kind.is_empty() && Sketch.meaning(symbol, false).kind == kind);
        let symbol = symbol.ok_or_else(|| {
            format!("the name `{}` at {cell} cannot be written in a sketch", escape::name(kind))
        })?;
        let tile = tiles.entry(cell).or_default();
        tile.extend((!tile.is_empty()).then_some(JOINT));
        tile.push_str(&symbol);
    }
    let mut widths = vec![1; board.width as usize];
    tiles.iter().for_each(|(cell, tile)| widths[cell.x as usize] = tile.width().max(widths[cell.x as usize]));
    if widths.iter().map(|width| width + 1).sum::<usize>().saturating_mul(board.height as usize)
        > limits::FILE_BYTES
    {
        widths.fill(0);
    }
    let mut text = String::new();
    for y in 0..board.height {
        for (x, width) in (0..).zip(&widths) {
            let tile = tiles.get(&Cell::new(x, y)).map_or(EMPTY, String::as_str);
            text.push_str(tile);
            text.extend(std::iter::repeat_n(' ', width.saturating_sub(tile.width()) + 1));
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    Ok(text)
}
