//! A position as a Sokoban map, for planning moves. It is a guess: only playing a move tells what it does.

use smallvec::SmallVec;

use crate::engine::meaning::Noun;
use crate::engine::model::Known::*;
use crate::engine::model::{Direction, WordSet};
use crate::engine::play::{Id, Position, Simulation, Spot, ThingState};
use crate::engine::search::tiles::Tiles;

/// The layers of the map. A thing may be in several.
#[derive(Clone, Copy)]
pub enum TerrainLayer {
    Wall,
    Pushable,
    Pullable,
    /// It destroys the player, or takes it elsewhere.
    Hazard,
    /// It destroys what is pushed onto it.
    Pit,
    Goal,
    /// Pushing something against it, or stepping into it, may do more than a wall or a floor would.
    Reactive,
    Player,
}

const LAYERS: usize = 8;

/// A thing that the player could push or pull.
#[derive(Clone, Copy)]
pub struct Cargo {
    pub id: Id,
    pub spot: Spot,
    pub is_pulled: bool,
}

impl Cargo {
    /// Where the player stands to move it one way from a tile.
    #[inline]
    pub fn handle(&self, spot: Spot, way: Direction) -> Spot {
        spot.next(if self.is_pulled { way } else { way.opposite() })
    }
}

#[derive(Default)]
pub struct Terrain {
    /// About how many things a turn has to move or ask about.
    pub active_things: usize,
    layers: [Tiles; LAYERS],
    pub board: Tiles,
    pub unwalled: Tiles,
    /// Where the player can step with nothing happening.
    pub floor: Tiles,
    /// The part of the floor that the players can walk to.
    pub region: Tiles,
    /// Where they could get if nothing movable were in the way.
    pub zone: Tiles,
    pub players: Vec<Id>,
    pub cargo: Vec<Cargo>,
    /// What holds for the things of each noun, and for anything on the board.
    pub topics: Vec<WordSet>,
    pub present_topics: WordSet,
    /// By noun, how many things there are, and where.
    pub census: Vec<(usize, Tiles)>,
    /// The things that a rule with conditions is about, and what holds for each.
    exceptions: Vec<(Id, WordSet)>,
}

impl std::ops::Index<TerrainLayer> for Terrain {
    type Output = Tiles;

    #[inline(always)]
    fn index(&self, layer: TerrainLayer) -> &Tiles {
        &self.layers[layer as usize]
    }
}

impl Terrain {
    /// The board must fit `Tiles`.
    pub fn survey(&mut self, simulation: &mut dyn Simulation) {
        simulation.topics(&mut self.topics);
        simulation.conditional_topics(&mut self.exceptions);
        let position = simulation.position();
        self.take_census(position);
        let is_player = |&(own, (count, _)): &(&WordSet, &(usize, Tiles))| own.has(You) && *count > 0;
        let player =
            self.topics.iter().zip(&self.census).find(is_player).map(|(&own, _)| own).unwrap_or_default();
        self.layers.iter_mut().for_each(Tiles::clear);
        self.players.clear();
        self.cargo.clear();
        self.present_topics = self.topics[Noun::EMPTY.index()].with(self.topics[Noun::LEVEL.index()]);

        for index in
            (0..self.census.len()).filter(|&index| self.census[index].0 > 0).collect::<SmallVec<[_; 32]>>()
        {
            let (noun, own) = (Noun(index as u16), self.topics[index]);
            self.present_topics = self.present_topics.with(own);
            if own == WordSet::default() || self.exceptions.iter().any(|&(id, _)| position[id].noun == noun) {
                continue;
            }
            for layer in layers_of(own, player) {
                self.layers[layer as usize].merge(&self.census[index].1, |own, other| own | other);
            }
            if own.meets(WordSet::of(&[You, Push, Pull])) {
                position.named(noun).for_each(|id| self.enlist(id, position[id].spot, own));
            }
        }
        for index in 0..self.exceptions.len() {
            let (id, own) = self.exceptions[index];
            layers_of(own, player).for_each(|layer| self.layers[layer as usize].add(position[id].spot));
            self.enlist(id, position[id].spot, own);
        }
        self.add_empty_tiles(player);
        let busy = WordSet::WATCHFUL.with(WordSet::PRESSING).and(&[You, Make, Is]);
        let counts = self
            .topics
            .iter()
            .zip(&self.census)
            .filter(|(own, _)| own.meets(busy))
            .map(|(_, (count, _))| count);
        self.active_things = 2 * counts.sum::<usize>()
            + self.exceptions.len()
            + if self.topics[Noun::EMPTY.index()] == WordSet::default() {
                0
            } else {
                position.size.tiles() / 4
            };

        self.unwalled = self.board.without(&self[TerrainLayer::Wall]);
        let passable = self.unwalled.without(&self[TerrainLayer::Hazard]);
        self.floor = passable.without(&self[TerrainLayer::Pushable]).without(&self[TerrainLayer::Pullable]);
        self.region = self[TerrainLayer::Player];
        self.region.flood(&self.floor);
        self.zone = self.region;
        self.zone.flood(&passable);
    }

    fn take_census(&mut self, position: &Position) {
        if self.census.is_empty() {
            let none = Tiles::none(position.size);
            (self.board, self.layers) = (Tiles::all(position.size), [none; LAYERS]);
            self.census = vec![(0, none); self.topics.len()];
        }
        for (count, tiles) in self.census.iter_mut().filter(|(count, _)| *count > 0) {
            *count = 0;
            tiles.clear();
        }
        for thing in position.things().iter().filter(|thing| !thing.has(ThingState::GONE)) {
            let (count, tiles) = &mut self.census[thing.noun.index()];
            *count += 1;
            tiles.add(thing.spot);
        }
    }

    fn enlist(&mut self, id: Id, spot: Spot, own: WordSet) {
        if own.has(You) {
            self.players.push(id);
        } else if !own.has(Still) {
            let ways = [(Push, false), (Pull, true)].into_iter().filter(|&(word, _)| own.has(word));
            self.cargo.extend(ways.map(|(_, is_pulled)| Cargo { id, spot, is_pulled }));
        }
    }

    fn add_empty_tiles(&mut self, player: WordSet) {
        let own = self.topics[Noun::EMPTY.index()];
        if own.meets(WordSet::of(&[Stop, Defeat, Win])) {
            let empty = self.census.iter().fold(self.board, |empty, (_, tiles)| empty.without(tiles));
            for layer in layers_of(own, player) {
                self.layers[layer as usize].merge(&empty, |own, other| own | other);
            }
        }
    }

    pub fn words(&self) -> &Tiles {
        &self.census[Noun::TEXT.index()].1
    }

    /// Whether things may move or change by themselves.
    pub fn is_lively(&self) -> bool {
        self.present_topics.meets(WordSet::WATCHFUL.with(WordSet::PRESSING).and(&[Tele, Is]))
    }

    /// Follows a thing that has moved since the survey, as walks must not drag it along.
    pub fn shift_pullable(&mut self, from: Spot, to: Spot) {
        let pullable = &mut self.layers[TerrainLayer::Pullable as usize];
        if pullable.has(from) {
            pullable.remove(from);
            pullable.add(to);
        }
    }

    /// Whether a pushed thing could enter a tile.
    #[inline]
    pub fn admits(&self, spot: Spot) -> bool {
        self.unwalled.has(spot)
    }

    /// Whether a thing that is pushed one way into a tile may do more than get stuck.
    pub fn gives_way(&self, mut spot: Spot, way: Direction) -> bool {
        while self[TerrainLayer::Pushable].has(spot) && !self[TerrainLayer::Reactive].has(spot) {
            spot = spot.next(way);
        }
        self.admits(spot) || self[TerrainLayer::Reactive].has(spot)
    }

    /// The tiles that a thing could be carried to and left on, its own among them.
    pub fn range(&self, cargo: Cargo) -> Tiles {
        let mut rests = self.floor.without(&self[TerrainLayer::Pit]);
        rests.add(cargo.spot);
        let mut stands = self.region;
        stands.add(cargo.spot);
        if Direction::ALL
            .into_iter()
            .any(|way| self.floor.has(cargo.spot.next(way)) && !self.region.has(cargo.spot.next(way)))
        {
            stands.flood(&self.floor);
        }
        if cargo.is_pulled {
            return stands.and(&rests);
        }
        let mut range = self.board;
        range.clear();
        range.add(cargo.spot);
        range.push_about(&rests, &stands);
        range
    }

    /// The tiles on which a thing could be pushed across, and those on which it could be pushed up or
    /// down, by a player who can get to `stands`.
    pub fn pushable_along(&self, stands: &Tiles) -> [Tiles; 2] {
        let mut axes = [self.board; 2];
        let (open, stands) = (&self.unwalled, stands.rows());
        let row = |rows: &[u64], y: usize| rows.get(y).copied().unwrap_or(0);
        for (y, (&here, &stand)) in open.rows().iter().zip(stands).enumerate() {
            axes[0].rows_mut()[y] = stand << 1 & here >> 1 | stand >> 1 & here << 1;
            let (above, below) = (y.wrapping_sub(1), y + 1);
            axes[1].rows_mut()[y] =
                row(stands, above) & row(open.rows(), below) | row(stands, below) & row(open.rows(), above);
        }
        axes
    }
}

/// What a thing with these properties is to the player.
fn layers_of(own: WordSet, player: WordSet) -> impl Iterator<Item = TerrainLayer> {
    let any = |words| own.meets(WordSet::of(words));
    let touches = own.has(Float) == player.has(Float);
    let is_movable = any(&[Push, Pull]) && !own.has(Still);
    let is_solid = any(&[Stop, Push, Pull]) && !any(&[You, Swap, Weak]);
    let destroys =
        !player.has(Safe) && (any(&[Defeat, Sink]) || own.has(Hot) && player.has(Melt) || player.has(Weak));
    [
        (TerrainLayer::Wall, is_solid && !is_movable),
        (TerrainLayer::Pushable, is_movable && own.has(Push) && !own.has(You)),
        (TerrainLayer::Pullable, is_movable && own.has(Pull) && !own.has(You)),
        (TerrainLayer::Hazard, touches && !is_movable && !own.has(You) && (destroys || any(&[Shift, Tele]))),
        (TerrainLayer::Pit, own.has(Sink)),
        (TerrainLayer::Goal, own.meets(WordSet::GOALS)),
        (
            TerrainLayer::Reactive,
            any(&[Sink, Shift, Tele, Shut, Open, Weak, Swap, Hot, Melt, Eat, Bonus]) && !own.has(You),
        ),
        (TerrainLayer::Player, own.has(You)),
    ]
    .into_iter()
    .filter_map(|(layer, is_in)| is_in.then_some(layer))
}
