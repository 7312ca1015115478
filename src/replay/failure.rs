//! Finds the move where a list of moves goes wrong, and the cause.

use std::sync::Arc;

use super::ending::{FinalBoard, goals, why_nothing_is};
use super::narrator::Narrator;
use super::recording::Recording;
use super::turn::{Explanation, PlayedTurn};
use crate::engine::{Cell, Effect, Event, Game, Known, Move, Outcome, Rulebook};

/// How often the board is searched for something that is WIN.
const MAX_LOOKS: usize = 2_000;

/// A board in the course of play.
#[derive(Debug)]
pub struct Moment {
    /// How many moves have been played.
    pub at: usize,
    pub book: Rulebook,
    /// The tiles worth a look.
    pub cells: Vec<Cell>,
}

impl Moment {
    /// A destroyed level is empty, so there the board before the turn says more.
    pub fn of(turn: &PlayedTurn, cells: Vec<Cell>) -> Self {
        let game =
            if matches!(turn.after.outcome(), Outcome::Destroyed(_)) { &turn.before } else { &turn.after };
        Self { at: game.at(), book: game.rulebook(), cells }
    }
}

#[derive(Debug)]
pub struct ReplayFailure {
    /// `move 4: baba sinks in the water at (4, 3)`, or `after the last move …`.
    pub message: String,
    /// Whether the message starts with a move.
    pub blames_move: bool,
    pub moment: Arc<Moment>,
}

impl ReplayFailure {
    /// For a replay of `moves` from `start`. None unless it loses, if only by bad luck.
    pub fn of(narrator: Narrator, start: &Game, moves: &[Move], replay: &Recording) -> Option<Self> {
        if !matches!(replay.end.outcome(), Outcome::Playing | Outcome::Stuck | Outcome::Destroyed(_)) {
            return None;
        }
        let turn = |at: usize| {
            let mut game = start.clone();
            game.play_all(&moves[..at - 1]);
            PlayedTurn::new(game, moves[at - 1])
        };
        let bump = replay.first_bump.and_then(|at| {
            let mut turn = turn(at);
            Some((turn.bump(narrator)?, turn))
        });
        // A step that was not taken puts every later one in the wrong place.
        let earlier_bump = |at: usize| match &bump {
            Some((cause, turn)) if turn.after.at() < at => {
                format!("; earlier, on move {}, {}", turn.after.at(), cause.text)
            }
            _ => String::new(),
        };
        let mut end = replay.end.clone();

        let player_lost = match end.outcome() {
            Outcome::Playing => None,
            Outcome::Destroyed(_) => Some(end.at()),
            _ if replay.last_loss.is_some() => replay.last_loss,
            _ => {
                let book = start.rulebook();
                let (why, _) = why_nothing_is(Known::You, narrator, &book);
                let message = format!("nothing is YOU at the start, nor after any move: {why}");
                let moment = Moment { at: 0, book, cells: Vec::new() };
                return Some(Self { message, blames_move: false, moment: moment.into() });
            }
        };
        if let Some(at) = player_lost {
            let mut turn = turn(at);
            let cause = turn.loss(narrator, Effect::Controls);
            return Some(Self::on_move(&turn, cause, &earlier_bump(at)));
        }

        let ending = FinalBoard::new(narrator, &mut end);
        let goal_lost =
            (!ending.has_goal && !ending.lacks_object).then(|| last_loss_of_goal(start, moves)).flatten();
        let last_words = format!("after the last move {}", ending.cause.text);
        Some(match (bump.filter(|_| !ending.lacks_object), goal_lost) {
            (Some((cause, turn)), _) if goal_lost.is_none_or(|at| turn.after.at() <= at) => {
                Self::on_move(&turn, cause, &format!("; {last_words}"))
            }
            (bump, Some(at)) => {
                let mut turn = turn(at);
                let cause = turn.loss(narrator, Effect::Ends);
                let later =
                    bump.map(|(cause, turn)| format!("; on move {}, {}", turn.after.at(), cause.text));
                Self::on_move(
                    &turn,
                    cause,
                    &format!(", and from then on nothing is WIN{}", later.unwrap_or_default()),
                )
            }
            _ => Self {
                message: last_words,
                blames_move: false,
                moment: Moment { at: end.at(), book: end.rulebook(), cells: ending.cause.cells }.into(),
            },
        })
    }

    fn on_move(turn: &PlayedTurn, cause: Explanation, more: &str) -> Self {
        let message = format!("move {}: {}{more}", turn.after.at(), cause.text);
        Self { message, blames_move: true, moment: Moment::of(turn, cause.cells).into() }
    }
}

/// The last move before which something was WIN, and after which nothing was.
fn last_loss_of_goal(start: &Game, moves: &[Move]) -> Option<usize> {
    let mut game = start.clone();
    let (mut has_goal, mut loss, mut looks_left) = (!goals(&mut game).is_empty(), None, MAX_LOOKS);
    for &input in moves {
        let rules = game.rules_stamp();
        game.play(input);
        // Steps alone matter only to conditions, which a short solution has the time to look at.
        let is_step = |event: &Event| matches!(event, Event::Moved { .. } | Event::Blocked { .. });
        if moves.len() <= MAX_LOOKS || game.rules_stamp() != rules || !game.events().iter().all(is_step) {
            looks_left = looks_left.checked_sub(1)?;
            let had_goal = std::mem::replace(&mut has_goal, !goals(&mut game).is_empty());
            loss = if had_goal && !has_goal { Some(game.at()) } else { loss };
        }
    }
    loss
}
