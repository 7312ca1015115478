//! What the phases do to things: move, turn, make and destroy them, and tell of it.

use smallvec::SmallVec;

use super::catalog::Kind;
use super::event::{Actor, Event};
use super::limits;
use super::position::{Id, ThingState};
use super::spot::Spot;
use super::turn::{Turn, Who};
use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, WordSet};

pub const FACING_WORDS: WordSet = WordSet::of(&Known::FACINGS);

/// Someone whom a step has picked for destruction.
#[derive(Clone, Copy)]
pub struct Victim {
    pub who: Who,
    pub by: Option<Who>,
    /// How many times it leaves its drops.
    pub reasons: usize,
}

impl Victim {
    pub fn new(who: impl Into<Who>, by: Option<impl Into<Who>>) -> Self {
        Self { who: who.into(), by: by.map(Into::into), reasons: 1 }
    }

    pub fn alone(who: impl Into<Who>) -> Self {
        Self::new(who, None::<Who>)
    }
}

pub type Victims = SmallVec<[Victim; 4]>;

impl Turn<'_> {
    pub fn actor(&self, who: Who) -> Actor {
        let (kind, object, spells) = match who {
            Who::Thing(id) => {
                let thing = &self.position[id];
                (
                    self.catalog.facts(thing.kind).name.clone(),
                    self.objects.get(usize::from(id)).copied(),
                    thing.spells(),
                )
            }
            Who::Empty(_) => ("empty".into(), None, false),
            Who::Level => ("level".into(), None, false),
        };
        // Telling of a turn must not change it.
        let before = (self.record.dice.get(), self.record.needs_map.get());
        let is_you = self.is(who, Known::You);
        self.record.dice.set(before.0);
        self.record.needs_map.set(before.1);
        Actor { kind, object, cell: self.spot(who).cell(), is_you, spells }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.record.events.is_some() && self.position.spend(16) {
            let event = event(self);
            self.record.events.get_or_insert_default().push(event);
        }
    }

    #[inline]
    pub fn carry(&mut self, id: Id, to: Spot) {
        self.tell(|turn| Event::Moved { actor: turn.actor(id.into()), to: to.cell() });
        self.position.relocate(id, to);
    }

    /// Where someone's rules for RIGHT, DOWN, LEFT and UP turn it. A tie goes clockwise from `present`.
    pub fn ruled_facing(&self, who: Who, present: Direction) -> Direction {
        if !self.rules.of(self.noun(who)).meets(FACING_WORDS) {
            return present;
        }
        let counts = Known::FACINGS.map(|word| self.count(who, word));
        let most = counts.into_iter().max().filter(|&most| most > 0);
        (1..=4)
            .map(|quarters| present.turned(quarters))
            .find(|&way| Some(counts[way as usize]) == most)
            .unwrap_or(present)
    }

    pub fn create(&mut self, kind: Kind, spot: Spot, facing: Direction) -> Option<Id> {
        if usize::from(self.position.next_id()) >= limits::SLOTS {
            self.position.give_up();
        }
        if !self.position.spend(16) {
            return None;
        }
        let id = self.position.add(self.catalog, kind, spot, facing);
        self.position.set_flag(id, ThingState::BROKEN, self.is(id, Known::Broken));
        self.position.face(id, self.ruled_facing(id.into(), facing));
        self.position.set_flag(id, ThingState::FLOATS, self.is(id, Known::Float));
        self.position.floaters =
            self.position.floaters.filter(|&floaters| Some(floaters) == self.rules.floaters);
        self.tell(|turn| Event::Created { actor: turn.actor(id.into()) });
        Some(id)
    }

    pub fn product(&self, maker: Who, noun: Noun) -> Option<Kind> {
        self.catalog.product(self.noun(maker), noun)
    }

    /// Removes someone and leaves its HAS drops.
    pub fn destroy(&mut self, Victim { who, by, reasons }: Victim, cause: Known) {
        if self.has_flag(who, ThingState::GONE) {
            return;
        }
        self.tell(|turn| Event::Destroyed { actor: turn.actor(who), cause, by: by.map(|by| turn.actor(by)) });
        let drops: SmallVec<[Kind; 4]> =
            self.targets(who, Known::Has).filter_map(|noun| self.product(who, noun)).collect();
        let facing = if drops.is_empty() { Direction::default() } else { self.facing(who) };
        if let Who::Thing(id) = who {
            self.position.remove(id);
        }
        for &kind in drops.iter().cycle().take(drops.len().saturating_mul(reasons)) {
            if self.create(kind, self.spot(who), facing).is_none() {
                break;
            }
        }
    }

    /// Destroys those of the victims that are not SAFE.
    #[inline]
    pub fn destroy_all(&mut self, mut victims: Victims, cause: Known) {
        if !victims.is_empty() {
            victims.retain(|victim| !self.is(victim.who, Known::Safe));
            victims.into_iter().for_each(|victim| self.destroy(victim, cause));
        }
    }

    /// Takes a thing off the board with no drops.
    pub fn remove(&mut self, id: Id, cause: Known) {
        self.tell(|turn| Event::Destroyed { actor: turn.actor(id.into()), cause, by: None });
        self.position.remove(id);
    }
}
