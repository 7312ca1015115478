use super::prelude::*;
use crate::text::phrase;

pub const LINT: Lint = Lint {
    code: "stacked-words",
    summary: "Different words share a tile, and one of them is loose",
    details: "\
Stacked words hide each other in play. If all of them are in rules, the stack is meant. If one is loose,
a coordinate is usually off by one. The game's own files are not checked, since its editor stacks words
only when the author asks.",
    bad: "\
BABA IS YOU+AND
FLAG IS WIN
baba .  flag",
    good: "\
BABA+ROCK IS YOU
FLAG      IS WIN
baba      .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    if facts.notes.traits.is_drawn {
        return;
    }
    let book = facts.book;
    for stack in book.tiles.stacks().filter(|stack| stack.len() > 1) {
        let mut objects: Vec<_> = stack.iter().map(|piece| piece.object).collect();
        objects.sort_unstable();
        let is_loose = |&&object: &&_| book.is_loose(object) && !facts.repairs.would_mend(object);
        let Some(&loose) = objects.iter().rfind(is_loose) else { continue };
        let mut others: Vec<_> =
            objects.iter().filter(|&&other| other != loose).take(3).map(|&other| facts.name(other)).collect();
        if objects.len() > 4 {
            others.push(format!("{} more", objects.len() - 4).into());
        }
        let (name, cell) = (facts.name(loose), facts.tile_of(loose));
        let message = format!(
            "{name} shares {cell} with {} and is in no rule; move it to a tile of its own",
            phrase::list(&others, "and")
        );
        report(Finding::on(loose, message).among(&objects));
    }
}
