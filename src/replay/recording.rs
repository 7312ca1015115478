//! Plays a list of moves once, and notes cheaply what a closer look would need.

use foldhash::HashSet;
use serde::Serialize;

use crate::engine::{Cell, Event, Game, Move, ObjectId, Outcome};

/// What some moves say of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Wins,
    Fails,
    /// Play met a word that it does not play or a limit, or the moves lost where other luck might win.
    Unplayed,
}

impl Standing {
    /// Takes any loss in which chance had a say for bad luck; `CompiledLevel::standing` looks closer.
    pub fn of(game: &Game) -> Self {
        match game.outcome() {
            Outcome::Won | Outcome::Transformed => Self::Wins,
            Outcome::Unplayed(_) | Outcome::Limit(_) => Self::Unplayed,
            _ if game.used_chance() => Self::Unplayed,
            Outcome::Playing | Outcome::Stuck | Outcome::Destroyed(_) => Self::Fails,
        }
    }
}

pub struct Recording {
    pub end: Game,
    pub trail: Trail,
    /// The first move on which the player could not take a step.
    pub(super) first_bump: Option<usize>,
    /// The last move on which something was YOU before, and nothing after.
    pub(super) last_loss: Option<usize>,
}

/// What became of the words.
#[derive(Default)]
pub struct Trail {
    moved: HashSet<ObjectId>,
    filled: HashSet<Cell>,
}

impl Trail {
    /// Whether one of these words left its tile, or some word came onto this one.
    pub fn touches(&self, words: &[ObjectId], gap: Option<Cell>) -> bool {
        words.iter().any(|word| self.moved.contains(word))
            || gap.is_some_and(|gap| self.filled.contains(&gap))
    }

    pub fn merge(&mut self, mut other: Self) {
        // Most levels have one solution, whose trail is then taken as it is.
        std::mem::swap(self, &mut other);
        self.moved.extend(other.moved);
        self.filled.extend(other.filled);
    }

    fn note(&mut self, event: &Event) {
        match event {
            Event::Moved { actor, to } if actor.spells => {
                self.moved.extend(actor.object);
                self.filled.insert(*to);
            }
            Event::Created { actor } if actor.spells => _ = self.filled.insert(actor.cell),
            _ => {}
        }
    }
}

impl Recording {
    pub fn new(game: Game, moves: &[Move]) -> Self {
        let mut replay = Self { end: game, trail: Trail::default(), first_bump: None, last_loss: None };
        for &input in moves {
            let game = &mut replay.end;
            let before = game.outcome();
            if before.is_over() {
                break;
            }
            if (before, game.play(input)) == (Outcome::Playing, Outcome::Stuck) {
                replay.last_loss = Some(game.at());
            }
            game.events().iter().for_each(|event| replay.trail.note(event));
            if replay.first_bump.is_none() && is_bump(game.events()) {
                replay.first_bump = Some(game.at());
            }
        }
        replay
    }
}

/// Of several players, some are often held back on purpose. So it counts only if none moves.
/// Empty tiles that are YOU do not tell of their steps.
fn is_bump(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Blocked { actor, .. } if actor.kind != "empty"))
        && !events.iter().any(|event| matches!(event, Event::Moved { actor, .. } if actor.is_you))
}
