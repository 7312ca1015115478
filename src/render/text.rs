//! Draws a scene as text. Every signal has a character of its own, so colour is never needed.

use std::borrow::Cow;

use compact_str::ToCompactString;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::scene::{Appearance, Outline, Scene, SceneObject, SceneTile, WordUse};
use super::window::skips_before;
use crate::engine::{Cell, Role};
use crate::settings::Severity;

pub const LEGEND: &str = "[ ] and ┌ └ a sentence   _ missing word   ! fault   ✗ cancelled   + stack";
pub const FACING_LEGEND: &str = "← ↑ ↓ facing, if not right";

/// What a piece of the picture is. Each front end picks its own colour for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ink {
    Plain,
    Axis,
    Empty,
    Outline,
    Object,
    Noun,
    Property,
    Operator,
    LooseNoun,
    LooseProperty,
    LooseOperator,
    Cancelled,
    Gap,
    Warning,
    Error,
    Focus,
}

#[derive(Debug)]
pub struct InkRun<'a> {
    pub text: Cow<'a, str>,
    pub ink: Ink,
    /// The tile that the stroke is part of.
    pub cell: Option<Cell>,
}

pub type InkLine<'a> = Vec<InkRun<'a>>;

pub(super) fn spaces(count: usize) -> &'static str {
    const SPACES: &str = "                                                                ";
    &SPACES[..count.min(SPACES.len())]
}

pub fn lines(scene: &Scene) -> Vec<InkLine<'_>> {
    let (columns, rows) = (&scene.window.columns, &scene.window.rows);
    let mut contents = Vec::with_capacity(scene.tiles.len() * 2);
    let mut tile_widths = Vec::with_capacity(scene.tiles.len());
    let numbers: Vec<_> = columns.iter().map(ToCompactString::to_compact_string).collect();
    let mut widths: Vec<usize> = numbers.iter().map(|number| number.len()).collect();
    for (index, tile) in scene.tiles.iter().enumerate() {
        let start = contents.len();
        content(tile, &mut contents);
        let width = contents[start..]
            .iter()
            .map(|stroke| if stroke.text.is_ascii() { stroke.text.len() } else { stroke.text.width() })
            .sum();
        tile_widths.push((contents.len() - start, width));
        widths[index % columns.len()] = widths[index % columns.len()].max(width);
    }
    let margin = scene.window.digits();
    let stroke = |text: Cow<'static, str>, ink| InkRun { text, ink, cell: None };

    let mut header = " ".repeat(margin + 1);
    for (index, number) in numbers.iter().enumerate() {
        let skip = if skips_before(columns, index) { " … " } else { "" };
        header.extend([skip, " ", number, spaces(widths[index] - number.len() + 1)]);
    }
    let mut lines = vec![vec![stroke(header.trim_end().to_owned().into(), Ink::Axis)]];
    let (mut contents, mut tile_widths) = (contents.into_iter(), tile_widths.into_iter());
    for (row, tiles) in scene.tiles.chunks(columns.len()).enumerate() {
        if skips_before(rows, row) {
            lines.push(vec![stroke(format!("{:>margin$}", "⋮").into(), Ink::Axis)]);
        }
        let mut line = Vec::with_capacity(4 * tiles.len() + 4);
        line.push(stroke(format!("{:>margin$} ", scene.window.number(rows[row])).into(), Ink::Axis));
        for (column, (tile, (strokes, width))) in tiles.iter().zip(&mut tile_widths).enumerate() {
            if skips_before(columns, column) {
                line.push(stroke(" … ".into(), Ink::Axis));
            }
            let edge = |text: &'static str| InkRun {
                text: text.into(),
                ink: if text.starts_with(' ') || text.is_empty() { Ink::Plain } else { Ink::Outline },
                cell: Some(tile.cell),
            };
            let (left, right) = edges(tile);
            // The focus takes the place of the edge, so that columns stand still as it moves.
            line.push(if tile.is_focus { InkRun { ink: Ink::Focus, ..edge("»") } } else { edge(left) });
            line.extend(contents.by_ref().take(strokes));
            line.extend([edge(spaces(widths[column] - width)), edge(right)]);
        }
        while line.last().is_some_and(|stroke| stroke.ink == Ink::Plain) {
            line.pop();
        }
        lines.push(line);
    }
    lines
}

/// The picture with no colour.
pub fn plain(scene: &Scene) -> String {
    lines(scene).iter().flat_map(|line| line.iter().map(|stroke| &*stroke.text).chain(["\n"])).collect()
}

/// A sentence across stands in brackets, and one down in a box.
fn edges(tile: &SceneTile) -> (&'static str, &'static str) {
    let [across, down] = tile.outline;
    let (left, right) = match down {
        Some(Outline { starts: true, .. }) => ("┌", "┐"),
        Some(Outline { ends: true, .. }) => ("└", "┘"),
        Some(_) => ("│", "│"),
        None => (" ", " "),
    };
    let (starts, ends) = across.map_or((false, false), |outline| (outline.starts, outline.ends));
    (if starts { "[" } else { left }, if ends { "]" } else { right })
}

fn content<'a>(tile: &'a SceneTile, strokes: &mut Vec<InkRun<'a>>) {
    let mut push = |text: Cow<'a, str>, ink| strokes.push(InkRun { text, ink, cell: Some(tile.cell) });
    if tile.is_gap {
        push(if tile.count == 0 { "___" } else { "_" }.into(), Ink::Gap);
    } else if tile.count == 0 {
        push(if tile.is_on_board { "·" } else { "░" }.into(), Ink::Empty);
    }
    let named = if tile.count == 2 { 2 } else { 1 };
    for (index, thing) in tile.things.iter().take(named).enumerate() {
        if index > 0 {
            push("+".into(), Ink::Outline);
        }
        push(thing.label.as_str().into(), ink(thing));
        if !thing.arrow().is_empty() {
            push(thing.arrow().into(), Ink::Axis);
        }
        if matches!(thing.look, Appearance::Word(_, WordUse::Cancelled)) {
            push("✗".into(), Ink::Cancelled);
        }
    }
    if tile.count > named {
        push(format!("+{}", tile.count - named).into(), Ink::Outline);
    }
    if let Some(severity) = tile.fault {
        push("!".into(), fault_ink(severity));
    }
}

pub(super) fn fault_ink(severity: Severity) -> Ink {
    if severity == Severity::Error { Ink::Error } else { Ink::Warning }
}

pub(super) fn ink(thing: &SceneObject) -> Ink {
    match thing.look {
        Appearance::Object => Ink::Object,
        Appearance::UnknownWord => Ink::Error,
        Appearance::Word(_, WordUse::Cancelled) => Ink::Cancelled,
        Appearance::Word(Role::Noun, WordUse::InRule) => Ink::Noun,
        Appearance::Word(Role::Noun, WordUse::Loose) => Ink::LooseNoun,
        Appearance::Word(Role::Property, WordUse::InRule) => Ink::Property,
        Appearance::Word(Role::Property, WordUse::Loose) => Ink::LooseProperty,
        Appearance::Word(_, WordUse::InRule) => Ink::Operator,
        Appearance::Word(_, WordUse::Loose) => Ink::LooseOperator,
    }
}
