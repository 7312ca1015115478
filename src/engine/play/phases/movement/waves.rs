//! Who moves, wave by wave. Each wave ends before the movers of the next are listed.

use super::bookings::Bookings;
use super::passes::{self, Mover};
use super::pushing::MoverStep;
use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, Move, WordSet};
use crate::engine::play::phases::level;
use crate::engine::play::position::Id;
use crate::engine::play::turn::{Ids, LOCKS, Turn, Who};

const NUDGE_ORDER: [Direction; 4] = [Direction::Right, Direction::Up, Direction::Left, Direction::Down];
const LATER_WAVES: WordSet = WordSet::of(&[
    Known::Move,
    Known::Auto,
    Known::NudgeRight,
    Known::NudgeUp,
    Known::NudgeLeft,
    Known::NudgeDown,
    Known::Fear,
    Known::Shift,
]);

/// The lists that movement needs, kept from turn to turn so that a move allocates nothing.
#[derive(Clone, Default)]
pub struct Movement {
    movers: Vec<Mover>,
    bookings: Bookings,
}

impl Movement {
    #[inline]
    pub fn run(&mut self, turn: &mut Turn) {
        if let Some(Move::Go(direction)) = turn.record.input {
            self.list_you(turn, direction);
            self.move_all(turn);
        }
        if !turn.rules.topics.meets(LATER_WAVES) {
            return;
        }
        self.list_self_moving(turn);
        self.move_all(turn);
        for direction in NUDGE_ORDER {
            let word = Known::NUDGES[direction as usize];
            if turn.mentions(word) {
                self.list(turn, word, |who| Mover {
                    heading: Some(direction),
                    ..Mover::new(who, turn.count(who, word))
                });
                self.move_all(turn);
            }
        }
        self.list_fearful(turn);
        self.move_all(turn);
        self.list_shifted(turn);
        self.bookings.is_shifting = true;
        self.move_all(turn);
        self.bookings.is_shifting = false;
    }

    /// Whoever cannot go its way is no mover.
    #[inline]
    fn move_all(&mut self, turn: &mut Turn) {
        if self.movers.is_empty() {
            return;
        }
        if turn.rules.topics.meets(LOCKS) {
            self.movers.retain(|mover| {
                let facing = mover.first_facing.or(mover.heading).unwrap_or_else(|| turn.facing(mover.who));
                !turn.is_locked(mover.who, turn.after_reverse(mover.who, facing))
            });
        }
        passes::run(turn, &mut self.bookings, &mut self.movers);
    }

    /// Lists the things and empty tiles that a word holds for, but not those that are SLEEP.
    #[inline]
    fn list(&mut self, turn: &Turn, word: Known, mover: impl Fn(Who) -> Mover) {
        let is_awake = |&who: &Who| !turn.is(who, Known::Sleep);
        turn.things(word).map(Who::Thing).filter(is_awake).for_each(|who| self.movers.push(mover(who)));
        if turn.rules.of(Noun::EMPTY).has(word) {
            let headed = |mover: Mover| Mover {
                heading: mover.heading.or_else(|| Some(turn.facing(mover.who))),
                ..mover
            };
            self.movers.extend(turn.empties(word).filter(is_awake).map(mover).map(headed));
        }
    }

    #[inline]
    fn list_you(&mut self, turn: &mut Turn, direction: Direction) {
        self.list(turn, Known::You, |who| Mover {
            heading: matches!(who, Who::Empty(_)).then_some(direction),
            ..Mover::new(who, 1)
        });
        for mover in &self.movers {
            if let Who::Thing(id) = mover.who {
                turn.position.face(id, direction);
            }
        }
        if turn.is(Who::Level, Known::You) && !turn.is(Who::Level, Known::Sleep) {
            turn.position.level_facing = direction;
        }
    }

    fn list_self_moving(&mut self, turn: &Turn) {
        let steps = |who| turn.count(who, Known::Move) + turn.count(who, Known::Auto);
        self.list(turn, Known::Move, |who| Mover { turns_about: true, ..Mover::new(who, steps(who)) });
        if turn.mentions(Known::Auto) {
            self.list(turn, Known::Auto, |who| {
                Mover::new(who, if turn.is(who, Known::Move) { 0 } else { steps(who) })
            });
            self.movers.retain(|mover| mover.steps > 0);
        }
    }

    fn list_fearful(&mut self, turn: &mut Turn) {
        for id in turn.things(Known::Fear).filter(|&id| !turn.is(id, Known::Sleep)).collect::<Ids>() {
            if let Some((way, steps)) = self.flight(turn, id) {
                turn.position.face(id, way);
                self.movers.push(Mover::new(id.into(), steps));
            }
        }
    }

    /// The way that a thing flees, and how far.
    fn flight(&mut self, turn: &mut Turn, id: Id) -> Option<(Direction, usize)> {
        let thing = turn.position[id];
        let fears = Direction::ALL.map(|way| {
            let is_there =
                |&noun: &Noun| turn.occupants(thing.spot.next(way)).any(|other| turn.noun(other) == noun);
            turn.targets(id, Known::Fear).filter(is_there).count()
        });
        let most = fears.into_iter().max().filter(|&most| most > 0)?;
        let mut feared = Direction::ALL.into_iter().filter(|&way| fears[way as usize] == most);
        if let (Some(only), None) = (feared.next(), feared.next()) {
            return Some((only.opposite(), most));
        }
        let is_open = |&way: &Direction| {
            let mut step = MoverStep::new(turn, &mut self.bookings, way);
            fears[way as usize] < most && step.can_enter(&step.ahead(id.into(), None))
        };
        [0, 1, 3, 2]
            .map(|quarters| thing.facing.turned(quarters))
            .into_iter()
            .find(is_open)
            .map(|way| (way, most))
    }

    fn list_shifted(&mut self, turn: &mut Turn) {
        for (belt, _) in turn.per_rule(Known::Shift) {
            for who in turn.touching(belt).map(Who::Thing) {
                turn.position.spend(self.movers.len() / 4);
                match self.movers.iter_mut().find(|mover| mover.who == who) {
                    Some(mover) => mover.steps += 1,
                    None => self
                        .movers
                        .push(Mover { first_facing: Some(turn.position[belt].facing), ..Mover::new(who, 1) }),
                }
            }
        }
        if turn.is(Who::Level, Known::Shift) {
            for id in level::things(turn) {
                turn.position.face(id, turn.position.level_facing);
                self.movers.push(Mover::new(id.into(), 1));
            }
        }
    }
}
