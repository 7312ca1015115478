use foldhash::HashMap;

use super::prelude::*;
use crate::engine::ObjectId;
use crate::format::Origin;

pub const LINT: Lint = Lint {
    code: "duplicate-object",
    default: Some(Severity::Warning),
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
    faults: None,
    check,
};

fn check(context: &Context, findings: &mut Vec<Finding>) {
    if context.notes.origin != Origin::Native {
        return;
    }
    let board = context.board;
    let mut first_of = HashMap::default();
    for object in sharing_a_tile(context) {
        let cell = board.cell(object);
        let first = *first_of.entry((cell, board.kind_id(object))).or_insert(object);
        if first != object {
            let message = format!("{} is on {cell} twice; move this one or remove it", context.name(object));
            let finding = Finding::on(object, message).among(&[first, object]);
            findings.push(finding.offer("Remove this copy".into(), [Change::Remove(object)]));
        }
    }
}

/// At least the objects that share a tile with another. Counting in a small table is far quicker
/// than hashing every object, and leaves few.
fn sharing_a_tile(context: &Context) -> impl Iterator<Item = ObjectId> {
    let board = context.board;
    let mut counts = vec![0_u8; (8 * board.object_count()).next_power_of_two()];
    let mask = counts.len() - 1;
    let slot = move |object| {
        board.cell(object).y.wrapping_mul(board.width).wrapping_add(board.cell(object).x) as usize & mask
    };
    for slot in board.objects_on_board().map(slot) {
        counts[slot] = counts[slot].saturating_add(1);
    }
    board.objects_on_board().filter(move |&object| counts[slot(object)] > 1)
}
