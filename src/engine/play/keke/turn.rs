//! Keke's turn: every YOU steps, then every MOVE, then the rules are read, then the win is judged.

use std::sync::Arc;

use smallvec::SmallVec;

use super::reading::part_of;
use super::state::{KekeRole, KekeWorld};
use crate::engine::meaning::Noun;
use crate::engine::model::{Board, Direction, Known, Lexicon, Move, WordSet};
use crate::engine::play::catalog::Kind;
use crate::engine::play::event::{Event, Outcome};
use crate::engine::play::limits::{self, Limit};
use crate::engine::play::position::{Id, NOBODY, Position, ThingState};
use crate::engine::play::spot::Spot;
use crate::engine::play::start::StartState;
use crate::engine::play::turn::Ids;

impl KekeWorld {
    /// The list starts in reading order.
    pub fn load(board: &Board, lexicon: &Arc<Lexicon>) -> Result<(Self, Outcome), Limit> {
        let start = StartState::new(board, lexicon, |spot, _| (spot.y as u64) << 16 | spot.x as u64)?;
        if start.things.len() >= limits::THINGS {
            return Err(Limit::Things);
        }
        let catalog = &start.catalog;
        let is_verb = |&id: &Id| {
            let facts = catalog.facts(start.things[usize::from(id)].0);
            facts.noun == Noun::TEXT && facts.word.is_some_and(|word| catalog.lexicon.means(word, Known::Is))
        };
        let mut world = Self {
            parts: (0..catalog.kinds().len() as u16).map(|kind| part_of(catalog, Kind(kind))).collect(),
            verbs: (0..start.things.len() as Id).filter(is_verb).collect(),
            position: Position::new(catalog, start.things.iter().copied()),
            changed: Vec::new(),
            odd_fronts: Vec::new(),
            rules: Vec::new(),
            has_odd_rules: false,
            properties: vec![WordSet::default(); catalog.nouns.count()],
            moved: Vec::new(),
            events: None,
            pins: Default::default(),
            start: Arc::new(start),
        };
        world.position.work_left.set(limits::TURN_WORK);
        world.read();
        let outcome = world.outcome(false);
        Ok((world, outcome))
    }

    pub fn play(&mut self, input: Move) -> Outcome {
        self.position.work_left.set(limits::TURN_WORK - 32 - self.properties.len() as i64);
        self.events.iter_mut().for_each(Vec::clear);
        self.moved.clear();
        if let Move::Go(way) = input {
            for id in self.in_rule_order(Known::You) {
                if let Err(by) = self.step(id, way) {
                    self.tell(|world| Event::Blocked {
                        actor: world.actor(id),
                        toward: way,
                        by: by.map(|by| world.actor(by)),
                    });
                }
            }
            self.destroy();
        }
        let movers = self.in_rule_order(Known::Move);
        for &id in &movers {
            let facing = self.position[id].facing;
            if self.step(id, facing).is_err() {
                self.position.face(id, facing.opposite());
            }
        }
        if input == Move::Wait || !movers.is_empty() {
            self.destroy();
        }
        // One order for the same fronts, so that equal states look equal.
        self.odd_fronts.sort_unstable();
        let words = self.moved.iter().filter(|&&id| self.is_word(id)).count();
        _ = (0..words).all(|_| self.read());
        let is_won = self.objects(Known::You).any(|you| self.others_with(you, Known::Win).next().is_some());
        self.outcome(is_won)
    }

    fn outcome(&mut self, is_won: bool) -> Outcome {
        self.position.respelled.clear();
        self.position.untidy.clear();
        match self.foreign_word() {
            _ if !self.position.spend(0) => Outcome::Limit(Limit::TurnWork),
            Some(word) => Outcome::Unplayed(word),
            None if is_won => Outcome::Won,
            None if self.objects(Known::You).next().is_some() => Outcome::Playing,
            None => Outcome::Stuck,
        }
    }

    #[inline]
    fn in_rule_order(&self, property: Known) -> Ids {
        let mut ids = Ids::new();
        for rule in &self.rules {
            if self.part(rule[1]) == KekeRole::Property(property)
                && let KekeRole::Noun(noun) = self.part(rule[0])
            {
                self.groups_of(noun).flat_map(|group| self.position.named(group)).for_each(|id| ids.push(id));
            }
        }
        ids
    }

    /// On failure, returns the front of the next tile, if it has one.
    fn step(&mut self, id: Id, way: Direction) -> Result<(), Option<Id>> {
        let mut chain: SmallVec<[Id; 8]> = SmallVec::new();
        let mut next = Some(id);
        while let Some(thing) = next {
            chain.push(thing);
            let spot = self.position[thing].spot.next(way);
            let front = self.front(spot);
            let failure = Err(chain.get(1).copied().or(front));
            if !self.position.spend(self.moved.len())
                || self.moved.contains(&thing)
                || !self.position.size.contains(spot)
            {
                return failure;
            }
            next = match front {
                None => None,
                Some(front) if self.is(front, Known::Stop) => return failure,
                Some(front) if self.is_word(front) || self.is(front, Known::Push) => Some(front),
                Some(front) if self.is(front, Known::You) && !self.is(thing, Known::You) => None,
                Some(_) => return failure,
            };
        }
        for &thing in chain.iter().rev() {
            let from = self.position[thing].spot;
            self.tell(|world| Event::Moved { actor: world.actor(thing), to: from.next(way).cell() });
            self.position.relocate(thing, from.next(way));
            self.position.face(thing, way);
            self.set_front(from, NOBODY);
            self.set_front(from.next(way), thing);
            self.moved.push(thing);
        }
        Ok(())
    }

    #[inline]
    pub fn set_front(&mut self, spot: Spot, id: Id) {
        self.position.spend(self.odd_fronts.len());
        self.odd_fronts.retain(|(odd, _)| *odd != spot);
        if self.refreshed_front(spot).unwrap_or(NOBODY) != id {
            self.odd_fronts.push((spot, id));
        }
    }

    /// The objects on an object's tile that have a property, which it may be one of.
    #[inline]
    fn others_with(&self, id: Id, property: Known) -> impl Iterator<Item = Id> {
        self.position.at(self.position[id].spot).filter(move |&other| self.is(other, property))
    }

    /// Each stage removes both of every pair that it finds.
    fn destroy(&mut self) {
        for (cause, subject) in
            [(Known::Defeat, Known::You), (Known::Sink, Known::Sink), (Known::Melt, Known::Melt)]
        {
            let mut pairs: SmallVec<[[Id; 2]; 4]> = SmallVec::new();
            for id in self.objects(subject) {
                if cause == Known::Sink && self.position.is_alone(id) {
                    continue;
                }
                let is_fatal = |&other: &Id| match cause {
                    Known::Defeat => self.is(other, Known::Defeat) || self.is(other, Known::Sink),
                    Known::Sink => other != id && !self.is_word(other),
                    _ => self.is(other, Known::Hot),
                };
                self.position
                    .at(self.position[id].spot)
                    .filter(is_fatal)
                    .for_each(|other| pairs.push([id, other]));
            }
            for [one, other] in pairs {
                let cause =
                    if cause == Known::Defeat && !self.is(other, cause) { Known::Sink } else { cause };
                self.remove(one, other, cause);
                self.remove(other, one, cause);
                self.odd_fronts.clear();
            }
        }
    }

    fn remove(&mut self, id: Id, by: Id, cause: Known) {
        if !self.position[id].has(ThingState::GONE) {
            self.tell(|world| Event::Destroyed { actor: world.actor(id), cause, by: Some(world.actor(by)) });
            self.position.remove(id);
        }
    }
}
