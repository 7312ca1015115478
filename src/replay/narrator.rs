//! Puts one event of play into words.

use crate::engine::{Actor, Board, Cell, Collapse, Event, Known, ObjectId, word_name};
use crate::format::Notes;
use crate::text::{escape, phrase};

/// Names things and tiles as the author of one level knows them.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub notes: &'a Notes,
    pub start: &'a Board,
}

impl Narrator<'_> {
    pub fn tile(&self, cell: Cell) -> Cell {
        self.notes.as_typed(self.start, cell)
    }

    /// `baba` for the player, `the rock` for another object, and `the word ROCK`.
    pub fn kind(&self, kind: &str, is_you: bool) -> String {
        match word_name(kind) {
            Some(word) => format!("the word {}", escape::name(word)),
            None if kind == "empty" => "an empty tile".into(),
            None if is_you && kind != "level" => escape::name(kind).into_owned(),
            None => format!("the {}", escape::name(kind)),
        }
    }

    pub fn actor(&self, actor: &Actor) -> String {
        self.kind(&actor.kind, actor.is_you)
    }

    /// `the flag at (4, 3)`, for a thing that is not the player.
    pub fn placed(&self, board: &Board, object: ObjectId) -> String {
        format!("{} at {}", self.kind(board.kind(object), false), self.tile(board.cell(object)))
    }

    /// `baba sinks in the water at (4, 3)`. None for mere coming and going.
    pub fn event(&self, event: &Event) -> Option<String> {
        match event {
            Event::Destroyed { actor, cause, by } => {
                let other = by.as_ref().filter(|&by| by != actor);
                Some(format!("{} at {}", self.destruction(actor, *cause, other), self.tile(actor.cell)))
            }
            Event::Changed { actor, into } => {
                let new = |kind: &str| {
                    if word_name(kind).is_some() {
                        self.kind(kind, false)
                    } else {
                        escape::name(kind).into_owned()
                    }
                };
                let kinds: Vec<String> = into.iter().take(3).map(|kind| new(kind)).collect();
                let change = if kinds.is_empty() {
                    "vanishes".into()
                } else {
                    format!("turns into {}", phrase::list(&kinds, "and"))
                };
                Some(format!("{} {change} at {}", self.actor(actor), self.tile(actor.cell)))
            }
            Event::Moved { .. } | Event::Blocked { .. } | Event::Created { .. } => None,
        }
    }

    fn destruction(&self, actor: &Actor, cause: Known, by: Option<&Actor>) -> String {
        let name = self.actor(actor);
        let Some(other) = by.map(|by| self.actor(by)) else {
            return match cause {
                Known::Phantom => format!("{name} leaves the board"),
                Known::Melt | Known::Hot => format!("{name} is both HOT and MELT, and melts"),
                Known::Shut => format!("{name} is both OPEN and SHUT, and is destroyed"),
                _ => format!("{name} is {}, and is destroyed", cause.name()),
            };
        };
        match cause {
            Known::Sink if actor.is_you || actor.spells => format!("{name} sinks in {other}"),
            Known::Sink => format!("{name} sinks with {other}"),
            Known::Defeat if actor.is_you => format!("{name} is defeated by {other}"),
            Known::Melt => format!("{name} melts on {other}"),
            Known::Weak => format!("{name} is WEAK, and breaks on {other}"),
            Known::Shut => format!("{name} and {other} are OPEN and SHUT, and destroy each other"),
            Known::Eat => format!("{name} is eaten by {other}"),
            Known::Boom => format!("{name} is blown up by {other}"),
            Known::Bonus => format!("{name} is BONUS, and is collected by {other}"),
            _ => format!("{name} is destroyed with {other}"),
        }
    }

    pub fn collapse(&self, collapse: Collapse) -> String {
        let cause = match collapse {
            Collapse::Loop => "WORD rules make and break each other for ever".into(),
            Collapse::Paradox => "a rule says that a group is not itself".into(),
            Collapse::TooComplex => "it has grown too complex for the game".into(),
            Collapse::Level(Known::You) => "LEVEL IS YOU and meets something that is DEFEAT".into(),
            Collapse::Level(Known::Empty) => "a rule turns LEVEL into nothing".into(),
            Collapse::Level(word) => format!("LEVEL IS {}", word.name()),
        };
        format!("the level destroys itself, as {cause}")
    }
}
