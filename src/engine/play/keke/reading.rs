//! Keke's reading: any three words with IS in the middle, and then the changes that they spell.

use smallvec::SmallVec;

use super::state::{KekeRole, KekeWorld};
use crate::engine::meaning::{Atom, Noun};
use crate::engine::model::{Direction, Known, Role, WordId, WordSet};
use crate::engine::play::catalog::{Kind, KindCatalog};
use crate::engine::play::event::Event;
use crate::engine::play::turn::Ids;

/// KILL is DEFEAT here.
const PROPERTIES: WordSet = WordSet::of(&[
    Known::You,
    Known::Win,
    Known::Defeat,
    Known::Sink,
    Known::Push,
    Known::Stop,
    Known::Move,
    Known::Hot,
    Known::Melt,
]);

pub fn part_of(catalog: &KindCatalog, kind: Kind) -> KekeRole {
    let Some(word) = catalog.facts(kind).word else { return KekeRole::Other };
    let lexicon = &catalog.lexicon;
    match (catalog.nouns.atom(lexicon, word), lexicon.role(word)) {
        _ if lexicon.means(word, Known::Unknown) => KekeRole::Foreign { word, is_noun: true },
        (Atom::Noun(noun), _) if noun.is_ordinary() => KekeRole::Noun(noun),
        (Atom::Property(known), _) if PROPERTIES.has(known) => KekeRole::Property(known),
        (_, Role::Property) if lexicon.means(word, Known::Nothing) => KekeRole::Inert,
        // The engine's own word needs no `means`.
        (Atom::Inert(_), Role::Property) if lexicon.name(word) == "KILL" => KekeRole::Property(Known::Defeat),
        (_, role @ (Role::Noun | Role::Property)) => KekeRole::Foreign { word, is_noun: role == Role::Noun },
        _ => KekeRole::Other,
    }
}

impl KekeWorld {
    #[inline(always)]
    pub fn part(&self, kind: Kind) -> KekeRole {
        self.parts[usize::from(kind.0)]
    }

    /// Returns whether reading once more could give anything else.
    pub fn read(&mut self) -> bool {
        self.has_odd_rules = !self.odd_fronts.is_empty();
        self.spell();
        let has_changed = self.change();
        self.give_properties();
        self.odd_fronts.clear();
        has_changed || self.has_odd_rules
    }

    /// Finds the rules that the fronts spell. Those that are no sentence do nothing, and are left out.
    pub fn spell(&mut self) {
        self.rules.clear();
        for index in 0..self.verbs.len() {
            let spot = self.position[self.verbs[index]].spot;
            for way in [Direction::Right, Direction::Down] {
                let word = |way| {
                    self.front(spot.next(way)).filter(|&id| self.is_word(id)).map(|id| self.position[id].kind)
                };
                if let Some(subject) = word(way.opposite())
                    && matches!(
                        self.part(subject),
                        KekeRole::Noun(_) | KekeRole::Foreign { is_noun: true, .. }
                    )
                    && let Some(argument) = word(way).filter(|&kind| self.part(kind) != KekeRole::Other)
                    && self.position.spend(self.rules.len())
                    && !self.rules.contains(&[subject, argument])
                {
                    self.rules.push([subject, argument]);
                }
            }
        }
        if !(self.pins.0.is_empty() && self.pins.1.is_empty()) {
            let spelled = self.rules.iter().copied().filter(|&rule| !self.pins.1.contains(&self.text(rule)));
            let kept = self.pins.0.iter().copied().filter(|rule| !self.rules.contains(rule));
            self.rules = spelled.chain(kept).collect();
        }
    }

    /// From here on, a rule stays spelled if it is now, and is never spelled if it is not.
    pub fn pin(&mut self, text: &str) {
        match self.rules.iter().find(|&&rule| self.text(rule) == text) {
            Some(&rule) => self.pins.0.push(rule),
            None => self.pins.1.push(text.into()),
        }
    }

    fn change(&mut self) -> bool {
        let nouns = |rule: &[Kind; 2]| match rule.map(|kind| self.part(kind)) {
            [KekeRole::Noun(from), KekeRole::Noun(to)] => Some([from, to]),
            _ => None,
        };
        let mut changes: SmallVec<[[Noun; 2]; 8]> = self.rules.iter().filter_map(nouns).collect();
        let protected: SmallVec<[Noun; 8]> = changes
            .iter()
            .filter(|[from, to]| from == to && self.has_existed(*from))
            .map(|[from, _]| *from)
            .collect();
        changes.retain(|[from, _]| !protected.contains(from));
        let mut has_changed = false;
        for [from, to] in changes {
            for group in self.groups_of(from).collect::<SmallVec<[Noun; 4]>>() {
                has_changed |= self.change_group(group, to);
            }
        }
        has_changed
    }

    fn has_existed(&self, noun: Noun) -> bool {
        self.position.late_nouns.contains(&noun)
            || self.start.things.iter().any(|&(kind, ..)| self.start.catalog.facts(kind).noun == noun)
    }

    /// Moves a group to the end of the list, as another noun. Returns whether it has any object.
    fn change_group(&mut self, group: Noun, to: Noun) -> bool {
        let members: Ids = self.position.named(group).collect();
        if members.is_empty() || !self.position.spend(self.start.things.len()) {
            return false;
        }
        for id in members {
            let catalog = |world: &Self| {
                world.start.catalog.object_of(to).map(|kind| world.start.catalog.facts(kind).name.clone())
            };
            self.tell(|world| Event::Changed {
                actor: world.actor(id),
                into: catalog(world).into_iter().collect(),
            });
            self.position.face(id, Direction::Right);
        }
        self.changed.retain(|[changed, _]| *changed != group);
        self.changed.push([group, to]);
        if !self.has_existed(to) {
            let place = self.position.late_nouns.partition_point(|&noun| noun < to);
            self.position.late_nouns.insert(place, to);
        }
        true
    }

    pub fn give_properties(&mut self) {
        self.properties.fill(WordSet::default());
        for index in 0..self.rules.len() {
            if let [KekeRole::Noun(noun), KekeRole::Property(property)] =
                self.rules[index].map(|kind| self.part(kind))
            {
                for group in self.groups_of(noun).collect::<SmallVec<[Noun; 4]>>() {
                    self.properties[group.index()].add(property);
                }
            }
        }
    }

    /// A word of a rule that Keke's engine does not have. `TEXT IS PUSH` says what is so anyway.
    pub fn foreign_word(&self) -> Option<WordId> {
        self.rules.iter().find_map(|rule| match rule.map(|kind| self.part(kind)) {
            [KekeRole::Foreign { word, .. }, KekeRole::Property(Known::Push)]
                if self.start.catalog.lexicon.means(word, Known::Text) =>
            {
                None
            }
            [KekeRole::Foreign { word, .. }, _] | [_, KekeRole::Foreign { word, .. }] => Some(word),
            _ => None,
        })
    }
}
