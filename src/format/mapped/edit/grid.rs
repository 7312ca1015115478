//! Writes changes into a grid.

use std::collections::{BTreeMap, BTreeSet};

use super::context::{self, Alteration, EditContext};
use super::rows::{self, Row};
use super::speller::Wanted;
use crate::engine::Cell;
use crate::format::edit::{ObjectState, Refusal};
use crate::format::mapped::mapping::{Framing, Grid, Separator};
use crate::format::mapped::{grid, tiles};
use crate::text::{Edit, Span, difference, limits, phrase};

/// The symbols on one tile, by layer.
type LayerStacks = Vec<Vec<String>>;

fn fits(separator: &Separator, symbol: &str) -> bool {
    let has_blank = symbol.contains(char::is_whitespace);
    match separator {
        Separator::Nothing => symbol.chars().count() == 1,
        Separator::Blanks(joint) => {
            !symbol.is_empty() && !has_blank && joint.is_none_or(|joint| !symbol.contains(joint))
        }
        Separator::Text { text, .. } => {
            !has_blank && !symbol.contains(text.as_str()) && !symbol.contains('"')
        }
    }
}

fn symbol(
    context: &EditContext,
    grid: &Grid,
    old: Option<(Span, ObjectState)>,
    new: ObjectState,
) -> Result<String, Refusal> {
    let typed = old.map(|(span, old)| (tiles::unquoted(span.of(context.level.text), &grid.separator), old));
    let wanted = Wanted { kind: new.kind, facing: Some(new.facing), is_text: false };
    context.symbol(typed.as_ref().map(|(symbol, old)| (&symbol[..], *old)), wanted, &|symbol| {
        fits(&grid.separator, symbol)
    })
}

/// The edits of a plan in which objects only change their kinds.
pub fn renamings(context: &EditContext, grid: &Grid) -> Result<Vec<Edit>, Refusal> {
    let rename = |Alteration { spans, old, new }| {
        Ok(Edit::replace(spans.kind, symbol(context, grid, Some((spans.kind, old)), new)?))
    };
    context.alterations().into_iter().map(rename).collect()
}

pub fn edits(context: &EditContext, frame: &Framing, grid: &Grid) -> Result<Vec<Edit>, Refusal> {
    let (text, board, (width, height)) = (context.level.text, context.level.board, context.size());
    if (width * height) as usize > limits::OBJECTS {
        return Err(format!(
            "A grid of more than {} tiles is not edited.",
            phrase::thousands(limits::OBJECTS)
        ));
    }
    let mut layers: Vec<Vec<Row>> = (0..grid.layers).map(|_| Vec::new()).collect();
    grid::read(context.mapping, frame, grid, text, &mut |layer, line| {
        if context.level.map.whole.touches(line.whole.start()) {
            layers[layer].push(Row::read(text, line.whole, &grid.separator, board.width as usize));
        }
    });
    let ends: Option<Vec<Span>> = layers.iter().map(|rows| rows.last()?.line).collect();
    let ends = ends.ok_or("Type the first row of this grid yourself.")?;
    let (tiles, empty) = (changed_tiles(context, grid, &ends)?, empty_symbol(context, grid, &layers));
    let empty = || {
        empty
            .as_deref()
            .ok_or("This format has no symbol for an empty tile. Add one to the `legend` of its table.")
    };

    let mut edits = context.resize();
    for (layer, (mut rows, end)) in layers.into_iter().zip(ends).enumerate() {
        let columns = rows::columns(&rows).filter(|_| matches!(grid.separator, Separator::Blanks(_)));
        let cut = rows.split_off(rows.len().min(height as usize));
        edits.extend(cut.iter().filter_map(|row| Some(context::delete_line(text, row.line?))));
        let old_rows = rows.len();
        rows.resize_with(height as usize, Row::default);
        // A ragged row stays so, but one row must be as wide as a board that states no width.
        let is_ragged = rows[..old_rows].iter().any(|row| (row.tiles.len() as i64) < board.width);
        for (y, row) in rows.iter_mut().enumerate() {
            let is_full = row.tiles.len() as i64 >= board.width.min(width) && !is_ragged || y >= old_rows;
            if row.tiles.len() as i64 > width
                || (is_full || y == 0 && width != board.width) && row.tiles.len() as i64 != width
            {
                row.resize(
                    width as usize,
                    &grid.separator,
                    if row.tiles.len() as i64 > width { "" } else { empty()? },
                );
            }
        }
        for (&Cell { x, y }, stacks) in tiles.iter().filter(|(cell, _)| cell.x < width && cell.y < height) {
            let (row, x) = (&mut rows[y as usize], x as usize);
            if row.tiles.len() <= x && !stacks[layer].is_empty() {
                let filler = if row.tiles.len() == x { "" } else { empty()? };
                row.resize(x + 1, &grid.separator, filler);
            }
            if let Some((_, tile)) =
                row.tiles.get_mut(x).filter(|(_, tile)| !is_kept_empty(context, tile, &stacks[layer]))
            {
                *tile = match &stacks[layer][..] {
                    [] => tile_text(grid, tile, &[empty()?.to_owned()]),
                    stack => tile_text(grid, tile, stack),
                };
            }
        }
        let columns = columns.map(|columns| rows::widened(&columns, &rows));
        for (row, line) in rows.iter().filter_map(|row| Some((row, row.line?))) {
            let Edit { span, text: new } = difference(line.of(text), &row.write(columns.as_deref()));
            edits.push(Edit::replace(span.shifted(line.start()), new));
        }
        let added: Vec<String> = rows[old_rows..].iter().map(|row| row.write(columns.as_deref())).collect();
        edits.push(context::add_lines(text, end, false, &added));
    }
    Ok(edits)
}

/// Whether a tile is empty and stays empty, so that its spelling can be kept.
fn is_kept_empty(context: &EditContext, tile: &str, stack: &[String]) -> bool {
    stack.is_empty() && context.mapping.alphabet.meaning(tile, false).kind.is_empty()
}

/// A stack in place of the tile `old`, with the blanks and quotes that it had.
fn tile_text(grid: &Grid, old: &str, stack: &[String]) -> String {
    let Separator::Text { has_quotes, .. } = grid.separator else {
        let joint = if let Separator::Blanks(Some(joint)) = grid.separator {
            joint.to_string()
        } else {
            String::new()
        };
        return stack.join(&joint);
    };
    let is_frame = |character: char| character.is_whitespace() || has_quotes && character == '"';
    match old.trim_matches(is_frame) {
        "" if old.contains('"') => format!("\"{}\"", stack.join(" ")),
        "" => [old, &stack.join(" ")].concat(),
        inside => old.replacen(inside, &stack.join(" "), 1),
    }
}

/// What each tile that changes is to hold. `ends` are the last lines of the layers.
fn changed_tiles(
    context: &EditContext,
    grid: &Grid,
    ends: &[Span],
) -> Result<BTreeMap<Cell, LayerStacks>, Refusal> {
    let (board, (width, height)) = (context.level.board, context.size());
    let mut touched: BTreeSet<Cell> =
        context.plan.removed().map(|object| context.before(object).cell).collect();
    touched.extend(context.alterations().iter().flat_map(|change| [change.old.cell, change.new.cell]));
    touched.extend(context.added().map(|thing| thing.cell));
    let mut tiles: BTreeMap<Cell, LayerStacks> =
        touched.into_iter().map(|cell| (cell, vec![Vec::new(); grid.layers])).collect();

    let (mut staying, mut coming, mut layer_of_kind) = (Vec::new(), Vec::new(), BTreeMap::new());
    for object in board.objects() {
        let (span, old) = (context.level.map.objects[object.index()].kind, context.before(object));
        let layer = ends.partition_point(|end| end.end() < span.start());
        layer_of_kind.insert(old.kind, layer);
        let Some(new) = context.after(object) else { continue };
        if new.cell == old.cell { &mut staying } else { &mut coming }.push((Some((span, old)), new, layer));
    }
    let top = grid.layers - 1;
    coming
        .extend(context.added().map(|new| (None, new, layer_of_kind.get(new.kind).copied().unwrap_or(top))));

    let has_stacks = !matches!(grid.separator, Separator::Nothing | Separator::Blanks(None));
    for (old, new, layer) in staying.into_iter().chain(coming) {
        if !(0..width).contains(&new.cell.x) || !(0..height).contains(&new.cell.y) {
            return Err(format!("A grid has no place for anything off its board, as {} is.", new.cell));
        }
        let Some(stacks) = tiles.get_mut(&new.cell) else { continue };
        let is_free = |&layer: &usize| stacks[layer].is_empty() || has_stacks;
        let Some(layer) = [layer].into_iter().chain((0..grid.layers).rev()).find(is_free) else {
            let most = phrase::count(grid.layers, "thing");
            return Err(format!(
                "A tile of this grid holds at most {most}, so there is no room at {}.",
                new.cell
            ));
        };
        stacks[layer].push(symbol(context, grid, old, new)?);
    }
    Ok(tiles)
}

/// The way that the level writes an empty tile, or else one that the table allows.
fn empty_symbol(context: &EditContext, grid: &Grid, layers: &[Vec<Row>]) -> Option<String> {
    let alphabet = &context.mapping.alphabet;
    let used = layers.iter().flatten().flat_map(|row| &row.tiles).map(|(_, tile)| tile.clone());
    let unquoted = used.map(|tile| {
        if matches!(grid.separator, Separator::Text { .. }) {
            tile.trim().trim_matches('"').to_owned()
        } else {
            tile
        }
    });
    let mut symbols = unquoted
        .chain(alphabet.guesses("", Default::default(), false, &[]))
        .chain([" ".into(), String::new()]);
    symbols.find(|symbol| alphabet.meaning(symbol, false).kind.is_empty() && fits(&grid.separator, symbol))
}
