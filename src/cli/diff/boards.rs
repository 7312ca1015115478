//! The part of a level's entry that `diff --boards` adds.

use serde_json::{Value, json};

use crate::analysis::CompiledLevel;
use crate::analysis::board_difference::{BoardDifference, KindDifference, Pose};
use crate::cli::boards::Printer;
use crate::cli::json;
use crate::engine::{Cell, word_name};
use crate::render::SceneBuilder;
use crate::replay::Standing;
use crate::text::{escape, phrase};

/// How many changes of a board are listed, and how many tiles in one.
const MAX_LINES: usize = 40;
const MAX_TILES: usize = 6;

/// The old and the new version of a level, where there is one.
pub type Versions<'a> = [Option<&'a CompiledLevel>; 2];

/// The changes as lines of a diff, which start with `-`, `+` or `~`.
pub fn lines(boards: &BoardDifference) -> Vec<String> {
    let resized = boards
        .resized
        .map(|[old, new]| format!("~ the board was {} × {}, and is {} × {}", old.x, old.y, new.x, new.y));
    let mut lines = Vec::from_iter(resized);
    for (kind, KindDifference { moved, came, went }) in &boards.kinds {
        let name = escape::name(word_name(kind).unwrap_or(kind));
        for (sign, poses) in [('-', went), ('+', came)].into_iter().filter(|(_, poses)| !poses.is_empty()) {
            let cells = Vec::from_iter(poses.iter().map(|pose| pose.cell));
            lines.push(format!("{sign} {name} at {}", phrase::tiles(&cells, MAX_TILES)));
        }
        lines.extend(moved.iter().map(|[old, new]| {
            let turn = format!("turned from {} to {}", old.facing.name(), new.facing.name());
            match (old.cell == new.cell, old.facing == new.facing) {
                (true, _) => format!("~ {name} at {} {turn}", old.cell),
                (_, true) => format!("~ {name} moved from {} to {}", old.cell, new.cell),
                _ => format!("~ {name} moved from {} to {}, and {turn}", old.cell, new.cell),
            }
        }));
    }
    if lines.len() > MAX_LINES {
        let rest = lines.drain(MAX_LINES - 1..).count();
        lines.push(format!("… and {}", phrase::count(rest, "more change")));
    }
    lines
}

/// What became of the stored solution, and the reason if it does not win.
pub fn verdict(boards: &BoardDifference, [_, new]: Versions) -> Option<&'static str> {
    let is_same = !boards.has_other_solution;
    Some(match boards.standings {
        [Some(Standing::Wins), Some(Standing::Wins)] if is_same => "The stored solution still wins",
        [_, Some(Standing::Wins)] if is_same => "The stored solution wins",
        [_, Some(Standing::Wins)] => "The stored solution is new, and wins",
        [Some(Standing::Wins), Some(Standing::Fails)] if is_same => "The stored solution no longer wins",
        [_, Some(Standing::Fails)] => "The stored solution does not win",
        [_, Some(Standing::Unplayed)] => "Whether the stored solution wins is not known",
        [Some(_), None] if new?.puzzle.solutions.is_empty() => "The stored solution was removed",
        [Some(_), None] => "The stored solution is no longer played, as the physics is none",
        [None, None] => return None,
    })
}

/// `Before` and `After`, each with its board, on which the changed tiles are marked.
pub fn pictures(
    boards: &BoardDifference,
    versions: Versions,
    printer: Printer,
    indent: &str,
) -> Vec<(&'static str, String)> {
    let is_same = boards.kinds.is_empty() && boards.resized.is_none() && versions.iter().all(Option::is_some);
    let picture = |side: usize| {
        let level = versions[side].filter(|_| !is_same)?;
        let changed = boards.kinds.values().flat_map(|kind| {
            kind.moved.iter().map(move |poses| &poses[side]).chain([&kind.went, &kind.came][side])
        });
        let cells: Vec<Cell> = changed.map(|pose| from_the_top(Some(level), pose)).collect();
        Some((["Before", "After"][side], printer.board(&SceneBuilder::new(level).marking(&cells), indent).0))
    };
    (0..2).filter_map(picture).collect()
}

/// Boards and JSON count rows from the top, whatever the file does.
fn from_the_top(level: Option<&CompiledLevel>, pose: &Pose) -> Cell {
    level.map_or(pose.cell, |level| level.notes.as_typed(&level.book.board, pose.cell))
}

/// The keys that the JSON entry gains.
pub fn keys(boards: &BoardDifference, versions: Versions) -> Value {
    let pose = |side: usize, at: &Pose| {
        let Cell { x, y } = from_the_top(versions[side], at);
        json!({ "x": x, "y": y, "facing": at.facing.name() })
    };
    let object =
        |side: usize, kind: &str, at: &Pose| json::object(kind, from_the_top(versions[side], at), at.facing);
    let (mut moved, mut came, mut went) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, changes) in &boards.kinds {
        moved.extend(
            changes
                .moved
                .iter()
                .map(|[from, to]| json!({ "kind": kind, "from": pose(0, from), "to": pose(1, to) })),
        );
        went.extend(changes.went.iter().map(|at| object(0, kind, at)));
        came.extend(changes.came.iter().map(|at| object(1, kind, at)));
    }
    let [was, is] =
        boards.standings.map(|standing| standing.map_or(json!("none"), |standing| json!(standing)));
    let [before, after] = versions.map(|level| {
        level.map(|level| {
            let board = &level.book.board;
            json!({ "width": board.width, "height": board.height, "objects": json::objects(board) })
        })
    });
    let solution = json!({ "before": was, "after": is, "reason": boards.reason });
    json!({ "moved": moved, "came": came, "went": went, "solution": solution, "before": before, "after": after })
}
