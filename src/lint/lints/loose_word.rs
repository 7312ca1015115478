use super::prelude::*;

pub const LINT: Lint = Lint {
    code: "loose-word",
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
    check,
    ..Lint::OFF
};

fn check(facts: &Facts, report: Sink) {
    for piece in facts.book.loose_words().filter(|piece| !facts.repairs.would_mend(piece.object)) {
        let (name, cell) = (facts.name(piece.object), facts.tile_of(piece.object));
        report(Finding::on(piece.object, format!("{name} at {cell} is in no rule")));
    }
}
