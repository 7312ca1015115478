//! A verdict in an author's words. Each text starts in small letters and is safe to print.

use super::expectation::{Expectation, Requirement};
use super::stored::Stored;
use super::trace::Trace;
use super::verdict::{Comparison, DraftedExpect, Expected, Shortcut, Solved, Status};
use crate::analysis::CompiledLevel;
use crate::engine::search::Doubt;
use crate::engine::{Move, word_name, write_moves};
use crate::text::{escape, phrase};

/// How many deeds of a win a story tells.
const MAX_DEEDS: usize = 4;

pub const BY_CHANCE: &str = ", with the luck of a fixed seed";

fn length(moves: &[Move]) -> String {
    phrase::count(moves.len(), "move")
}

impl Solved {
    /// "wins in 14 moves", "no win exists: the flag is never reached".
    pub fn summary(&self) -> String {
        let states = phrase::count(self.states, "state");
        match (&self.win, &self.doubt) {
            (Some(win), _) if self.after > 0 && win.is_empty() => "those moves win already".into(),
            _ if self.status == Status::Unwinnable && self.after > 0 => {
                format!("no win is left after move {}", phrase::thousands(self.after))
            }
            (Some(win), _) => format!(
                "wins in {}{}{}",
                phrase::count(win.len(), if self.after > 0 { "more move" } else { "move" }),
                if self.is_shortest { ", the fewest" } else { "" },
                if self.used_chance { BY_CHANCE } else { "" }
            ),
            _ if self.status == Status::Unwinnable => match &self.reason {
                Some(reason) => format!("no win exists: {}", escape::plain(reason)),
                None => format!("no win exists; {states} searched"),
            },
            (_, Some(Doubt::Budget)) if self.is_replay_only => {
                "not searched, since it has not changed".into()
            }
            (_, Some(Doubt::Unplayed(word))) => format!("a rule with {} is not played", escape::name(word)),
            (_, Some(Doubt::Budget)) if self.ran_out_of_memory => {
                format!("no win found in {states}, when the memory ran out")
            }
            (_, Some(Doubt::Budget)) => format!("no win found in {states}"),
            (_, Some(Doubt::Stopped)) => format!("stopped after {states}"),
            (_, Some(Doubt::Limit)) => "no win found; a limit of play was passed".into(),
            (_, Some(Doubt::Chance)) => "no win found, but chance has a say".into(),
            (_, Some(Doubt::Transformed)) => {
                "no win found, but the level can turn into something else".into()
            }
            (_, Some(Doubt::OtherGoal(word))) => {
                format!("its only goal is {word}, which babalint does not count as a win")
            }
            (_, None) => "no win found, but a door leads to another level".into(),
        }
    }

    /// Each shortcut with its moves, and then what is known of the other expectations.
    pub fn expectation_summaries(&self) -> Vec<String> {
        let others = if self.is_replay_only || self.guard.is_some() { &[][..] } else { &self.expectations };
        self.shortcuts.iter().map(Shortcut::summary).chain(standings(others)).collect()
    }
}

impl Stored {
    /// None for a solution that wins, or is not there.
    pub fn trouble(&self) -> Option<String> {
        Some(match self {
            Self::None | Self::Wins { .. } => return None,
            Self::Fails { used_chance, story, .. } => {
                format!("the stored solution fails{}: {story}", if *used_chance { BY_CHANCE } else { "" })
            }
            Self::Unplayed { at, word: Some(word) } => {
                format!(
                    "the stored solution meets a rule with {} at move {at}, which is not played",
                    escape::name(word)
                )
            }
            Self::Unplayed { at, word: None } => {
                format!("the stored solution passes a limit of play at move {at}")
            }
        })
    }
}

impl Expectation {
    /// What a win does that meets it: "breaks WALL IS STOP".
    pub fn deed(&self) -> String {
        match self {
            Self::Forms(rule) => format!("forms {}", escape::rule(rule)),
            Self::Breaks(rule) => format!("breaks {}", escape::rule(rule)),
            Self::Uses(kind) => match word_name(kind) {
                Some(word) => format!("uses the word {}", escape::name(word)),
                None => format!("uses the {}", escape::name(kind)),
            },
            Self::Never(rule) => format!("goes without {}", escape::rule(rule)),
            Self::Moves(least) => format!("takes at least {}", phrase::count(*least, "move")),
        }
    }
}

impl Requirement {
    /// "breaks WALL IS STOP", as the level has it. Not escaped.
    pub fn name(&self) -> String {
        let name = |expectation: &Expectation| {
            let (key, value) = expectation.entry();
            format!("{key} {value}")
        };
        Vec::from_iter(self.0.iter().map(|way| Vec::from_iter(way.iter().map(name)).join(" and ")))
            .join(", or ")
    }

    fn deed(&self) -> String {
        self.only()
            .map_or_else(|| format!("takes one of the {} ways expected", self.0.len()), Expectation::deed)
    }
}

/// A sentence for those that are proved, one for those that are open, and one for those that are idle.
fn standings(expectations: &[Expected]) -> Vec<String> {
    let deeds = |is_proved, is_idle| {
        let is_such =
            |it: &&Expected| it.shortcut.is_none() && (it.is_proved, it.is_idle) == (is_proved, is_idle);
        let deeds = Vec::from_iter(expectations.iter().filter(is_such).map(|it| it.requirement.deed()));
        (!deeds.is_empty()).then(|| phrase::list(&deeds, "and"))
    };
    let sentences = [
        deeds(true, false).map(|deeds| format!("proved: every win {deeds}")),
        deeds(false, false)
            .map(|deeds| format!("no shortcut found, but it is not proved that every win {deeds}")),
        deeds(false, true).map(|deeds| format!("that every win {deeds} says nothing about this level")),
    ];
    sentences.into_iter().flatten().collect()
}

impl Trace {
    /// "breaks WALL IS STOP at move 4".
    pub fn dated(&self, deed: &Expectation) -> String {
        deed.deed()
            + &self.move_of(deed).map(|at| format!(" at move {}", phrase::thousands(at))).unwrap_or_default()
    }
}

/// What a win does, and then what it skips.
pub fn story(level: &CompiledLevel, win: &Trace, skipped: &[&Requirement], meant: Option<usize>) -> String {
    let (mut idea, mut never, mut skips) = (win.idea(level).to_vec(), Vec::new(), Vec::new());
    for requirement in skipped {
        match (requirement.only(), meant) {
            (None, _) => skips.push(format!("takes none of the {} ways expected", requirement.0.len())),
            (Some(Expectation::Moves(_)), Some(meant)) => {
                skips.push(format!("is shorter than the stored {}", phrase::thousands(meant)))
            }
            (Some(Expectation::Moves(least)), None) => {
                skips.push(format!("is shorter than the {} expected", phrase::thousands(*least)))
            }
            (Some(Expectation::Never(rule)), _) => {
                let forms = Expectation::Forms(rule.clone());
                idea.retain(|deed| *deed != forms);
                let deed = win
                    .move_of(&forms)
                    .map_or_else(|| format!("starts with {}", escape::rule(rule)), |_| win.dated(&forms));
                skips.push(format!("{deed} although the level forbids it"));
            }
            (Some(deed), _) => never.push(deed.deed()),
        }
    }
    if !never.is_empty() {
        skips.insert(0, format!("never {}", phrase::list(&never, "or")));
    }
    let mut deeds = Vec::from_iter(idea.iter().take(MAX_DEEDS).map(|deed| win.dated(deed)));
    deeds.extend(
        (idea.len() > MAX_DEEDS)
            .then(|| format!("changes {}", phrase::count(idea.len() - MAX_DEEDS, "more rule"))),
    );
    let parts = Vec::from_iter(deeds.into_iter().chain(skips));
    let (last, others) = parts.split_last().map_or(("", &[][..]), |(last, others)| (last, others));
    let (joint, luck) =
        (if others.is_empty() { "" } else { ", and " }, if win.used_chance { BY_CHANCE } else { "" });
    format!("a win in {} {}{joint}{last}{luck}", length(&win.moves), others.join(", "))
}

impl Shortcut {
    /// The story, and then the moves.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.story, write_moves(&self.moves))
    }
}

impl DraftedExpect {
    /// The ways round, and then what the new `expect` asks.
    pub fn summaries(&self) -> Vec<String> {
        let ways_round = self.ways_round.iter().map(|way| format!("a way round: {}", way.summary()));
        let mut asked =
            Vec::from_iter(standings(&self.expectations).into_iter().map(|it| format!("new expect; {it}")));
        asked.extend(asked.is_empty().then(|| {
            "no `expect` would hold, as its wins have nothing in common that can be checked".into()
        }));
        ways_round.chain(asked).collect()
    }
}

impl Comparison {
    /// How a new win of this length differs from the stored solution, if it differs notably.
    pub fn remarks(&self, length: usize) -> Vec<String> {
        let is_much_shorter = 3 * length <= 2 * self.stored_length && length + 3 <= self.stored_length;
        let shorter = || {
            format!("much shorter than the stored solution's {}", phrase::count(self.stored_length, "move"))
        };
        let deeds = Vec::from_iter(self.unneeded.iter().map(Expectation::deed));
        let unneeded = || format!("unlike the stored solution, it never {}", phrase::list(&deeds, "or"));
        is_much_shorter.then(shorter).into_iter().chain((!deeds.is_empty()).then(unneeded)).collect()
    }
}
