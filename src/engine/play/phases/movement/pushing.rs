//! Pushing, pulling and swapping: all that one mover's step does to others.

use smallvec::SmallVec;

use super::Ahead;
use super::bookings::Bookings;
use crate::engine::model::{Direction, Known};
use crate::engine::play::actions::Victim;
use crate::engine::play::limits;
use crate::engine::play::position::Id;
use crate::engine::play::turn::{Ids, Turn, Who};

/// One step of one mover.
pub struct MoverStep<'s, 'a> {
    pub turn: &'s mut Turn<'a>,
    pub bookings: &'s mut Bookings,
    way: Direction,
    depth: usize,
    /// Each thing is tested and pushed once, or a line of stacks would double the work at every tile.
    tested: SmallVec<[(Who, bool); 8]>,
    pushed: SmallVec<[(Who, bool); 8]>,
    dragged: SmallVec<[Who; 8]>,
}

impl<'s, 'a> MoverStep<'s, 'a> {
    #[inline]
    pub fn new(turn: &'s mut Turn<'a>, bookings: &'s mut Bookings, way: Direction) -> Self {
        Self {
            turn,
            bookings,
            way,
            depth: 0,
            tested: SmallVec::new(),
            pushed: SmallVec::new(),
            dragged: SmallVec::new(),
        }
    }

    #[inline]
    pub fn ahead(&self, who: Who, puller: Option<Who>) -> Ahead {
        self.bookings.ahead(self.turn, who, self.way, puller)
    }

    #[inline]
    pub fn can_enter(&mut self, ahead: &Ahead) -> bool {
        !ahead.is_walled() && ahead.pushables.iter().all(|&other| self.can_be_pushed(other))
    }

    /// Sends a mover whose attempt has succeeded.
    #[inline]
    pub fn take(&mut self, mover: Who, facing: Option<Direction>, ahead: &Ahead) {
        for &other in &ahead.pushables {
            self.dragged.clear();
            self.push(other, mover);
        }
        self.bookings.send(mover, self.way, facing, ahead);
        self.swap(mover, self.turn.is(mover, Known::Swap), |_, _| true);
        if self.turn.mentions(Known::Pull) {
            let follows = |&other: &Who| !self.ahead(other, Some(mover)).is_walled();
            let followers: SmallVec<[Who; 2]> = self.behind(mover).into_iter().filter(follows).collect();
            for other in followers {
                self.dragged.clear();
                self.follow(other, mover);
            }
        }
    }

    /// Goes one level deeper, or gives the turn up where the chain is too long.
    fn nested(&mut self, work: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.depth >= limits::DEPTH {
            self.turn.position.give_up();
        }
        self.depth += 1;
        let cost = 4 + (self.tested.len() + self.pushed.len() + self.dragged.len()) / 8;
        let result = self.turn.position.spend(cost) && work(self);
        self.depth -= 1;
        result
    }

    fn can_be_pushed(&mut self, who: Who) -> bool {
        if let Some(&(_, answer)) = self.tested.iter().find(|(other, _)| *other == who) {
            return answer;
        }
        let breaks = self.turn.is(who, Known::Weak) && !self.turn.is(who, Known::Safe);
        let answer = breaks || self.nested(|step| step.can_enter(&step.ahead(who, None)));
        self.tested.push((who, answer));
        answer
    }

    /// Returns whether the push counts as a success for the pusher.
    fn push(&mut self, who: Who, pusher: Who) -> bool {
        if let Some(&(_, answer)) = self.pushed.iter().find(|(other, _)| *other == who) {
            return answer;
        }
        let answer = self.nested(|step| {
            let went = step.go(who, None);
            if went == Some(true) && step.turn.mentions(Known::Pull) {
                let is_pushed = |other| other == pusher && step.depth > 1;
                let behind: SmallVec<[Who; 2]> =
                    step.behind(who).into_iter().filter(|&other| !is_pushed(other)).collect();
                behind.into_iter().for_each(|other| step.drag(other, who));
            }
            went.is_some()
        });
        self.pushed.push((who, answer));
        answer
    }

    fn follow(&mut self, who: Who, puller: Who) {
        self.nested(|step| {
            step.go(who, Some(puller));
            step.behind(who).into_iter().for_each(|other| step.drag(other, who));
            true
        });
    }

    fn drag(&mut self, who: Who, puller: Who) {
        self.bookings.send(who, self.way, Some(self.way), &Ahead::default());
        if !self.dragged.contains(&who) {
            self.dragged.push(who);
            self.follow(who, puller);
        }
    }

    /// Moves someone who is pushed or pulled. None if that fails, and false if it broke instead.
    fn go(&mut self, who: Who, puller: Option<Who>) -> Option<bool> {
        let takes_all = puller.is_some() && self.turn.is(who, Known::Swap);
        if puller.is_none() || matches!(who, Who::Thing(_)) {
            self.swap(who, takes_all, |bookings, id| {
                Some(id.into()) != puller && bookings.targets(id).next().is_none()
            });
        }
        let ahead = self.ahead(who, puller);
        if !ahead.is_walled() && ahead.pushables.iter().fold(true, |_, &other| self.push(other, who)) {
            self.bookings.send(who, self.way, Some(self.way), &ahead);
            return Some(true);
        }
        let breaks = self.turn.is(who, Known::Weak);
        if breaks {
            self.turn.destroy(Victim::new(who, ahead.wall), Known::Weak);
        }
        breaks.then_some(false)
    }

    /// Books the SWAP things ahead, or all of them, into someone's own tile.
    #[inline]
    fn swap(&mut self, who: Who, takes_all: bool, is_free: impl Fn(&Bookings, Id) -> bool) {
        if self.turn.mentions(Known::Swap) {
            let (turn, from) = (&*self.turn, self.turn.spot(who));
            let swaps = |&id: &_| {
                (takes_all || turn.is(id, Known::Swap))
                    && !turn.is(id, Known::Still)
                    && is_free(self.bookings, id)
            };
            for id in turn.position.at(from.next(self.way)).filter(swaps).collect::<Ids>() {
                self.bookings.book(id, from, None);
            }
        }
    }

    /// What is PULL on the tile behind someone, and is not going anyway.
    fn behind(&self, who: Who) -> SmallVec<[Who; 2]> {
        let (turn, back) = (&*self.turn, self.way.opposite());
        let from = turn.spot(who);
        let is_pulled = |&other: &Who| {
            turn.is(other, Known::Pull)
                && !turn.is_locked(other, self.way)
                && !matches!(other, Who::Thing(id) if self.bookings.is_leaving(id, from, back))
        };
        turn.occupants(from.next(back)).filter(is_pulled).collect()
    }
}
