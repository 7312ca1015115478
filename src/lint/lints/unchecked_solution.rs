use super::prelude::*;
use crate::lint::facts::{SolutionResult, UncheckedCause};
use crate::text::phrase;

pub const LINT: Lint = Lint {
    code: "unchecked-solution",
    summary: "A stored solution that babalint could not judge",
    details: "\
The solution may win or fail, so it does not guard this level. There are three causes:

- A rule in force has a word that babalint does not play, such as CHILL.
- The replay passed a limit. The levels of one file also share a limit on work, and
  `babalint play --stored` replays each without it.
- Luck decides: the moves win with some luck and fail with other luck, or there are too many
  outcomes to try. Luck that cannot change the result is ignored.

The summary of `check` counts these solutions. Make this lint a warning if they should fail the check.",
    bad: "\
solution: rr
BABA IS YOU
FLAG IS WIN
KEKE IS CHILL
baba .  flag",
    good: "\
solution: rr
BABA IS YOU
FLAG IS WIN
KEKE IS MOVE
baba .  flag",
    check,
    ..Lint::INFO
};

fn check(facts: &Facts, report: Sink) {
    let when = |at: usize| {
        if at == 0 { "at the start".into() } else { format!("at move {}", phrase::thousands(at)) }
    };
    let cause = match facts.play.doubt {
        None if matches!(facts.play.solution, SolutionResult::Undecided) => return report(Finding::undecided()),
        None => return,
        Some(UncheckedCause::Unplayed(word, at)) => {
            format!("a rule with {} is in force {}, and babalint cannot play that word", facts.word_name(word), when(at))
        }
        Some(UncheckedCause::Limit(ref limit, at)) => format!("it passes a limit {}: {limit}", when(at)),
        Some(UncheckedCause::Budget) => {
            "the other solutions in this file used up the work that one check may take; `babalint play --stored` replays it".into()
        }
        Some(UncheckedCause::Luck { wins: true }) => "it wins in babalint's replay, but with other luck it may fail".into(),
        Some(UncheckedCause::Luck { wins: false }) => "it fails in babalint's replay, but with other luck it may win".into(),
        Some(UncheckedCause::Damage) => "part of the level cannot be read".into(),
    };
    let (whose, place) = facts.solution_place();
    report(Finding::new(place, format!("{whose} was not checked: {cause}")));
}
