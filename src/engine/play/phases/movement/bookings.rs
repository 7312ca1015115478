//! Nothing changes its tile during a round. Moves are booked, and carried out when the round ends.

use super::Ahead;
use crate::engine::model::Direction;
use crate::engine::play::position::{Id, ThingState};
use crate::engine::play::spot::Spot;
use crate::engine::play::turn::{Turn, Who};

#[derive(Clone, Copy)]
struct Booking {
    id: Id,
    to: Spot,
    facing: Option<Direction>,
    /// The thing's booking before this one, counting from 1.
    earlier: u32,
}

/// A step that succeeded in this pass. It is booked when the pass ends, so others do not see it yet.
#[derive(Clone)]
struct Sent {
    who: Who,
    way: Direction,
    facing: Option<Direction>,
    ahead: Option<Ahead>,
}

#[derive(Clone, Default)]
pub struct Bookings {
    booked: Vec<Booking>,
    /// By thing, its last booking, counting from 1.
    latest: Vec<u32>,
    sent: Vec<Sent>,
    /// In the SHIFT wave, a thing that is booked to either side is out of the way too.
    pub is_shifting: bool,
}

impl Bookings {
    #[inline]
    pub fn targets(&self, id: Id) -> impl Iterator<Item = Spot> {
        let booking = |number: u32| number.checked_sub(1).map(|index| &self.booked[index as usize]);
        let last = self.latest.get(usize::from(id)).copied().and_then(booking);
        std::iter::successors(last, move |last| booking(last.earlier)).map(|booking| booking.to)
    }

    /// Whether a thing on the tile beside `from` is booked into `from`, or straight away from it.
    #[inline]
    pub fn is_leaving(&self, id: Id, from: Spot, way: Direction) -> bool {
        self.targets(id).any(|to| to == from || to == from.next(way).next(way))
    }

    #[inline]
    pub fn ahead(&self, turn: &Turn, who: Who, way: Direction, puller: Option<Who>) -> Ahead {
        let from = turn.spot(who);
        let steps_aside =
            |id| self.is_shifting && self.targets(id).any(|to| to.x != from.x && to.y != from.y);
        Ahead::of(turn, who, way, puller, |id| self.is_leaving(id, from, way) || steps_aside(id))
    }

    #[inline]
    pub fn book(&mut self, id: Id, to: Spot, facing: Option<Direction>) {
        if self.latest.len() <= usize::from(id) {
            self.latest.resize(usize::from(id) + 64, 0);
        }
        let earlier = std::mem::replace(&mut self.latest[usize::from(id)], self.booked.len() as u32 + 1);
        self.booked.push(Booking { id, to, facing, earlier });
    }

    #[inline]
    pub fn send(&mut self, who: Who, way: Direction, facing: Option<Direction>, ahead: &Ahead) {
        self.sent.push(Sent { who, way, facing, ahead: ahead.has_meetings().then(|| ahead.clone()) });
    }

    #[inline]
    pub fn end_pass(&mut self, turn: &mut Turn) {
        for index in 0..self.sent.len() {
            let Sent { who, way, facing, ref ahead } = self.sent[index];
            if let Some(ahead) = ahead.as_ref().filter(|_| turn.position.spend(self.sent.len())) {
                let was_sent =
                    |other| matches!(other, Who::Thing(_)) && self.sent.iter().any(|sent| sent.who == other);
                ahead.meet(turn, who, was_sent);
            }
            if let Who::Thing(id) = who {
                self.book(id, turn.position[id].spot.next(way), facing);
            }
        }
        self.sent.clear();
    }

    /// A thing's last booking wins.
    #[inline]
    pub fn end_round(&mut self, turn: &mut Turn) {
        for (&Booking { id, to, facing, .. }, number) in self.booked.iter().zip(1..) {
            let is_last = self.latest[usize::from(id)] == number;
            if !turn.position[id].has(ThingState::GONE) {
                facing.into_iter().for_each(|facing| turn.position.face(id, facing));
                if is_last {
                    turn.carry(id, to);
                }
            }
            if is_last {
                self.latest[usize::from(id)] = 0;
            }
        }
        self.booked.clear();
    }
}
