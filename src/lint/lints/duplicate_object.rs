use foldhash::HashMap;

use super::prelude::*;
use crate::engine::{Board, Cell, ObjectId};

pub const LINT: Lint = Lint {
    code: "duplicate-object",
    summary: "The same kind twice on one tile",
    details: "\
The copy cannot be seen in play, and is usually a pasted line whose coordinates were not changed.
The game's own files are spared, since their layers repeat objects on purpose.

Fix: remove the copy.",
    bad: "\
BABA IS YOU
FLAG IS WIN
baba+baba . flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    if facts.notes.traits.is_drawn {
        return;
    }
    let board = facts.board;
    let mut first_of = HashMap::default();
    for object in sharing_a_tile(board) {
        let cell = board.cell(object);
        let first = *first_of.entry((cell, board.kind_id(object))).or_insert(object);
        if first != object {
            let message = format!(
                "{} is on {} twice; move this one or remove it",
                facts.name(object),
                facts.tile(cell)
            );
            let finding = Finding::on(object, message).among(&[first, object]);
            report(finding.offer("Remove this copy".into(), [Change::Remove(object)]));
        }
    }
}

/// At least the objects that share a tile with another. Counting in a small table is far quicker
/// than hashing every object, and leaves few.
fn sharing_a_tile(board: &Board) -> Vec<ObjectId> {
    let mut counts = vec![0_u8; (8 * board.object_count()).next_power_of_two()];
    let mask = counts.len() - 1;
    let slot = |Cell { x, y }| y.wrapping_mul(board.width).wrapping_add(x) as usize & mask;
    let mut most = 0;
    for object in board.objects() {
        let count = &mut counts[slot(board.cell(object))];
        *count = count.saturating_add(1);
        most = most.max(*count);
    }
    if most < 2 {
        return Vec::new();
    }
    board.objects_on_board().filter(|&object| counts[slot(board.cell(object))] > 1).collect()
}
