//! What may be destroyed, changed and created.

use super::bodies::Bodies;
use crate::engine::grammar::Exhausted;
use crate::engine::meaning::{Atom, Noun};
use crate::engine::model::{Direction, Known, Physics, Role, TileSet, WordSet};
use crate::engine::play::Kind;

/// Who is lost when a thing with the first word touches one with the second. No second word is anything.
#[derive(Clone, Copy)]
struct Collision(Known, Option<Known>, Loss);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loss {
    First,
    /// Both, and neither survives the other. `Body::lurking` rests on that.
    Mutual,
    Both,
}

const GAME_COLLISIONS: [Collision; 6] = [
    Collision(Known::Sink, None, Loss::Mutual),
    Collision(Known::Weak, None, Loss::First),
    Collision(Known::Melt, Some(Known::Hot), Loss::First),
    Collision(Known::You, Some(Known::Defeat), Loss::First),
    Collision(Known::Shut, Some(Known::Open), Loss::Both),
    Collision(Known::Bonus, Some(Known::You), Loss::First),
];
const KEKE_COLLISIONS: [Collision; 4] = [
    Collision(Known::Sink, None, Loss::Mutual),
    Collision(Known::You, Some(Known::Sink), Loss::Mutual),
    Collision(Known::You, Some(Known::Defeat), Loss::Mutual),
    Collision(Known::Melt, Some(Known::Hot), Loss::Mutual),
];

impl Bodies {
    pub fn apply_effects(&mut self) -> Result<(), Exhausted> {
        let collisions = if self.physics == Physics::Keke { &KEKE_COLLISIONS[..] } else { &GAME_COLLISIONS };
        collisions.iter().try_for_each(|&collision| self.collide(collision))?;
        for body in 0..self.list.len() {
            if self.topics(body).meets(WordSet::of(&[
                Known::Is,
                Known::Make,
                Known::Done,
                Known::More,
                Known::Eat,
            ])) {
                self.act_alone(body)?;
            }
        }
        Ok(())
    }

    fn collide(&mut self, Collision(first, second, loss): Collision) -> Result<(), Exhausted> {
        let others: Vec<usize> = match second {
            Some(second) => self.that_may_be(second).collect(),
            // In Keke's engine, words do not sink.
            None if self.physics == Physics::Keke => {
                (0..self.list.len()).filter(|&body| self.list[body].noun != Noun::TEXT).collect()
            }
            None => (0..self.list.len()).collect(),
        };
        for one in self.that_may_be(first).collect::<Vec<_>>() {
            self.spend(4 * others.len())?;
            if second.is_some_and(|second| self.may_be(one, second)) && !self.ends_all_rules(one) {
                self.destroy(one, &self.list[one].tiles.clone())?;
            }
            for &other in &others {
                let Some(tiles) = self.contact(one, other) else { continue };
                for victim in [one, other].into_iter().take(if loss == Loss::First { 1 } else { 2 }) {
                    match loss == Loss::Mutual && !self.rules.any.has(Known::Safe) {
                        true => self.leave_drops(victim, &tiles)?,
                        false => self.destroy(victim, &tiles)?,
                    }
                }
            }
        }
        Ok(())
    }

    /// What a step from these tiles may destroy: a door and its key, food, or a WEAK thing that is stopped.
    pub fn meet_ahead(&mut self, body: usize, way: Direction, from: &TileSet) -> Result<(), Exhausted> {
        let topics = self.topics(body);
        if topics.has(Known::Weak) {
            self.destroy(body, from)?;
        }
        if !topics.meets(WordSet::of(&[Known::Open, Known::Shut, Known::Eat])) {
            return Ok(());
        }
        self.spend(2 * self.list.len())?;
        let (ahead, food) = (from.shifted(way), self.targets(body, Known::Eat)?);
        for other in 0..self.list.len() {
            let unlocks = topics.has(Known::Open) && self.may_be(other, Known::Shut)
                || topics.has(Known::Shut) && self.may_be(other, Known::Open);
            let is_met = unlocks || food.contains(&self.list[other].noun);
            if is_met && self.list[other].tiles.meets(&ahead) && self.may_share_layer(body, other) {
                let met = &self.list[other].tiles & &ahead;
                self.destroy(other, &met)?;
                if unlocks {
                    self.destroy(body, &met.shifted(way.opposite()))?;
                }
            }
        }
        Ok(())
    }

    /// The rules that act on a thing wherever it is.
    fn act_alone(&mut self, body: usize) -> Result<(), Exhausted> {
        let (topics, tiles) = (self.topics(body), self.list[body].tiles.clone());
        // MORE acts after DONE, and may grow into the tiles that it has cleared.
        if topics.has(Known::Done) || topics.has(Known::Is) && !self.ends_all_rules(body) {
            self.release(body, &tiles);
            self.note_if_word(body);
            self.create_products(body, Known::Is, &tiles)?;
        }
        self.create_products(body, Known::Make, &tiles)?;
        if topics.has(Known::More) {
            self.spend(self.list.len())?;
            let open = self.open_tiles();
            for way in Direction::ALL {
                let mut copies = &tiles.shifted(way) & &open;
                copies.spread(way, &open);
                let copy = self.create(body, self.list[body].kind, &copies);
                self.turn_like(copy, &copies, body, &tiles);
            }
        }
        for food in self.targets(body, Known::Eat)? {
            self.spend(self.list.len())?;
            for other in 0..self.list.len() {
                if let Some(tiles) = self.contact(other, body).filter(|_| self.list[other].noun == food) {
                    self.destroy(other, &tiles)?;
                }
            }
        }
        Ok(())
    }

    /// For a rule that takes away a body's things wherever they are, as TEXT IS ROCK does: whether it takes
    /// every verb in the same instant. Nothing can follow from that, so it is only noted.
    fn ends_all_rules(&mut self, body: usize) -> bool {
        let lexicon = &self.start.catalog.lexicon;
        let goes_too = |other: usize| {
            self.list[other].noun == Noun::TEXT && self.list[other].is_single
                || self.word(other).is_none_or(|word| lexicon.role(word) == Role::Noun)
        };
        let is_end = self.list[body].noun == Noun::TEXT
            && !self.may_have_conditions
            && !self.may_be(body, Known::Has)
            && !self.start.catalog.words.has(Known::Write)
            && (0..self.list.len()).all(goes_too);
        if is_end {
            self.may_lose_all_words = true;
            self.note_if_word(body);
        }
        is_end
    }

    fn destroy(&mut self, body: usize, tiles: &TileSet) -> Result<(), Exhausted> {
        self.release(body, tiles);
        self.leave_drops(body, tiles)
    }

    /// Destroys a body's things, but leaves them lurking.
    fn leave_drops(&mut self, body: usize, tiles: &TileSet) -> Result<(), Exhausted> {
        self.has_changed |= self.list[body].anchored.remove(tiles);
        self.note_if_word(body);
        self.create_products(body, Known::Has, tiles)
    }

    /// The nouns that a body's rules with this verb may name.
    fn targets(&mut self, body: usize, verb: Known) -> Result<Vec<Noun>, Exhausted> {
        Ok(self.arguments(body, verb)?.into_iter().filter_map(|(_, atom)| atom.noun()).collect())
    }

    /// The verb and argument of each rule about a body that has this topic and no NOT.
    fn arguments(&mut self, body: usize, topic: Known) -> Result<Vec<(Known, Atom)>, Exhausted> {
        if !self.may_be(body, topic) {
            return Ok(Vec::new());
        }
        self.budget.spend(self.rules.clauses.len())?;
        let noun = self.list[body].noun;
        let own = self.rules.clauses.iter().filter(|(own, clause)| *own == topic && clause.subject == noun);
        let plain = own.filter(|(_, clause)| !clause.argument.negated);
        Ok(plain.map(|(_, clause)| (clause.verb, clause.argument.atom)).collect())
    }

    fn create_products(&mut self, body: usize, topic: Known, tiles: &TileSet) -> Result<(), Exhausted> {
        for (verb, atom) in self.arguments(body, topic)? {
            let catalog = &self.start.catalog;
            let kinds: Vec<Kind> = match (verb, atom) {
                (Known::Write, _) => catalog.text_of(atom).into_iter().collect(),
                (_, Atom::All) => self.ordinary_nouns().filter_map(|noun| catalog.object_of(noun)).collect(),
                _ => atom
                    .noun()
                    .and_then(|noun| catalog.product(self.list[body].noun, noun))
                    .into_iter()
                    .collect(),
            };
            self.spend(4 * kinds.len())?;
            kinds.into_iter().for_each(|kind| _ = self.create(body, kind, tiles));
        }
        Ok(())
    }

    /// The nouns that ALL may ever stand for.
    pub fn ordinary_nouns(&self) -> impl Iterator<Item = Noun> + use<> {
        (Noun::FIRST_ORDINARY.0..self.start.catalog.nouns.count() as u16).map(Noun)
    }
}
