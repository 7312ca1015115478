use super::prelude::*;
use crate::engine::{Axis, MAX_PICKS};
use crate::text::phrase;

pub const LINT: Lint = Lint {
    code: "too-complex",
    summary: "A line of stacked words that the game would refuse to read",
    details: "\
The game tries every way to pick one word from each tile of a line, and gives up on the level at
5,000 ways. Only the `game` dialect has this limit. babalint still shows the rules that the line
spells.",
    bad: "\
dialect: game
BABA+KEKE+ME+JIJI+FOFO+IT+CAT+DOG+BEE . baba
AND
ROCK+KEY+BOX+ICE+COG+CUP+BED+CAR+EGG  . WIN
IS
YOU+HOT+WEAK+SAFE+RED+UP+SAD+PET+BEST
AND
OPEN+FLOAT+MOVE+PUSH+PULL+SWAP+TELE",
    good: "\
dialect: game
BABA+KEKE+ME+JIJI+FOFO+IT+CAT+DOG+BEE . baba
AND
ROCK+KEY+BOX+ICE+COG+CUP+BED+CAR+EGG
IS
YOU+HOT+WEAK+SAFE+RED+UP+SAD+PET+BEST
AND
OPEN+FLOAT+MOVE
.
FLAG IS WIN flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    for overstacked in &facts.book.overstacked_lines {
        let line = if overstacked.axis == Axis::Across { "row" } else { "column" };
        let (start, limit) = (facts.tile_of(overstacked.stacks[0]), phrase::thousands(MAX_PICKS));
        let message = format!(
            "the stacks in this {line} from {start} on can be read in {limit} ways or more, which the game refuses as too complex; unstack some words"
        );
        report(Finding::on(overstacked.stacks[0], message).among(&overstacked.stacks));
    }
}
