//! How play stands, and what happened in a turn, for those who explain it to an author.

use compact_str::CompactString;

use super::limits::Limit;
use crate::engine::model::{Cell, Direction, Known, ObjectId, WordId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    /// Nothing is YOU. Play goes on, since some solutions wait that out.
    Stuck,
    Won,
    /// LEVEL became something else, which ends the level.
    Transformed,
    Destroyed(Collapse),
    /// A rule with this word is in force, or may be, and play does not know what it does. The word is
    /// LEVEL for a condition that only the world map could answer.
    Unplayed(WordId),
    Limit(Limit),
}

/// Why a level destroyed itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collapse {
    /// WORD rules make and break each other for ever.
    Loop,
    /// A group contradicts itself, as in GROUP IS NOT GROUP.
    Paradox,
    /// Too many things, or too many stacked words in a line.
    TooComplex,
    /// LEVEL IS this: WEAK, say, or YOU beside something that is DEFEAT.
    Level(Known),
}

impl Outcome {
    /// Whether no more moves can be played.
    pub fn is_over(self) -> bool {
        !matches!(self, Outcome::Playing | Outcome::Stuck)
    }

    /// As `play --format json` says it.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Playing => "playing",
            Outcome::Stuck => "stuck",
            Outcome::Won => "won",
            Outcome::Transformed => "transformed",
            Outcome::Destroyed(_) => "destroyed",
            Outcome::Unplayed(_) => "unplayed",
            Outcome::Limit(_) => "limit",
        }
    }
}

/// A thing, as it was when something happened to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    /// `baba`, `text:BABA`; or `empty` and `level` for an empty tile and the level itself.
    pub kind: CompactString,
    /// Its id on the board that play started with. None for a thing that play has made.
    pub object: Option<ObjectId>,
    pub cell: Cell,
    pub is_you: bool,
    /// A word tile, or an object that is WORD.
    pub spells: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved {
        actor: Actor,
        to: Cell,
    },
    /// Something YOU could not take its step. `by` is what stood next to it, and None for the edge.
    Blocked {
        actor: Actor,
        toward: Direction,
        by: Option<Actor>,
    },
    /// `cause` is the word that did it: SINK, WEAK, MELT, DEFEAT, SHUT, EAT, BOOM, DONE or BONUS,
    /// or PHANTOM for a thing that left the board. `by` is the other party, if there is one.
    Destroyed {
        actor: Actor,
        cause: Known,
        by: Option<Actor>,
    },
    /// The kinds that it became, which may be none.
    Changed {
        actor: Actor,
        into: Vec<CompactString>,
    },
    Created {
        actor: Actor,
    },
}
