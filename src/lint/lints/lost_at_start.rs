use super::prelude::*;
use crate::engine::Effect;
use crate::lint::facts::Opening;
use crate::replay::{Moment, PlayedTurn};

pub const LINT: Lint = Lint {
    code: "lost-at-start",
    summary: "Every first move loses the player",
    details: "\
Something is YOU at the start, but after any first move, or a wait, nothing is. A few levels are won by
waiting until something is YOU again. For such a level, store a solution, and the finding goes away.",
    bad: "\
BABA IS YOU
FLAG IS WIN
BABA IS ROCK
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
KEKE IS ROCK
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    match &facts.play.opening {
        Opening::Lost(wait) => {
            let cause = PlayedTurn::clone(wait).loss(facts.narrator(), Effect::Controls);
            let message =
                format!("nothing is YOU after the first move, whichever it is; on a wait, {}", cause.text);
            let object = cause.object.filter(|object| object.index() < facts.board.object_count());
            let finding = Finding::new(object.map_or(Place::Level, Place::Object), message);
            report(finding.showing(Moment::of(wait, cause.cells)).explained_if(facts.play.is_won()));
        }
        Opening::Undecided => report(Finding::undecided()),
        Opening::Ordinary | Opening::Won(_) => {}
    }
}
