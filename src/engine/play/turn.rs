//! What every phase of a turn works with: the position, the rules as last read, and what holds for whom.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::catalog::KindCatalog;
use super::event::{Collapse, Event};
use super::position::{Id, NOBODY, Position, ThingState};
use super::spot::Spot;
use crate::engine::meaning::{Clause, Noun, RuleSet};
use crate::engine::model::{Direction, Known, Move, ObjectId, WordSet};

const LOCKED: [Known; 4] = [Known::LockedRight, Known::LockedDown, Known::LockedLeft, Known::LockedUp];
/// The words that keep a thing from going somewhere.
pub const LOCKS: WordSet = WordSet::of(&LOCKED).and(&[Known::Still]);

/// Whatever a rule can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Thing(Id),
    Empty(Spot),
    Level,
}

impl From<Id> for Who {
    fn from(id: Id) -> Self {
        Who::Thing(id)
    }
}

pub type Ids = SmallVec<[Id; 32]>;

/// What has happened so far in one turn.
#[derive(Clone, Debug, Default)]
pub struct TurnRecord {
    /// None at loading.
    pub input: Option<Move>,
    /// Things with this id or a higher one were made in this turn.
    pub first_fresh: Id,
    pub is_won: bool,
    pub is_transformed: bool,
    pub collapse: Option<Collapse>,
    /// A condition on LEVEL was asked that only the world map could answer.
    pub needs_map: Cell<bool>,
    /// The state of the random generator. None until something in this turn needs it.
    pub dice: Cell<Option<u64>>,
    /// Where given, chance follows these rolls, and `dice` counts how many have been used.
    pub script: Option<RefCell<Vec<Roll>>>,
    /// None where nobody wants them, as in a search.
    pub events: Option<Vec<Event>>,
}

/// One choice that chance makes: the `pick` out of so many `choices`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roll {
    pub pick: usize,
    pub choices: usize,
}

pub struct Turn<'a> {
    pub catalog: &'a KindCatalog,
    /// The id on the level's board of each thing of the start.
    pub objects: &'a [ObjectId],
    pub rules: &'a RuleSet,
    pub position: &'a mut Position,
    pub record: &'a mut TurnRecord,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub fn noun(&self, who: Who) -> Noun {
        match who {
            Who::Thing(id) => self.position[id].noun,
            Who::Empty(_) => Noun::EMPTY,
            Who::Level => Noun::LEVEL,
        }
    }

    /// The level is nowhere on its own board.
    #[inline(always)]
    pub fn spot(&self, who: Who) -> Spot {
        match who {
            Who::Thing(id) => self.position[id].spot,
            Who::Empty(spot) => spot,
            Who::Level => Spot { x: -2, y: -2 },
        }
    }

    #[inline(always)]
    pub fn has_flag(&self, who: Who, flag: u8) -> bool {
        matches!(who, Who::Thing(id) if self.position[id].has(flag))
    }

    /// Whether any rule in force gives this property, or uses this verb.
    #[inline(always)]
    pub fn mentions(&self, topic: Known) -> bool {
        self.rules.topics.has(topic)
    }

    #[inline(always)]
    pub fn is(&self, who: impl Into<Who>, property: Known) -> bool {
        let who = who.into();
        let noun = self.noun(who);
        self.rules.of(noun).has(property)
            && (self.rules.plainly_of(noun).has(property) && !self.has_flag(who, ThingState::BROKEN)
                || self.is_by_some_rule(who, property))
    }

    #[inline(never)]
    fn is_by_some_rule(&self, who: Who, property: Known) -> bool {
        self.rules_for(who, property).next().is_some()
    }

    /// The rules that give a property, or use a verb, and hold for someone. That word is their *topic*.
    #[inline]
    pub fn rules_for(&self, who: impl Into<Who>, topic: Known) -> impl Iterator<Item = &'a Clause> {
        let who = who.into();
        let noun = self.noun(who);
        let clauses = if self.rules.of(noun).has(topic) { self.rules.about(topic) } else { &[] };
        self.position.spend(clauses.len());
        clauses.iter().filter(move |clause| clause.subject == noun && self.holds(clause, who))
    }

    #[inline]
    pub fn count(&self, who: impl Into<Who>, property: Known) -> usize {
        self.rules_for(who, property).count()
    }

    /// The nouns that someone's rules with this verb name, one for each rule.
    pub fn targets(&self, who: impl Into<Who>, verb: Known) -> impl Iterator<Item = Noun> {
        self.rules_for(who, verb).filter_map(|clause| clause.argument.atom.noun())
    }

    /// Each rule of a topic with each thing that it holds for: rule by rule, and oldest first.
    #[inline]
    pub fn per_rule(&self, topic: Known) -> impl Iterator<Item = (Id, &'a Clause)> {
        self.rules.about(topic).iter().flat_map(move |clause| {
            self.position
                .named(clause.subject)
                .filter(move |&id| self.holds(clause, id.into()))
                .map(move |id| (id, clause))
        })
    }

    /// The things that a topic holds for, in the order of `per_rule`, each once.
    #[inline(always)]
    pub fn things(&self, topic: Known) -> impl Iterator<Item = Id> {
        let (mut clauses, mut next) = (self.rules.about(topic).iter(), NOBODY);
        let mut current: Option<&Clause> = None;
        std::iter::from_fn(move || {
            loop {
                while let Some((id, clause)) = self.position.next_named(&mut next).zip(current) {
                    let holds = match clause.is_repeat {
                        true => self.is_first_rule(clause, id, topic),
                        false => self.holds(clause, id.into()),
                    };
                    if holds {
                        return Some(id);
                    }
                }
                current = clauses.next();
                next = self.position.first_named(current?.subject);
            }
        })
    }

    #[inline(never)]
    fn is_first_rule(&self, clause: &Clause, id: Id, topic: Known) -> bool {
        self.rules_for(id, topic).next().is_some_and(|first| std::ptr::eq(first, clause))
    }

    /// The empty tiles that a topic holds for.
    pub fn empties(&self, topic: Known) -> impl Iterator<Item = Who> {
        let is_mentioned = self.rules.of(Noun::EMPTY).has(topic);
        let spots = self.position.size.spots().take_while(move |_| is_mentioned && self.position.spend(1));
        spots
            .filter(|&spot| self.position.is_empty(spot))
            .map(Who::Empty)
            .filter(move |&empty| self.is(empty, topic))
    }

    /// The things on a tile, or EMPTY if there are none.
    #[inline(always)]
    pub fn occupants(&self, spot: Spot) -> impl Iterator<Item = Who> {
        self.position.at(spot).map(Who::Thing).chain(self.position.is_empty(spot).then_some(Who::Empty(spot)))
    }

    /// A thing's layer is stored. That of an empty tile or of the level is asked afresh.
    #[inline(always)]
    pub fn floats(&self, who: Who) -> bool {
        match who {
            Who::Thing(id) => self.position[id].has(ThingState::FLOATS),
            _ => self.is_by_some_rule(who, Known::Float),
        }
    }

    #[inline(always)]
    pub fn share_layer(&self, one: impl Into<Who>, other: impl Into<Who>) -> bool {
        self.floats(one.into()) == self.floats(other.into())
    }

    /// The things in a thing's cell and layer, itself among them.
    #[inline(always)]
    pub fn with_touching(&self, id: Id) -> impl Iterator<Item = Id> {
        self.position.at(self.position[id].spot).filter(move |&other| self.share_layer(id, other))
    }

    #[inline(always)]
    pub fn touching(&self, id: Id) -> impl Iterator<Item = Id> {
        let here = self.position.at(self.position[id].spot);
        here.filter(move |&other| other != id && self.share_layer(id, other))
    }

    /// The first thing in the cell and layer that has a property, which may be the thing itself.
    #[inline]
    pub fn meets(&self, id: Id, property: Known) -> Option<Id> {
        self.with_touching(id).find(|&other| self.is(other, property))
    }

    pub fn is_fresh(&self, id: Id) -> bool {
        id >= self.record.first_fresh
    }

    /// Whether STILL or a LOCKED word keeps someone from going that way.
    #[inline(always)]
    pub fn is_locked(&self, who: Who, way: Direction) -> bool {
        self.rules.topics.meets(LOCKS)
            && [Known::Still, LOCKED[way as usize]].into_iter().any(|lock| self.is_by_some_rule(who, lock))
    }

    /// The way that someone's own step or fall really goes.
    #[inline]
    pub fn after_reverse(&self, who: Who, way: Direction) -> Direction {
        if self.mentions(Known::Reverse) && self.count(who, Known::Reverse) % 2 == 1 {
            way.opposite()
        } else {
            way
        }
    }

    /// STOP, PUSH or PULL, which ends a view and keeps MORE out.
    pub fn is_solid(&self, who: Who) -> bool {
        self.is(who, Known::Stop) || self.is(who, Known::Push) || self.is(who, Known::Pull)
    }

    #[inline(always)]
    pub fn wins(&self, who: Who) -> bool {
        Known::GOALS.into_iter().any(|goal| self.is(who, goal))
    }

    #[inline(always)]
    pub fn eats(&self, eater: Who, food: Who) -> bool {
        self.mentions(Known::Eat) && self.targets(eater, Known::Eat).any(|noun| noun == self.noun(food))
    }

    /// A random number below `choices`. The seed is the position, so a replay and a search agree.
    pub fn roll(&self, choices: usize) -> usize {
        if let Some(script) = &self.record.script {
            let (mut script, used) = (script.borrow_mut(), self.record.dice.get().unwrap_or(0) as usize);
            self.record.dice.set(Some(used as u64 + 1));
            if script.len() == used {
                script.push(Roll::default());
            }
            script[used].choices = choices;
            return script[used].pick % choices;
        }
        let mix =
            |state: u64, value: u64| (state.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = |id: Id| self.position.size.index(self.position[id].spot).unwrap_or(0) as u64;
        let seed = || self.position.all().map(place).fold(1, mix);
        let state = mix(self.record.dice.get().unwrap_or_else(seed), 1);
        self.record.dice.set(Some(state));
        (state >> 32) as usize % choices
    }
}
