//! A verdict in an author's words. Each text starts in small letters and is safe to print.

use super::expectation::Expectation;
use super::stored::Stored;
use super::verdict::{Comparison, Expected, Solved, Status};
use crate::engine::search::Doubt;
use crate::engine::{Move, write_moves};
use crate::text::{escape, phrase};

pub const BY_CHANCE: &str = ", with the luck of a fixed seed";

fn length(moves: &[Move]) -> String {
    phrase::count(moves.len(), "move")
}

impl Solved {
    /// "wins in 14 moves", "no win exists: the flag is never reached".
    pub fn summary(&self) -> String {
        let states = phrase::count(self.states, "state");
        match (&self.win, &self.doubt) {
            (Some(win), _) => format!(
                "wins in {}{}{}",
                length(win),
                if self.is_shortest { ", the fewest" } else { "" },
                if self.used_chance { BY_CHANCE } else { "" }
            ),
            _ if self.status == Status::Unwinnable => match &self.reason {
                Some(reason) => format!("no win exists: {}", escape::plain(reason)),
                None => format!("no win exists; {states} searched"),
            },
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

impl Expected {
    /// "breaks WALL IS STOP", as the level has it. Not escaped.
    pub fn name(&self) -> String {
        match &self.expectation {
            Expectation::Forms(rule) => format!("forms {rule}"),
            Expectation::Breaks(rule) => format!("breaks {rule}"),
            Expectation::Moves(least) => format!("moves {least}"),
        }
    }

    /// The sentence, with the moves of a shortcut.
    pub fn summary(&self) -> String {
        let moves = self.shortcut.as_ref().map(|win| format!(": {}", write_moves(win)));
        self.sentence() + &moves.unwrap_or_default()
    }

    pub fn sentence(&self) -> String {
        let deed = match &self.expectation {
            Expectation::Moves(least) => format!("takes at least {}", phrase::count(*least, "move")),
            _ => escape::plain(&self.name()).into_owned(),
        };
        let Some(win) = &self.shortcut else {
            return match self.is_proved {
                true => format!("proved: every win {deed}"),
                false if self.is_idle => format!("that every win {deed} says nothing about this level"),
                false => format!("no shortcut found, but it is not proved that every win {deed}"),
            };
        };
        let skips = match &self.expectation {
            Expectation::Moves(least) => {
                format!("is shorter than the {} expected", phrase::thousands(*least))
            }
            _ => format!("never {deed}"),
        };
        let luck = if self.used_chance { BY_CHANCE } else { "" };
        format!("a win in {} {skips}{luck}", length(win))
    }
}

impl Comparison {
    /// How a new win of this length differs from the stored solution, if it differs notably.
    pub fn remarks(&self, length: usize) -> Vec<String> {
        let is_much_shorter = 3 * length <= 2 * self.stored_length && length + 3 <= self.stored_length;
        let shorter = || {
            format!("much shorter than the stored solution's {}", phrase::count(self.stored_length, "move"))
        };
        let deed = |deed: &Expectation| match deed {
            Expectation::Forms(rule) => Some(format!("forms {}", escape::plain(rule))),
            Expectation::Breaks(rule) => Some(format!("breaks {}", escape::plain(rule))),
            Expectation::Moves(_) => None,
        };
        let deeds: Vec<String> = self.unneeded.iter().filter_map(deed).collect();
        let unneeded = || format!("unlike the stored solution, it never {}", phrase::list(&deeds, "or"));
        is_much_shorter.then(shorter).into_iter().chain((!deeds.is_empty()).then(unneeded)).collect()
    }
}
