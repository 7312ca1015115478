//! Works out what a gesture on the board changes in a level.

use foldhash::{HashMap, HashSet};
use serde::Deserialize;

use super::brush;
use super::selection::{FacingName, Occupant, Selection};
use super::shape::{MAX_TILES, Pair, Region, cell};
use crate::analysis::CompiledLevel;
use crate::engine::{Axis, Board, Cell, Direction, ObjectId};
use crate::format::edit::Change;
use crate::text::limits::BOARD_SIDE;
use crate::text::phrase;

const OFF_BOARD: &str = "That tile is off the board.";

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Gesture {
    Paint {
        brush: String,
        shape: Region,
        facing: Option<FacingName>,
        /// Keeps what stands on the tiles.
        #[serde(default)]
        stack: bool,
    },
    Delete {
        selection: Selection,
    },
    Move {
        selection: Selection,
        by: Pair,
    },
    Copy {
        selection: Selection,
        by: Pair,
    },
    Paste {
        things: Vec<Occupant>,
        at: Pair,
    },
    Turn {
        selection: Selection,
        facing: Option<FacingName>,
    },
    Insert(RowsOrColumns),
    Remove(RowsOrColumns),
    Resize {
        width: i64,
        height: i64,
    },
    Store {
        moves: String,
    },
    /// Adds the way of a win to `expect`.
    Accept {
        moves: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
pub struct RowsOrColumns {
    line: RowOrColumn,
    at: i64,
    count: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RowOrColumn {
    Row,
    Column,
}

#[derive(Default)]
pub struct GesturePlan {
    pub changes: Vec<Change>,
    /// What was placed, moved or turned, as it is afterwards.
    pub selection: Vec<Occupant>,
    pub note: Option<String>,
    pub motion: Option<Motion>,
}

/// What a gesture moves, so that marks in the config can move too.
pub enum Motion {
    Objects { objects: Vec<ObjectId>, by: Pair },
    Tiles(TileMap),
}

/// Where each tile goes. None for one that is removed.
type TileMap = Box<dyn Fn(Cell) -> Option<Cell>>;

pub fn shifted(Cell { x, y }: Cell, [dx, dy]: Pair) -> Cell {
    Cell::new(x.saturating_add(dx), y.saturating_add(dy))
}

/// A gesture's changes to the board, or why there are none. Storing or accepting moves changes nothing on it.
pub fn plan(level: &CompiledLevel, gesture: &Gesture) -> Result<GesturePlan, String> {
    let (book, board) = (&level.book, &level.book.board);
    let chosen = |selection: &Selection| match selection.objects(book)? {
        objects if objects.is_empty() => Err("There is nothing there.".to_owned()),
        objects => Ok(objects),
    };
    let things =
        |objects: Vec<ObjectId>| objects.into_iter().map(|object| Occupant::of(board, object)).collect();
    match gesture {
        Gesture::Paint { brush, shape, facing, stack } => {
            paint(board, &brush::kinds(book, brush), shape, facing.map(|facing| facing.0), *stack)
        }
        Gesture::Delete { selection } => Ok(GesturePlan {
            changes: selection.objects(book)?.into_iter().map(Change::Remove).collect(),
            ..GesturePlan::default()
        }),
        Gesture::Move { selection, by } => carry(board, chosen(selection)?, *by),
        Gesture::Copy { selection, by } => add(board, things(chosen(selection)?), *by),
        Gesture::Paste { things, at } => {
            let least = |of: fn(&Occupant) -> i64| things.iter().map(of).min().unwrap_or(0);
            let [left, top] = [least(|thing| thing.x), least(|thing| thing.y)];
            add(board, things.clone(), [at[0].saturating_sub(left), at[1].saturating_sub(top)])
        }
        Gesture::Turn { selection, facing } => Ok(turn(board, &chosen(selection)?, *facing)),
        Gesture::Insert(lines) => change_lines(level, *lines, true),
        Gesture::Remove(lines) => change_lines(level, *lines, false),
        Gesture::Resize { width, height } => {
            let (old, new) = (Board::new(board.width, board.height), Board::new(*width, *height));
            let stays = move |tile| Some(tile).filter(|&tile| new.contains(tile) || !old.contains(tile));
            reshape(board, cell([*width, *height]), Box::new(stays))
        }
        Gesture::Store { .. } | Gesture::Accept { .. } => Ok(GesturePlan::default()),
    }
}

fn paint(
    board: &Board,
    kinds: &[String],
    shape: &Region,
    facing: Option<Direction>,
    stacks: bool,
) -> Result<GesturePlan, String> {
    let strokes: Vec<(Cell, &String)> = match (kinds, shape.start()) {
        ([], _) => return Err("Choose something for the brush first.".into()),
        ([kind], _) => {
            shape.tiles()?.into_iter().filter(|&tile| board.contains(tile)).map(|tile| (tile, kind)).collect()
        }
        (_, None) => Vec::new(),
        (words, Some((start, axis))) => (0..).map(|index| start.step(axis, index)).zip(words).collect(),
    };
    if strokes.is_empty() {
        return Err(OFF_BOARD.into());
    }
    if strokes.iter().any(|&(tile, _)| !board.contains(tile)) {
        return Err(format!("Those {} words do not fit there.", kinds.len()));
    }
    let wanted: HashMap<Cell, &String> = strokes.iter().copied().collect();
    let (mut plan, mut done) = (GesturePlan::default(), HashSet::default());
    for object in board.objects() {
        let Some(&kind) = wanted.get(&board.cell(object)) else { continue };
        // What is already right stays, with its marks and the author's own keys.
        if board.kind(object) == kind && done.insert(board.cell(object)) {
            let facing = facing.unwrap_or(board.facing(object));
            plan.changes.extend((facing != board.facing(object)).then_some(Change::Turn(object, facing)));
            plan.selection.push(Occupant::new(kind, board.cell(object), facing));
        } else if !stacks {
            plan.changes.push(Change::Remove(object));
        }
    }
    for (tile, kind) in strokes.into_iter().filter(|(tile, _)| !done.contains(tile)) {
        plan.place(Occupant::new(kind, tile, facing.unwrap_or_default()));
    }
    Ok(GesturePlan { note: note_on_deleted(&plan.changes), ..plan })
}

/// For a gesture whose purpose is not to delete.
fn note_on_deleted(changes: &[Change]) -> Option<String> {
    let deleted = changes.iter().filter(|change| matches!(change, Change::Remove(_))).count();
    (deleted > 0).then(|| format!("That deleted {}.", phrase::count(deleted, "object")))
}

impl GesturePlan {
    fn place(&mut self, thing: Occupant) {
        self.changes.push(Change::Add(thing.kind.clone(), thing.cell(), thing.facing.0));
        self.selection.push(thing);
    }
}

fn add(board: &Board, things: Vec<Occupant>, by: Pair) -> Result<GesturePlan, String> {
    if things.len() > MAX_TILES {
        return Err(format!("At most {} objects can be copied at once.", phrase::thousands(MAX_TILES)));
    }
    let mut plan = GesturePlan::default();
    for thing in things {
        let to = Some(shifted(thing.cell(), by))
            .filter(|&to| board.contains(to))
            .ok_or("The copy does not fit there.")?;
        plan.place(Occupant::new(&thing.kind, to, thing.facing.0));
    }
    Ok(plan)
}

fn carry(board: &Board, objects: Vec<ObjectId>, by: Pair) -> Result<GesturePlan, String> {
    let outside = |at: i64, length: i64| at.abs_diff(at.clamp(0, length.max(1) - 1));
    let mut plan = GesturePlan::default();
    for &object in &objects {
        let (from, to) = (board.cell(object), shifted(board.cell(object), by));
        // What is off the board already may move, so long as it goes no further out.
        if outside(to.x, board.width) > outside(from.x, board.width)
            || outside(to.y, board.height) > outside(from.y, board.height)
        {
            return Err(OFF_BOARD.into());
        }
        plan.changes.push(Change::Move(object, to));
        plan.selection.push(Occupant::new(board.kind(object), to, board.facing(object)));
    }
    Ok(GesturePlan { motion: Some(Motion::Objects { objects, by }), ..plan })
}

fn turn(board: &Board, objects: &[ObjectId], facing: Option<FacingName>) -> GesturePlan {
    let mut plan = GesturePlan::default();
    for &object in objects {
        let facing = facing.map_or(board.facing(object).turned(1), |facing| facing.0);
        plan.changes.push(Change::Turn(object, facing));
        plan.selection.push(Occupant::new(board.kind(object), board.cell(object), facing));
    }
    plan
}

fn change_lines(
    level: &CompiledLevel,
    RowsOrColumns { line, at, count }: RowsOrColumns,
    inserts: bool,
) -> Result<GesturePlan, String> {
    if level.notes.lacks_part() {
        return Err("Mend the text first: what cannot be read would be left behind.".into());
    }
    let (board, count) = (&level.book.board, i64::from(count.unwrap_or(1)));
    let (axis, name, of): (_, _, fn(Cell) -> i64) = match line {
        RowOrColumn::Row => (Axis::Down, "row", |tile| tile.y),
        RowOrColumn::Column => (Axis::Across, "column", |tile| tile.x),
    };
    let size = Cell::new(board.width, board.height);
    let (by, removed) = if inserts { (count, 0) } else { (-count, count) };
    if at < 0 || at.saturating_add(removed) > of(size) {
        return Err(format!("That {name} is off the board."));
    }
    let moved = move |tile| match of(tile) {
        place if place < at => Some(tile),
        place => (place >= at + removed).then(|| tile.step(axis, by)),
    };
    reshape(board, size.step(axis, by), Box::new(moved))
}

fn reshape(board: &Board, size: Cell, moved: TileMap) -> Result<GesturePlan, String> {
    if ![size.x, size.y].iter().all(|side| (1..=BOARD_SIDE).contains(side)) {
        return Err(format!(
            "A board has from 1 to {} rows and columns.",
            phrase::thousands(BOARD_SIDE as usize)
        ));
    }
    let mut changes = vec![Change::Resize { width: size.x, height: size.y }];
    for object in board.objects() {
        match moved(board.cell(object)) {
            Some(to) => changes.extend((to != board.cell(object)).then_some(Change::Move(object, to))),
            None => changes.push(Change::Remove(object)),
        }
    }
    let note = note_on_deleted(&changes);
    Ok(GesturePlan { changes, note, motion: Some(Motion::Tiles(moved)), selection: Vec::new() })
}
