use super::instant_win;
use super::prelude::*;
use crate::engine::Known;
use crate::lint::facts::Opening;
use crate::replay::{Moment, goals};

pub const LINT: Lint = Lint {
    code: "won-at-start",
    summary: "Waiting once wins the level",
    details: "\
The player starts on something that is WIN, or the two meet without a step. Where one kind is both
YOU and WIN, `instant-win` reports it instead.",
    bad: "\
BABA      IS YOU
FLAG      IS WIN
baba+flag .  .",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    let wait = match &facts.play.opening {
        Opening::Won(wait) if instant_win::finding(facts).is_none() => wait,
        Opening::Undecided => return report(Finding::undecided()),
        _ => return,
    };
    let (narrator, mut game) = (facts.narrator(), wait.after.clone());
    let (board, players, goals) = (game.board(), game.things_that_are(Known::You), goals(&mut game));
    let meeting = players.iter().find_map(|&player| {
        Some((player, *goals.iter().find(|&&goal| board.cell(goal) == board.cell(player))?))
    });
    let Some((player, goal)) = meeting else {
        let message = "waiting once wins the level".to_owned();
        return report(Finding::new(Place::Level, message).showing(Moment::of(wait, Vec::new())));
    };
    let (name, cell) = (narrator.kind(board.kind(player), true), board.cell(player));
    let at_start = |thing| {
        facts
            .board
            .objects()
            .find(|&object| facts.board.cell(object) == cell && facts.board.kind(object) == board.kind(thing))
    };
    let cause = match at_start(player).and(at_start(goal)) {
        _ if player == goal => format!("{name} is then both YOU and WIN"),
        Some(_) => format!("{name} starts on {}, which is WIN", narrator.placed(&board, goal)),
        None => format!("{name} is then on {}, which is WIN", narrator.placed(&board, goal)),
    };
    let place = at_start(player).or(at_start(goal)).map_or(Place::Level, Place::Object);
    report(
        Finding::new(place, format!("waiting once wins the level, as {cause}"))
            .showing(Moment::of(wait, vec![cell])),
    );
}
