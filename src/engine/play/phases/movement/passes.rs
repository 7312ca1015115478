//! One wave: rounds of one step for each mover, and within a round, passes of attempts.

use self::Stage::*;
use super::bookings::Bookings;
use super::pushing::MoverStep;
use crate::engine::model::{Direction, Known};
use crate::engine::play::actions::Victim;
use crate::engine::play::event::Event;
use crate::engine::play::turn::{Turn, Who};

/// Which attempt a mover makes next. Each pass gives an attempt to the movers at the lowest stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Only a step with no obstacle succeeds.
    Free,
    /// The second attempt, where only pushable things were in the way.
    Pushing,
    /// After that, or after a wall, which another mover may have cleared by now.
    Waiting,
    /// A mover of the MOVE wave first turns about. Any other gives up if it fails.
    Turning,
    Turned,
    /// The one attempt of a later step, for a mover whose step before was not free.
    Later,
    Finished,
}

#[derive(Clone, Copy)]
pub struct Mover {
    pub who: Who,
    pub steps: usize,
    /// The way that it goes whatever it faces, as for a nudge or an empty tile.
    pub heading: Option<Direction>,
    /// What it turns to at its first attempt.
    pub first_facing: Option<Direction>,
    pub turns_about: bool,
    pub stage: Stage,
    pub next_stage: Stage,
}

impl Mover {
    #[inline]
    pub fn new(who: Who, steps: usize) -> Self {
        Self {
            who,
            steps,
            heading: None,
            first_facing: None,
            turns_about: false,
            stage: Free,
            next_stage: Free,
        }
    }
}

/// Moves all the movers, and leaves their list empty.
#[inline]
pub fn run(turn: &mut Turn, bookings: &mut Bookings, movers: &mut Vec<Mover>) {
    while !movers.is_empty() {
        let is_alone = movers.len() == 1;
        while let Some(stage) =
            movers.iter().map(|mover| mover.stage).min().filter(|&stage| stage != Finished)
        {
            if !turn.position.spend(4 * movers.len()) {
                movers.clear();
            }
            for index in 0..movers.len() {
                if movers[index].stage == stage
                    && attempt(turn, bookings, &mut movers[index], is_alone)
                    && stage != Free
                {
                    turn.position.spend(movers.len() / 4);
                    movers
                        .iter_mut()
                        .filter(|mover| (Waiting..=Turned).contains(&mover.stage))
                        .for_each(|mover| mover.stage = Free);
                }
            }
            bookings.end_pass(turn);
        }
        bookings.end_round(turn);
        movers.retain_mut(|mover| {
            (mover.stage, mover.steps) = (mover.next_stage, mover.steps.saturating_sub(1));
            mover.steps > 0
        });
    }
}

/// Returns whether the mover was sent.
fn attempt(turn: &mut Turn, bookings: &mut Bookings, mover: &mut Mover, is_alone: bool) -> bool {
    let (who, stage) = (mover.who, mover.stage);
    let turns_about = stage == Turning && mover.turns_about;
    let facing = mover.first_facing.take().or(mover.heading).unwrap_or_else(|| turn.facing(who));
    let facing = if turns_about { facing.opposite() } else { facing };
    let new_facing = Some(facing).filter(|_| mover.heading.is_none());
    if let (Who::Thing(id), Some(facing)) = (who, new_facing) {
        turn.position.face(id, facing);
    }
    let way = turn.after_reverse(who, facing);
    (mover.stage, mover.next_stage) = (Finished, if stage == Free { Free } else { Later });
    if turns_about && turn.is_locked(who, way) {
        return false;
    }

    let mut step = MoverStep::new(turn, bookings, way);
    let mut ahead = step.ahead(who, None);
    if step.turn.is(who, Known::Swap) {
        ahead.wall = None;
        ahead.pushables.clear();
    }
    if if stage == Free { ahead.is_clear() } else { step.can_enter(&ahead) } {
        step.take(who, new_facing, &ahead);
        return true;
    }
    match stage {
        // With nobody to clear the way, its other attempts would fail just the same.
        Free if is_alone && ahead.is_walled() && !mover.turns_about => {
            mover.next_stage = Later;
            give_up(turn, mover, way, ahead.wall);
        }
        Free => mover.stage = if ahead.is_walled() { Waiting } else { Pushing },
        Pushing => mover.stage = Waiting,
        Waiting => mover.stage = Turning,
        Turning if turns_about => mover.stage = Turned,
        _ => give_up(turn, mover, way, ahead.wall.or(ahead.pushables.first().copied())),
    }
    false
}

fn give_up(turn: &mut Turn, mover: &mut Mover, toward: Direction, obstacle: Option<Who>) {
    let who = mover.who;
    if turn.is(who, Known::Weak) && !turn.is(who, Known::Safe) {
        turn.destroy(Victim::new(who, obstacle), Known::Weak);
        mover.steps = 0;
    } else if turn.record.events.is_some() && turn.actor(who).is_you {
        turn.tell(|turn| Event::Blocked {
            actor: turn.actor(who),
            toward,
            by: obstacle.map(|other| turn.actor(other)),
        });
    }
}
