//! Where things may be, and where they surely stay.

use foldhash::HashMap;

use crate::engine::grammar::{Exhausted, ParseBudget};
use crate::engine::meaning::{Noun, RuleBounds};
use crate::engine::model::{Direction, Known, ObjectId, Physics, TileSet, WordSet};
use crate::engine::play::{Kind, KindCatalog, StartState};

/// The most bodies that are followed. The most wordy published level has 350 words.
const MAX_BODIES: usize = 600;
const MAX_TILES: usize = 128 * 128;

/// Things that are followed together: one word of the start, the starting objects of one kind,
/// or all the things of one kind that rules create.
#[derive(Clone)]
pub struct Body {
    pub kind: Kind,
    pub noun: Noun,
    /// It is exactly one thing of the start.
    pub is_single: bool,
    /// Where one of its things may be. This and the next three fields only grow.
    pub tiles: TileSet,
    /// By direction, where one may be while it faces that way. None where that is not followed.
    facing: Option<Box<[TileSet; 4]>>,
    /// Where one may arrive, or starts beside another of this body.
    pub entered: TileSet,
    /// `tiles`, less those that it reaches only by a step that surely kills it.
    pub alive: TileSet,
    /// Where one of its things stays for good. This and the next set only shrink.
    pub anchored: TileSet,
    /// Where one stays until something dies on it and takes it along, as on water.
    pub lurking: TileSet,
}

impl Body {
    fn new(kind: Kind, catalog: &KindCatalog, board: &TileSet) -> Self {
        let noun = catalog.facts(kind).noun;
        let none = || board.cleared();
        let (tiles, entered, alive, anchored, lurking) = (none(), none(), none(), none(), none());
        let facing_matters =
            catalog.heeds_facing() && catalog.may_be_subject(noun) || catalog.words.has(Known::Shift);
        let facing = facing_matters.then(|| Box::new(std::array::from_fn(|_| none())));
        Self { kind, noun, is_single: false, facing, tiles, entered, alive, anchored, lurking }
    }

    /// Where one of its things may be that does not stay for good.
    pub fn unsettled(&self) -> TileSet {
        &(&self.tiles - &self.anchored) | &self.entered
    }
}

/// All that is known of a level so far.
pub struct Bodies {
    pub start: StartState,
    pub physics: Physics,
    pub list: Vec<Body>,
    /// The body of each object of the board. One that is off the board has none.
    of_object: Vec<Option<u16>>,
    created: HashMap<Kind, usize>,
    pub rules: RuleBounds,
    pub board: TileSet,
    /// By direction, the tiles that something may leave that way. What is PULL follows into them.
    pub vacated: [TileSet; 4],
    /// A word may be destroyed or created, so rules may change with nothing being moved.
    pub may_lose_or_gain_words: bool,
    /// All the words may vanish at once. No rule is left then, so nothing more can happen.
    pub may_lose_all_words: bool,
    /// Some rule that may form has conditions.
    pub may_have_conditions: bool,
    /// A belt may carry a thing more than one tile in a turn.
    pub may_shift_far: bool,
    /// Something has changed since this was last cleared.
    pub has_changed: bool,
    pub budget: ParseBudget,
}

impl Bodies {
    pub fn new(start: StartState, physics: Physics, budget: ParseBudget) -> Result<Self, Exhausted> {
        let catalog = &start.catalog;
        let (width, height) = (catalog.size.width as usize, catalog.size.height as usize);
        if width * height > MAX_TILES {
            return Err(Exhausted);
        }
        let board = TileSet::full(width, height);
        let mut list = Vec::<Body>::with_capacity(48);
        let mut of_object = vec![None; start.objects.iter().max().map_or(0, |last| last.index() + 1)];
        let mut shared = vec![None; catalog.kinds().len()];
        let (mut taken, mut stacked) = (board.cleared(), board.cleared());
        for (&(kind, spot, facing), object) in start.things.iter().zip(&start.objects) {
            let (noun, cell) = (catalog.facts(kind).noun, spot.cell());
            let slot = &mut shared[usize::from(kind.0)];
            let index = slot.filter(|_| noun != Noun::TEXT).unwrap_or(list.len());
            let is_first = index == list.len();
            if is_first && index == MAX_BODIES {
                return Err(Exhausted);
            }
            list.extend(is_first.then(|| Body::new(kind, catalog, &board)));
            *slot = Some(index);
            let body = &mut list[index];
            if body.tiles.contains(cell) {
                body.entered.insert(cell);
            }
            if taken.contains(cell) { &mut stacked } else { &mut taken }.insert(cell);
            body.is_single = is_first;
            body.facing.iter_mut().for_each(|tiles| tiles[facing as usize].insert(cell));
            body.tiles.insert(cell);
            of_object[object.index()] = Some(index as u16);
        }
        for body in &mut list {
            body.alive.add(&body.tiles);
            body.anchored.add(&body.tiles);
            // Keke's engine sees one thing on a tile, and may lose sight of the others there.
            if physics == Physics::Keke {
                body.anchored.remove(&stacked);
            }
            body.lurking.add(&body.anchored);
        }
        Ok(Self {
            physics,
            list,
            of_object,
            created: HashMap::default(),
            rules: RuleBounds::default(),
            vacated: std::array::from_fn(|_| board.cleared()),
            may_lose_or_gain_words: false,
            may_lose_all_words: false,
            may_have_conditions: false,
            may_shift_far: false,
            has_changed: false,
            budget,
            board,
            start,
        })
    }

    pub fn body_of(&self, object: ObjectId) -> Option<usize> {
        self.of_object.get(object.index())?.map(usize::from)
    }

    pub fn none(&self) -> TileSet {
        self.board.cleared()
    }

    /// Counts this many operations on sets of tiles.
    pub fn spend(&mut self, operations: usize) -> Result<(), Exhausted> {
        if self.list.len() > MAX_BODIES {
            return Err(Exhausted);
        }
        self.budget.spend(operations * self.board.cost())
    }

    /// What may hold for a body.
    pub fn topics(&self, body: usize) -> WordSet {
        self.rules.may[self.list[body].noun.index()]
    }

    pub fn may_be(&self, body: usize, property: Known) -> bool {
        self.topics(body).has(property)
    }

    pub fn always_is(&self, body: usize, property: Known) -> bool {
        self.rules.always[self.list[body].noun.index()].has(property)
    }

    pub fn that_may_be(&self, property: Known) -> impl Iterator<Item = usize> {
        let count = if self.rules.any.has(property) { self.list.len() } else { 0 };
        (0..count).filter(move |&body| self.may_be(body, property))
    }

    pub fn union(&self, bodies: impl Iterator<Item = usize>) -> TileSet {
        let mut tiles = self.none();
        bodies.for_each(|body| _ = tiles.add(&self.list[body].tiles));
        tiles
    }

    pub fn may_share_layer(&self, one: usize, other: usize) -> bool {
        let is_above = |high, low| self.always_is(high, Known::Float) && !self.may_be(low, Known::Float);
        !is_above(one, other) && !is_above(other, one)
    }

    /// Where a thing of one body may touch another thing, of a second body. None for nowhere.
    pub fn contact(&self, one: usize, other: usize) -> Option<TileSet> {
        let body = &self.list[one];
        let others = if one == other { &body.entered } else { &self.list[other].tiles };
        let is_possible = !(one == other && body.is_single) && body.tiles.meets(others);
        (is_possible && self.may_share_layer(one, other)).then(|| &body.tiles & others)
    }

    /// Notes that a body's things on these tiles may face this way.
    pub fn turn(&mut self, body: usize, way: Direction, tiles: &TileSet) {
        if let Some(facing) = &mut self.list[body].facing {
            self.has_changed |= facing[way as usize].add(tiles);
        }
    }

    /// Notes that the things of `body` on `tiles` may face any way that one of `source` does on `from`.
    pub fn turn_like(&mut self, body: usize, tiles: &TileSet, source: usize, from: &TileSet) {
        for way in Direction::ALL {
            if self.facing(source, way).meets(from) {
                self.turn(body, way, tiles);
            }
        }
    }

    pub fn follows_facing(&self, body: usize) -> bool {
        self.list[body].facing.is_some()
    }

    /// Where a body's things may be while they face this way.
    pub fn facing(&self, body: usize, way: Direction) -> TileSet {
        let Body { facing, tiles, .. } = &self.list[body];
        facing.as_ref().map_or(tiles, |facing| &facing[way as usize]).clone()
    }

    /// Notes that a body's things may get to these tiles, but perhaps not alive.
    pub fn touch(&mut self, body: usize, tiles: &TileSet) {
        let body = &mut self.list[body];
        self.has_changed |= body.tiles.add(tiles) | body.entered.add(tiles);
    }

    pub fn arrive(&mut self, body: usize, tiles: &TileSet) {
        self.touch(body, tiles);
        self.has_changed |= self.list[body].alive.add(tiles);
    }

    /// Notes that a body's things on these tiles may not stay.
    pub fn release(&mut self, body: usize, tiles: &TileSet) {
        let body = &mut self.list[body];
        self.has_changed |= body.anchored.remove(tiles) | body.lurking.remove(tiles);
    }

    pub fn note_if_word(&mut self, body: usize) {
        if self.list[body].noun == Noun::TEXT {
            self.has_changed |= !std::mem::replace(&mut self.may_lose_or_gain_words, true);
        }
    }

    /// Notes that a thing of `maker` may create one of `kind` on its own tile, among these. Returns the new one's body.
    pub fn create(&mut self, maker: usize, kind: Kind, tiles: &TileSet) -> usize {
        let body = *self.created.entry(kind).or_insert_with(|| {
            self.list.push(Body::new(kind, &self.start.catalog, tiles));
            self.list.len() - 1
        });
        for way in Direction::ALL {
            self.turn(body, way, &(&self.facing(maker, way) & tiles));
        }
        if self.physics == Physics::Keke {
            self.turn(body, Direction::Right, tiles);
        }
        self.arrive(body, tiles);
        self.note_if_word(body);
        body
    }
}
