use foldhash::{HashMap, HashMapExt};

use super::prelude::*;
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
    let mut first_of = HashMap::with_capacity(board.object_count());
    for object in board.objects_on_board() {
        let cell = board.cell(object);
        let first = *first_of.entry((cell, board.kind_id(object))).or_insert(object);
        if first != object {
            let message = format!("{} is on {cell} twice; move this one or remove it", context.name(object));
            let finding = Finding::on(object, message).among(&[first, object]);
            findings.push(finding.offer("Remove this copy".into(), [Change::Remove(object)]));
        }
    }
}
