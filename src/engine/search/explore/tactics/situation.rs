//! A position as the tactics see it, and the random picks that they share.

use smallvec::SmallVec;

use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, Role};
use crate::engine::play::{Id, KindCatalog, Position, Simulation, Spot};
use crate::engine::search::macros::{Cargo, Order, Terrain};
use crate::engine::search::random::Rng;
use crate::engine::search::tiles::Tiles;

pub type Orders = SmallVec<[Order; 8]>;

/// More steps than any board has room for.
pub const FAR: usize = 64;

// How often a thing is picked, against the others.
const WORD_WEIGHT: usize = 12;
/// Moving a word of the player's own rule most often loses the level.
const VITAL_WORD_WEIGHT: usize = 3;
/// The objects of a noun share this, so that fifty walls do not crowd out one key.
const NOUN_WEIGHT: usize = 36;

pub struct Situation<'a> {
    pub catalog: &'a KindCatalog,
    pub position: &'a Position,
    pub terrain: &'a Terrain,
    pub rng: &'a mut Rng,
    /// The things that can be moved now, each with its weight.
    pub cargo: SmallVec<[(Cargo, usize); 32]>,
}

impl<'a> Situation<'a> {
    pub fn new(simulation: &'a dyn Simulation, terrain: &'a Terrain, rng: &'a mut Rng) -> Self {
        let (catalog, position) = (&simulation.start().catalog, simulation.position());
        let mut situation = Self { catalog, position, terrain, rng, cargo: SmallVec::new() };
        let (vital, [across, upright]) = (situation.vital_words(), terrain.pushable_along(&terrain.region));
        let (pushed, pulled) = (across.or(&upright), terrain.region.grown());
        let movable = terrain
            .cargo
            .iter()
            .filter(|cargo| if cargo.is_pulled { &pulled } else { &pushed }.has(cargo.spot));
        situation.cargo.extend(movable.map(|&cargo| {
            let weight = match position[cargo.id].noun {
                Noun::TEXT if vital.has(cargo.spot) => VITAL_WORD_WEIGHT,
                Noun::TEXT => WORD_WEIGHT,
                noun => NOUN_WEIGHT.div_ceil(1 + terrain.census[noun.index()].0),
            };
            (cargo, weight)
        }));
        situation
    }

    /// The tiles of each YOU that has two words before it, and of those words.
    fn vital_words(&self) -> Tiles {
        let mut vital = Tiles::none(self.position.size);
        for you in self.position.named(Noun::TEXT).filter(|&id| self.means(id, Known::You)) {
            for way in [Direction::Left, Direction::Up] {
                let spot = self.position[you].spot;
                let line = [spot, spot.next(way), spot.next(way).next(way)];
                if line.iter().all(|&spot| self.terrain.words().has(spot)) {
                    line.into_iter().for_each(|spot| vital.add(spot));
                }
            }
        }
        vital
    }

    pub fn means(&self, id: Id, known: Known) -> bool {
        self.catalog
            .facts(self.position[id].kind)
            .word
            .is_some_and(|word| self.catalog.lexicon.means(word, known))
    }

    /// None for an object, unless it is WORD.
    pub fn role(&self, id: Id) -> Option<Role> {
        let thing = &self.position[id];
        Some(self.catalog.lexicon.role(self.catalog.facts(thing.kind).word.filter(|_| thing.spells())?))
    }

    pub fn any_way(&mut self) -> Direction {
        Direction::ALL[self.rng.below(4)]
    }

    /// Each thing is given out once.
    pub fn take_cargo(&mut self) -> Option<Cargo> {
        let index = self.rng.weighted(self.cargo.iter().map(|&(_, weight)| weight).enumerate())?;
        Some(self.cargo.swap_remove(index).0)
    }

    pub fn any_tile(&mut self, tiles: &Tiles) -> Option<Spot> {
        tiles.nth(self.rng.below(tiles.count()))
    }

    /// The tile of a thing in or beside the zone. Each noun that a rule could name is as likely.
    pub fn any_thing(&mut self) -> Option<Spot> {
        let near = self.terrain.zone.grown();
        let nouns = self.terrain.census.iter().zip((0..).map(Noun)).map(|((count, tiles), noun)| {
            let weight = if noun == Noun::TEXT {
                3
            } else {
                usize::from(*count > 0 && self.catalog.may_be_subject(noun))
            };
            (tiles, if weight > 0 && tiles.meets(&near) { weight } else { 0 })
        });
        let tiles = self.rng.weighted(nouns)?;
        self.any_tile(&tiles.and(&near))
    }
}
