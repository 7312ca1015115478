//! Draws a scene as text in few columns: for each tile a short symbol, and one mark after it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::scene::{Appearance, Scene, SceneObject, SceneTile, WordUse};
use super::symbols::ShortNames;
use super::text::{self, Ink, InkLine, InkRun, spaces};
use super::window::skips_before;
use crate::text::phrase;

/// How many kinds of stack are spelled out, and how many tiles of each.
const STACKS: usize = 12;
const STACK_TILES: usize = 3;

/// Each mark, and its entry in the legend.
const MEANINGS: [(&str, &str); 8] = [
    ("─│", "─ and │ a sentence"),
    ("_", "_ missing word"),
    ("!", "! fault"),
    ("✗", "✗ cancelled"),
    ("←↑↓", text::FACING_LEGEND),
    ("+", "+ stack"),
    ("«", "« this tile"),
    ("░", "░ off the board"),
];

/// The columns that the numbers of the rows take, with their space.
pub fn margin(scene: &Scene) -> usize {
    scene.window.digits() + 1
}

pub fn lines(scene: &Scene, symbols: &ShortNames) -> Vec<InkLine<'static>> {
    let (columns, rows, margin) = (&scene.window.columns, &scene.window.rows, margin(scene));
    let axis = |text: String| InkRun { text: text.into(), ink: Ink::Axis, cell: None };
    let mut lines = vec![vec![axis(header(columns, margin, symbols.length + 1))]];
    for (row, tiles) in scene.tiles.chunks(columns.len()).enumerate() {
        if skips_before(rows, row) {
            lines.push(vec![axis(format!("{:>1$}", "⋮", margin - 1))]);
        }
        let mut line = vec![axis(format!("{:>1$} ", scene.window.number(rows[row]), margin - 1))];
        for (column, tile) in tiles.iter().enumerate() {
            if skips_before(columns, column) {
                line.push(axis("… ".into()));
            }
            let ((symbol, ink), (mark, mark_ink)) = (symbol(tile, symbols), mark(tile));
            let room = symbols.length + 1 - symbol.width();
            // The line of a sentence reaches the next word; any other mark stays with its own.
            let (mark, rest) = match mark {
                "─" => (mark.repeat(room).into(), 0),
                "│" => (format!("{mark:>room$}").into(), 0),
                _ => (mark.into(), room - 1),
            };
            let strokes: [(Cow<str>, Ink); 3] =
                [(symbol.to_owned().into(), ink), (mark, mark_ink), (spaces(rest).into(), Ink::Plain)];
            line.extend(strokes.map(|(text, ink)| InkRun { text, ink, cell: Some(tile.cell) }));
        }
        while line.last().is_some_and(|stroke| stroke.ink == Ink::Plain) {
            line.pop();
        }
        lines.push(line);
    }
    lines
}

/// Numbers as many columns as there is room for.
fn header(columns: &[i64], margin: usize, pitch: usize) -> String {
    let digits = columns.iter().map(|column| column.to_string().len()).max().unwrap_or(1);
    let (mut header, mut at) = (String::new(), margin);
    for (index, column) in columns.iter().enumerate() {
        let is_after_skip = skips_before(columns, index);
        at += if is_after_skip { 2 } else { 0 };
        let is_due = column % (digits / pitch + 1) as i64 == 0 || is_after_skip;
        if is_due && header.len() < at {
            header = format!("{header:at$}{column}");
        }
        at += pitch;
    }
    // A long last number must not make the picture wider.
    if header.len() > at {
        header.truncate(header.trim_end_matches(|character| character != ' ').trim_end().len());
    }
    header
}

fn symbol<'a>(tile: &SceneTile, symbols: &'a ShortNames) -> (&'a str, Ink) {
    match tile.things.first() {
        Some(top) => (symbols.of(top), text::ink(top)),
        None if tile.is_gap => ("_", Ink::Gap),
        None => (if tile.is_on_board { "·" } else { "░" }, Ink::Empty),
    }
}

/// There is room for one mark, so the one that matters most is taken.
fn mark(tile: &SceneTile) -> (&'static str, Ink) {
    let top = tile.things.first();
    let facing = top.map_or("", SceneObject::arrow);
    match (tile.fault, tile.outline) {
        _ if tile.is_focus => ("«", Ink::Focus),
        (Some(severity), _) => ("!", text::fault_ink(severity)),
        _ if top.is_some_and(|top| matches!(top.look, Appearance::Word(_, WordUse::Cancelled))) => {
            ("✗", Ink::Cancelled)
        }
        _ if tile.is_gap && tile.count > 0 => ("_", Ink::Gap),
        _ if !facing.is_empty() => (facing, Ink::Axis),
        _ if tile.count > 1 => ("+", Ink::Outline),
        (_, [Some(across), _]) if !across.ends => ("─", Ink::Outline),
        (_, [_, Some(_)]) => ("│", Ink::Outline),
        _ => (" ", Ink::Plain),
    }
}

/// The three parts of a compact board's legend: its symbols, its stacks and its marks.
pub fn legend(scene: &Scene, symbols: &ShortNames) -> [Vec<String>; 3] {
    [symbols.legend(scene), stacks_legend(scene), marks_legend(scene, symbols)]
}

fn marks_legend(scene: &Scene, symbols: &ShortNames) -> Vec<String> {
    let sign = |tile| {
        if SceneTile::is_empty(tile) { [symbol(tile, symbols).0, mark(tile).0] } else { [mark(tile).0; 2] }
    };
    let is_used = |signs: &str| scene.tiles.iter().flat_map(sign).any(|sign| signs.contains(sign));
    MEANINGS.iter().filter(|(signs, _)| is_used(signs)).map(|(_, meaning)| meaning.to_string()).collect()
}

/// `baba+ice at (1, 2)`: what the symbols of the top things leave out.
fn stacks_legend(scene: &Scene) -> Vec<String> {
    let mut stacks: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for tile in scene.tiles.iter().filter(|tile| tile.count > 1) {
        let mut names: Vec<_> =
            tile.things.iter().take(3).map(|thing| format!("{}{}", thing.label, thing.arrow())).collect();
        names.extend((tile.count > names.len()).then(|| (tile.count - names.len()).to_string()));
        stacks.entry(names.join("+")).or_default().push(scene.window.as_typed(tile.cell).to_string());
    }
    let left_out = stacks.len().saturating_sub(STACKS);
    let entry = |(stack, tiles): (String, Vec<String>)| {
        let named = if tiles.len() > STACK_TILES { STACK_TILES - 1 } else { STACK_TILES };
        format!("{stack} at {}", phrase::tiles(&tiles, named))
    };
    let rest = (left_out > 0).then(|| phrase::count(left_out, "other stack"));
    stacks.into_iter().take(STACKS).map(entry).chain(rest).collect()
}
