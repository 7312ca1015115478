//! The state of Keke's engine, and what can be asked of it.
//!
//! A change takes all the objects of a noun at once. So an object keeps the noun that it started
//! with as its *group*, and the state says what each group now is, and where in the list it stands.

use std::sync::Arc;

use crate::engine::meaning::Noun;
use crate::engine::model::{Board, Known, WordId, WordSet};
use crate::engine::play::catalog::Kind;
use crate::engine::play::event::{Actor, Event};
use crate::engine::play::position::{Id, NOBODY, Position, ThingState};
use crate::engine::play::spot::Spot;
use crate::engine::play::start::StartState;

const SOLID: WordSet = WordSet::of(&[Known::You, Known::Move, Known::Push, Known::Stop]);

/// The word before an IS, and the word after it.
pub type KekeRule = [Kind; 2];

/// What a word does beside an IS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KekeRole {
    Noun(Noun),
    Property(Known),
    /// A property that does nothing.
    Inert,
    /// A noun or a property that Keke's engine does not have.
    Foreign {
        word: WordId,
        is_noun: bool,
    },
    Other,
}

#[derive(Clone)]
pub struct KekeWorld {
    pub start: Arc<StartState>,
    /// By kind.
    pub parts: Arc<[KekeRole]>,
    /// Each IS, in reading order.
    pub verbs: Arc<[Id]>,
    /// Its `late_nouns` are the nouns that had no object at the start, and have had one since.
    pub position: Position,
    /// The groups that have been changed, in list order, each with what it now is.
    pub changed: Vec<[Noun; 2]>,
    /// Keke's engine keeps one thing per tile, its *front*, and refreshes that only now and then. These are
    /// the tiles whose front is out of date, each with the stale front, which may be nobody.
    pub odd_fronts: Vec<(Spot, Id)>,
    pub rules: Vec<KekeRule>,
    /// The rules were read while some front was stale, so reading again might give others.
    pub has_odd_rules: bool,
    /// By group.
    pub properties: Vec<WordSet>,
    pub moved: Vec<Id>,
    pub events: Option<Vec<Event>>,
    /// Rules that hold whatever the words say, and the texts of rules that never do.
    pub pins: (Vec<KekeRule>, Vec<String>),
}

impl KekeWorld {
    pub fn copy_from(&mut self, other: &KekeWorld) {
        self.position.copy_from(&other.position);
        self.changed.clone_from(&other.changed);
        self.odd_fronts.clone_from(&other.odd_fronts);
        self.rules.clone_from(&other.rules);
        self.properties.copy_from_slice(&other.properties);
        self.has_odd_rules = other.has_odd_rules;
    }

    pub fn groups(&self) -> impl Iterator<Item = Noun> + use<> {
        (Noun::LEVEL.0..self.properties.len() as u16).map(Noun)
    }

    /// What a group now is.
    pub fn noun_of(&self, group: Noun) -> Noun {
        self.changed.iter().find(|[changed, _]| *changed == group).map_or(group, |[_, noun]| *noun)
    }

    /// The groups that are now of one noun, in list order.
    pub fn groups_of(&self, noun: Noun) -> impl Iterator<Item = Noun> {
        let own = self.changed.iter().all(|[group, _]| *group != noun).then_some(noun);
        own.into_iter()
            .chain(self.changed.iter().filter(move |[_, now]| *now == noun).map(|[group, _]| *group))
    }

    pub fn kind(&self, id: Id) -> Kind {
        let thing = &self.position[id];
        let now = Some(self.noun_of(thing.noun)).filter(|&noun| noun != thing.noun);
        now.and_then(|noun| self.start.catalog.object_of(noun)).unwrap_or(thing.kind)
    }

    #[inline(always)]
    pub fn is_word(&self, id: Id) -> bool {
        self.position[id].noun == Noun::TEXT
    }

    #[inline(always)]
    pub fn topics(&self, id: Id) -> WordSet {
        self.properties[self.position[id].noun.index()]
    }

    #[inline(always)]
    pub fn is(&self, id: Id, property: Known) -> bool {
        self.topics(id).has(property)
    }

    /// The objects with a property, in no order.
    #[inline]
    pub fn objects(&self, property: Known) -> impl Iterator<Item = Id> {
        let groups = self.groups().filter(move |group| self.properties[group.index()].has(property));
        groups.flat_map(|group| self.position.named(group))
    }

    /// The one thing of a tile that moving and reading see.
    #[inline]
    pub fn front(&self, spot: Spot) -> Option<Id> {
        match self.odd_fronts.iter().find(|(odd, _)| *odd == spot) {
            Some(&(_, id)) => Some(id).filter(|&id| id != NOBODY),
            None => self.refreshed_front(spot),
        }
    }

    /// The last word in reading order, or else the last object in the list if that is solid.
    #[inline]
    pub fn refreshed_front(&self, spot: Spot) -> Option<Id> {
        let place = |id: Id| self.changed.iter().position(|[group, _]| *group == self.position[id].noun);
        let later =
            |one: Id, other: Id| std::cmp::max_by_key(one, other, |&id| (self.is_word(id), place(id), id));
        self.position.at(spot).reduce(later).filter(|&id| self.is_word(id) || self.topics(id).meets(SOLID))
    }

    pub fn actor(&self, id: Id) -> Actor {
        Actor {
            kind: self.start.catalog.facts(self.kind(id)).name.clone(),
            object: Some(self.start.objects[usize::from(id)]),
            cell: self.position[id].spot.cell(),
            is_you: self.is(id, Known::You),
            spells: self.is_word(id),
        }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.events.is_some() && self.position.spend(16) {
            let event = event(self);
            self.events.get_or_insert_default().push(event);
        }
    }

    pub fn board(&self) -> Board {
        let ids = (0..self.position.next_id()).filter(|&id| !self.position[id].has(ThingState::GONE));
        self.start.board(ids.map(|id| (self.kind(id), self.position[id].spot, self.position[id].facing)))
    }

    /// The same for the same rules in any order.
    pub fn fingerprint(&self) -> u64 {
        let number = |[subject, argument]: &KekeRule| {
            (1 + (u64::from(subject.0) << 16 | u64::from(argument.0))).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.rules.iter().map(number).map(|number| number ^ number >> 29).fold(0, u64::wrapping_add)
    }

    /// Whether a rule has this normal form.
    pub fn spells(&self, rule: KekeRule, text: &str) -> bool {
        let [subject, argument] = self.names(rule);
        let mut words = text.split(' ');
        [subject, Known::Is.name(), argument].into_iter().all(|name| {
            words.next().is_some_and(|word| word.chars().eq(name.chars().flat_map(char::to_uppercase)))
        }) && words.next().is_none()
    }

    fn names(&self, rule: KekeRule) -> [&str; 2] {
        let catalog = &self.start.catalog;
        rule.map(|kind| catalog.facts(kind).word.map_or("", |word| catalog.lexicon.name(word)))
    }

    /// A rule in normal form.
    pub fn text(&self, rule: KekeRule) -> String {
        let [subject, argument] = self.names(rule);
        format!("{subject} {} {argument}", Known::Is.name()).to_uppercase()
    }
}
