use super::prelude::*;

pub const LINT: Lint = Lint {
    code: "loose-word",
    default: None,
    summary: "Any word that is in no rule",
    details: "\
Most puzzles leave words for the player to push, so this is off by default. Turn it on for levels in
which every word should start in a rule.",
    bad: "\
BABA IS YOU
FLAG IS WIN
baba .  flag
ROCK .  .",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    faults: None,
    check,
};

fn check(context: &Context, findings: &mut Vec<Finding>) {
    for piece in context.book.loose_words().filter(|piece| !context.doubts.would_mend(piece.object)) {
        let (name, cell) = (context.name(piece.object), context.board.cell(piece.object));
        findings.push(Finding::on(piece.object, format!("{name} at {cell} is in no rule")));
    }
}
