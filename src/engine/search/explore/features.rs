//! What makes a position worth keeping: its features, and its promise.
//!
//! Features go by kind, so two positions in which like things have traded places look the same.

use crate::engine::meaning::Noun;
use crate::engine::model::Known;
use crate::engine::play::{Id, Simulation, ThingState};
use crate::engine::search::macros::Terrain;
use crate::engine::search::random::mix;
use crate::engine::search::tiles::Tiles;

// A position that has more of these is told by the first ones.
const MAX_PLACEMENTS: usize = 24;
const MAX_WORDS: usize = 128;

/// A *change* is a way in which a position differs from the start: a rule is formed or broken, the number
/// of some things has changed, or a kind has come within reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// All the changes but those to the rules. These are the ones that can seldom be taken back.
    World,
    /// All the changes together.
    Stage,
    /// A kind on a tile where it did not start, in a stage.
    Placement,
    /// A kind on a tile that the player cannot get to, in any stage.
    Remote,
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub hash: u64,
    pub family: Family,
}

/// Keeps its lists from one position to the next.
#[derive(Default)]
pub struct Describer {
    first_rules: Vec<u64>,
    first_counts: Vec<usize>,
    first_access: Vec<u8>,
    /// By noun, the kind of its objects, if a rule could name it.
    subjects: Vec<Option<u16>>,
    rules: Vec<u64>,
    /// By kind: how many such words the player could push, or whether it could get to such an object.
    access: Vec<u8>,
    changes: Vec<u64>,
    /// Each with whether it is out of the player's reach.
    placements: Vec<(u64, bool)>,
}

impl Describer {
    /// It is given the start.
    pub fn new(simulation: &dyn Simulation, terrain: &Terrain) -> Self {
        let catalog = &simulation.start().catalog;
        let subject = |noun| Some(catalog.object_of(noun).filter(|_| catalog.may_be_subject(noun))?.0);
        let mut describer = Self {
            first_counts: terrain.census.iter().map(|&(count, _)| count).collect(),
            subjects: (0..terrain.census.len() as u16).map(Noun).map(subject).collect(),
            ..Self::default()
        };
        simulation.rule_hashes(&mut describer.first_rules);
        describer.take_stock(simulation, terrain);
        Self { first_access: describer.access.clone(), ..describer }
    }

    /// Adds the features of a position, and returns its promise. `pending` stands for its constraints.
    pub fn describe(
        &mut self,
        simulation: &dyn Simulation,
        terrain: &Terrain,
        pending: u8,
        features: &mut Vec<Feature>,
    ) -> i16 {
        let promise = self.take_stock(simulation, terrain);
        self.list_world_changes(simulation, terrain);
        let world = self.changes.iter().copied().fold(pending.into(), mix);
        self.add_rule_changes(simulation);
        self.list_placements(simulation, terrain);
        let stage = self.changes.iter().copied().fold(mix(first_tile(&terrain.zone), pending.into()), mix);
        let mut add =
            |family, one, other| features.push(Feature { hash: mix(mix(family as u64, one), other), family });
        add(Family::World, world, 0);
        add(Family::Stage, stage, 0);
        for &(placement, is_remote) in &self.placements {
            add(Family::Placement, stage, placement);
            if is_remote {
                add(Family::Remote, placement, 0);
            }
        }
        promise
    }

    /// Notes what is within reach. Returns the promise, which grows with each word and noun that is left,
    /// and with each axis along which the walls let a word move and the player can get behind it. It falls
    /// with a crowd of players or movers, which is slow to play and hard to steer.
    fn take_stock(&mut self, simulation: &dyn Simulation, terrain: &Terrain) -> i16 {
        let (position, mut promise) = (simulation.position(), 0);
        self.access.clear();
        self.access.resize(simulation.start().catalog.kinds().len(), 0);
        let (free, usable) =
            (terrain.pushable_along(&terrain.unwalled), terrain.pushable_along(&terrain.zone));
        for &ThingState { kind, spot, .. } in
            position.named(Noun::TEXT).take(MAX_WORDS).map(|id| &position[id])
        {
            let [is_free, is_usable] = [&free, &usable].map(|axes| [axes[0].has(spot), axes[1].has(spot)]);
            let worth = |[across, upright]: [bool; 2]| [0, 2, 3][usize::from(across) + usize::from(upright)];
            promise += 1 + worth(is_free) + worth(is_usable);
            self.access[usize::from(kind.0)] += u8::from(is_usable != [false; 2]);
        }
        for (((count, tiles), own), kind) in terrain.census.iter().zip(&terrain.topics).zip(&self.subjects) {
            if let &Some(kind) = kind {
                self.access[usize::from(kind)] =
                    u8::from(*count > 0 && !own.has(Known::You) && tiles.meets(&terrain.zone));
                promise += 2 * (*count).min(2) as i16;
            }
        }
        promise - 3 * (terrain.active_things / 4 + 1).ilog2() as i16
    }

    fn add_rule_changes(&mut self, simulation: &dyn Simulation) {
        let Self { changes, rules, first_rules, .. } = self;
        simulation.rule_hashes(rules);
        changes.extend(rules.iter().filter(|rule| !first_rules.contains(rule)));
        changes.extend(first_rules.iter().filter(|rule| !rules.contains(rule)));
        changes.sort_unstable();
        changes.dedup();
    }

    fn list_world_changes(&mut self, simulation: &dyn Simulation, terrain: &Terrain) {
        let changes = &mut self.changes;
        changes.clear();
        let mut add = |what: u64, subject: usize, value: usize| {
            changes.push(mix(what << 32 | subject as u64, value as u64))
        };
        for (noun, (&(count, _), &first)) in terrain.census.iter().zip(&self.first_counts).enumerate() {
            if count != first {
                // Of many things, only the first three that come or go make a difference.
                add(1, noun, if count <= 3 { count } else { 4 + (count + 3).saturating_sub(first).min(6) });
            }
            let present = simulation.present_noun(Noun(noun as u16)).index();
            if count > 0 && present != noun {
                add(2, noun, present);
            }
        }
        // What has gone out of reach only lowers the promise.
        for (kind, (&now, &first)) in self.access.iter().zip(&self.first_access).enumerate() {
            if now > first {
                add(3, kind, now.min(4).into());
            }
        }
    }

    fn list_placements(&mut self, simulation: &dyn Simulation, terrain: &Terrain) {
        let (position, start) = (simulation.position(), simulation.start());
        let heeds_facing = start.catalog.heeds_facing();
        let placement = |id: Id| {
            let ThingState { kind, noun, spot, facing, .. } = position[id];
            let facing = if heeds_facing && noun != Noun::TEXT { facing as u64 } else { 0 };
            let number = u64::from(kind.0) << 32 | facing << 16 | spot.key();
            (number, !terrain.zone.has(spot))
        };
        // On a still board, it matters little where in its region a lone player stands.
        let walker =
            terrain.players.first().copied().filter(|_| terrain.players.len() == 1 && !terrain.is_lively());
        self.placements.clear();
        self.placements.push((1 << 63 | first_tile(&terrain.region), false));
        let mut vacated = Tiles::none(position.size);
        for is_word in [true, false] {
            for id in position.touched().filter(|&id| (position[id].noun == Noun::TEXT) == is_word) {
                let first = start.things[usize::from(id)].1;
                if position[id].has(ThingState::GONE) {
                    vacated.add(first);
                } else if position[id].spot != first && Some(id) != walker {
                    self.placements.push(placement(id));
                }
            }
        }
        // A thing that has only changed into another has not moved.
        let made = (position.starters()..position.next_id())
            .filter(|&id| !vacated.has(position[id].spot) && Some(id) != walker);
        self.placements.extend(made.take(MAX_PLACEMENTS).map(placement));
        self.placements.truncate(MAX_PLACEMENTS);
    }
}

fn first_tile(tiles: &Tiles) -> u64 {
    tiles.nth(0).map_or(0, |spot| spot.key())
}
