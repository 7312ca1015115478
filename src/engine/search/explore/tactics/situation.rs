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
/// A player tends to go on with what is at hand, so what lies within so many steps is picked more often.
const AT_HAND: u32 = 5;
const AT_HAND_FACTOR: usize = 10;
/// Moving a word of the player's own rule most often loses the level.
const VITAL_WORD_WEIGHT: usize = 3;
/// The objects of a noun share this, so that fifty walls do not crowd out one key.
const NOUN_WEIGHT: usize = 36;
/// How many things are tried for one tile.
const FETCHES: usize = 4;

pub struct Situation<'a> {
    pub catalog: &'a KindCatalog,
    pub position: &'a Position,
    pub terrain: &'a Terrain,
    pub rng: &'a mut Rng,
    /// The things that can be moved now, each with its weight.
    pub cargo: SmallVec<[(Cargo, usize); 32]>,
    /// What the tactics have cost so far, in the pilot's units.
    pub work: usize,
    /// The words of the player's rule, if it has only one. To carry one off would end play at the first push.
    lifeline: Option<Tiles>,
    /// Where things can be carried, for those that a tactic has asked about.
    ranges: Vec<(Id, Tiles)>,
}

impl<'a> Situation<'a> {
    pub fn new(simulation: &'a dyn Simulation, terrain: &'a Terrain, rng: &'a mut Rng) -> Self {
        let (catalog, position) = (&simulation.start().catalog, simulation.position());
        let (cargo, ranges) = (SmallVec::new(), Vec::new());
        let mut situation = Self { catalog, position, terrain, rng, cargo, work: 0, lifeline: None, ranges };
        let (vital, [across, upright]) = (situation.vital_words(), terrain.pushable_along(&terrain.region));
        let (pushed, pulled) = (across.or(&upright), terrain.region.grown());
        let movable = terrain
            .cargo
            .iter()
            .filter(|cargo| if cargo.is_pulled { &pulled } else { &pushed }.has(cargo.spot));
        let player = terrain.players.first().map(|&id| position[id].spot);
        situation.cargo.extend(movable.map(|&cargo| {
            let is_at_hand = player.is_some_and(|player| player.distance(cargo.spot) <= AT_HAND);
            let factor = if is_at_hand { AT_HAND_FACTOR } else { 1 };
            let weight = match position[cargo.id].noun {
                Noun::TEXT if vital.has(cargo.spot) => VITAL_WORD_WEIGHT,
                Noun::TEXT => WORD_WEIGHT * factor,
                noun => NOUN_WEIGHT.div_ceil(1 + terrain.census[noun.index()].0) * factor,
            };
            (cargo, weight)
        }));
        situation.lifeline = (vital.count() == 3).then_some(vital);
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

    pub fn any_cargo(&mut self) -> Option<Cargo> {
        self.rng.weighted(self.cargo.iter().copied())
    }

    /// Whether a thing could be carried to a tile, with a last push that goes one of `ways`.
    pub fn can_carry(&mut self, cargo: Cargo, to: Spot, ways: u8) -> bool {
        let terrain = self.terrain;
        let ends_well = |&way: &Direction| {
            let handle = cargo.handle(to.next(way.opposite()), way);
            ways & Order::only(way) != 0
                && terrain.zone.has(handle)
                && (terrain.floor.has(handle) || handle == cargo.spot || cargo.is_pulled)
                && terrain.gives_way(to, way)
        };
        !self.lifeline.as_ref().is_some_and(|words| words.has(cargo.spot))
            && Direction::ALL
                .into_iter()
                .filter(ends_well)
                .any(|way| self.range(cargo).has(to.next(way.opposite())))
    }

    fn range(&mut self, cargo: Cargo) -> &Tiles {
        let index = self.ranges.iter().position(|&(id, _)| id == cargo.id).unwrap_or_else(|| {
            self.work += 2;
            self.ranges.push((cargo.id, self.terrain.range(cargo)));
            self.ranges.len() - 1
        });
        &self.ranges[index].1
    }

    /// An order that brings some thing to a tile. `ways` says how the last push may go, by the thing's noun.
    /// Each thing is given out once.
    pub fn fetch(&mut self, to: Spot, ways: impl Fn(Noun) -> u8) -> Option<Order> {
        let mut weights: SmallVec<[usize; 32]> =
            self.cargo.iter().map(|&(cargo, weight)| if cargo.spot == to { 0 } else { weight }).collect();
        for _ in 0..FETCHES {
            let index = self.rng.weighted(weights.iter().copied().enumerate())?;
            let cargo = self.cargo[index].0;
            let ways = ways(self.position[cargo.id].noun);
            if self.can_carry(cargo, to, ways) {
                self.cargo.swap_remove(index);
                return Some(Order::Carry { id: cargo.id, to, ways });
            }
            weights[index] = 0;
        }
        None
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
