use foldhash::HashSet;

use super::prelude::*;
use crate::engine::Cell;
use crate::text::limits;

pub const LINT: Lint = Lint {
    code: "out-of-bounds",
    summary: "An object off the board",
    details: "\
Coordinates count from 0, so on a board 5 wide the last column is 4. A word off the board spells
nothing.

Fix: swap x and y where that fits, move the object to the edge, grow the board, or remove the object.",
    bad: r#"{"width": 5, "height": 3, "objects": [{"kind": "baba", "x": 1, "y": 4}]}"#,
    good: r#"{"width": 5, "height": 3, "objects": [{"kind": "baba", "x": 4, "y": 1}]}"#,
    check,
    ..Lint::ERROR
};

fn check(facts: &Facts, report: Sink) {
    let board = facts.board;
    let mut taken: Option<HashSet<_>> = None;
    for object in board.objects().filter(|&object| !board.contains(board.cell(object))) {
        let cell = board.cell(object);
        let (tile, swapped) = (facts.tile(cell), facts.swapped(cell));
        let (place, axis, value, side) = match (0..board.width).contains(&cell.x) {
            true => (Place::Y(object), "y", tile.y, board.height),
            false => (Place::X(object), "x", cell.x, board.width),
        };
        let range = if value < 0 { "starts at 0".to_owned() } else { format!("runs from 0 to {}", side - 1) };
        let fits_swapped = board.contains(swapped);
        let question = if fits_swapped { "; are x and y swapped?" } else { "" };
        let message =
            format!("{} at {tile} is off the board, where {axis} {range}{question}", facts.name(object));
        let mut finding = Finding::new(place, message);
        if fits_swapped {
            finding = finding.offer("Swap x and y".into(), [Change::Move(object, swapped)]);
        }
        if let Some((title, change)) = grow_to_hold(facts, cell) {
            finding = finding.offer(format!("Grow {title}"), [change]);
        }
        let edge = Cell::new(cell.x.clamp(0, board.width - 1), cell.y.clamp(0, board.height - 1));
        let mut cures = [
            (format!("Move it to {}", facts.tile(edge)), Change::Move(object, edge)),
            ("Remove it".into(), Change::Remove(object)),
        ];
        let taken = taken.get_or_insert_with(|| {
            board.objects_on_board().map(|other| (board.cell(other), board.kind_id(other))).collect()
        });
        if taken.contains(&(edge, board.kind_id(object))) {
            // The move would make a duplicate.
            cures.reverse();
        }
        report(cures.into_iter().fold(finding, |finding, (title, change)| finding.offer(title, [change])));
    }
}

/// The change that brings a tile onto the board, and its description.
pub fn grow_to_hold(facts: &Facts, cell: Cell) -> Option<(String, Change)> {
    let width = facts.board.width.max(cell.x.saturating_add(1));
    let height = facts.board.height.max(cell.y.saturating_add(1));
    let grows_at_far_edge = cell.x.min(cell.y) >= 0 && (!facts.notes.is_y_up || height == facts.board.height);
    // A side that could not be read counts as endless.
    (grows_at_far_edge && width.max(height) <= limits::BOARD_SIDE)
        .then(|| (format!("the board to {width} × {height}"), Change::Resize { width, height }))
}
