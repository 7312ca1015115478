//! What is ahead of someone who is to go one tile, and what entering that tile destroys.

use smallvec::SmallVec;

use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, WordSet};
use crate::engine::play::actions::{Victim, Victims};
use crate::engine::play::position::{Id, ThingState};
use crate::engine::play::turn::{Turn, Who};

const OBSTACLES: WordSet = WordSet::of(&[Known::Stop, Known::Push, Known::Pull]);
/// These change what is ahead of the one who has them.
const SPECIAL: WordSet = WordSet::of(&[Known::Phantom, Known::Open, Known::Shut, Known::Eat]);

#[derive(Clone, Default)]
pub struct Ahead {
    pub is_edge: bool,
    pub wall: Option<Who>,
    pub pushables: SmallVec<[Who; 2]>,
    /// Those that the step would destroy, each with the word that does it: SHUT, EAT or WEAK.
    meetings: SmallVec<[(Who, Known); 2]>,
}

impl Ahead {
    /// `puller` is left out of the obstacles. `is_leaving` says whether a thing has been booked out of the way.
    #[inline]
    pub fn of(
        turn: &Turn,
        who: Who,
        way: Direction,
        puller: Option<Who>,
        is_leaving: impl Fn(Id) -> bool,
    ) -> Self {
        let (mut ahead, spot) = (Self::default(), turn.spot(who).next(way));
        let is_special = turn.rules.of(turn.noun(who)).meets(SPECIAL);
        if is_special && turn.is(who, Known::Phantom) {
            return ahead;
        }
        let mut consider = |other: Who, is_leaving: bool| {
            let is_met =
                (is_special || matches!(other, Who::Empty(_))) && ahead.add_meetings(turn, who, other);
            if !is_met
                && !is_leaving
                && Some(other) != puller
                && turn.rules.of(turn.noun(other)).meets(OBSTACLES)
            {
                ahead.add_obstacle(turn, who, other, way);
            }
        };
        if !turn.position.is_empty(spot) {
            turn.position.at(spot).for_each(|id| consider(id.into(), is_leaving(id)));
        } else if is_special || turn.rules.of(Noun::EMPTY) != WordSet::default() {
            consider(Who::Empty(spot), false);
        }
        ahead.is_edge = !turn.position.size.contains(spot);
        ahead
    }

    /// Returns whether the step would destroy `other`, or be destroyed by it.
    #[inline(never)]
    fn add_meetings(&mut self, turn: &Turn, who: Who, other: Who) -> bool {
        let before = self.meetings.len();
        let touches = turn.share_layer(who, other);
        let is_exposed = || touches && !turn.is(other, Known::Safe);
        let is_partner = match turn.is(who, Known::Open) {
            true => turn.is(other, Known::Shut),
            false => turn.is(who, Known::Shut) && turn.is(other, Known::Open),
        };
        if is_partner && touches && !(turn.is(who, Known::Safe) && turn.is(other, Known::Safe)) {
            self.meetings.push((other, Known::Shut));
        }
        if turn.eats(who, other) && is_exposed() {
            self.meetings.push((other, Known::Eat));
        }
        if matches!(other, Who::Empty(_)) && turn.is(other, Known::Weak) && is_exposed() {
            self.meetings.push((other, Known::Weak));
        }
        self.meetings.len() > before
    }

    #[inline]
    fn add_obstacle(&mut self, turn: &Turn, who: Who, other: Who, way: Direction) {
        let (is_locked, is_push) = (turn.is_locked(other, way), turn.is(other, Known::Push));
        if !is_locked && turn.is(other, Known::Swap) {
            return;
        }
        if is_push && !is_locked {
            self.pushables.push(other);
        } else if (is_push || turn.is(other, Known::Stop) || turn.is(other, Known::Pull))
            && !(turn.is(other, Known::Weak) && turn.share_layer(who, other))
        {
            self.wall.get_or_insert(other);
        }
    }

    #[inline]
    pub fn is_walled(&self) -> bool {
        self.is_edge || self.wall.is_some()
    }

    #[inline]
    pub fn is_clear(&self) -> bool {
        !self.is_walled() && self.pushables.is_empty()
    }

    pub fn has_meetings(&self) -> bool {
        !self.meetings.is_empty()
    }

    /// Destroys what the step unlocks or eats, before anything moves. `has_dodged` says who has stepped away.
    pub fn meet(&self, turn: &mut Turn, who: Who, has_dodged: impl Fn(Who) -> bool) {
        for &(other, cause) in &self.meetings {
            if turn.has_flag(who, ThingState::GONE)
                || turn.has_flag(other, ThingState::GONE)
                || has_dodged(other)
            {
                continue;
            }
            let mut victims: Victims = smallvec::smallvec![Victim::new(other, Some(who))];
            if cause == Known::Shut {
                victims.push(Victim::new(who, Some(other)));
            }
            turn.destroy_all(victims, cause);
        }
    }
}
