//! The things on a board during play, indexed by tile and by name. It changes and copies cheaply.

use std::cell::Cell;

use super::catalog::{Kind, KindCatalog};
use super::limits;
use super::spot::{BoardSize, Spot};
use crate::engine::meaning::Noun;
use crate::engine::model::Direction;

/// Names a thing. A lower id is an older thing, and the game acts on older things first.
pub type Id = u16;
pub const NOBODY: Id = Id::MAX;

/// The most things of one kind that a tile keeps.
pub const PILE: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct ThingState {
    pub kind: Kind,
    pub noun: Noun,
    /// The kind that it was at first, for REVERT.
    pub origin: Kind,
    /// A thing that is gone keeps its last tile.
    pub spot: Spot,
    pub facing: Direction,
    pub flags: u8,
    /// The neighbour that it last turned to, for FOLLOW.
    pub followed: Id,
    next_here: Id,
    next_named: Id,
}

impl ThingState {
    pub const GONE: u8 = 1;
    /// An object that is WORD.
    pub const READS: u8 = 2;
    pub const BROKEN: u8 = 4;
    pub const FLOATS: u8 = 8;
    /// Made by an ordinary change, so WEAK does not spare it while it is fresh.
    pub const CHANGED: u8 = 16;

    #[inline(always)]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn spells(&self) -> bool {
        self.noun == Noun::TEXT || self.has(Self::READS)
    }
}

#[derive(Clone, Debug)]
pub struct Position {
    pub size: BoardSize,
    things: Vec<ThingState>,
    /// The things of the start keep their ids, even once they are gone.
    starters: usize,
    pub alive: usize,
    /// The first thing on each tile.
    heads: Vec<Id>,
    /// The first and the last thing of each noun.
    named: Vec<[Id; 2]>,
    /// A bit for each thing of the start that may have changed.
    touched: Vec<u64>,
    /// The flags that any thing may have.
    pub flags_in_use: u8,
    /// The `RuleSet::floaters` that the FLOATS flags were last set from. While it is the same, they are right.
    pub floaters: Option<u64>,
    pub level_facing: Direction,
    /// The nouns that letters have brought onto the board, in order.
    pub late_nouns: Vec<Noun>,
    /// Tiles where a word has come or gone since the rules were read.
    pub respelled: Vec<Spot>,
    /// Tiles whose things are not in order of age, or are more than `PILE`.
    pub untidy: Vec<Spot>,
    /// The turn's work budget. Once it is spent, every iterator over things is empty, so the turn ends at once.
    pub work_left: Cell<i64>,
}

impl std::ops::Index<Id> for Position {
    type Output = ThingState;

    #[inline(always)]
    fn index(&self, id: Id) -> &ThingState {
        &self.things[usize::from(id)]
    }
}

impl Position {
    /// The things come oldest first.
    pub fn new(
        catalog: &KindCatalog,
        things: impl ExactSizeIterator<Item = (Kind, Spot, Direction)>,
    ) -> Self {
        let mut position = Self {
            size: catalog.size,
            things: Vec::with_capacity(things.len()),
            starters: things.len(),
            alive: 0,
            heads: vec![NOBODY; catalog.size.tiles()],
            named: vec![[NOBODY; 2]; catalog.nouns.count()],
            touched: vec![0; things.len().div_ceil(64)],
            flags_in_use: 0,
            floaters: None,
            level_facing: Direction::Down,
            late_nouns: Vec::new(),
            respelled: Vec::new(),
            untidy: Vec::new(),
            work_left: Cell::new(i64::MAX),
        };
        things.for_each(|(kind, spot, facing)| _ = position.add(catalog, kind, spot, facing));
        position
    }

    /// Becomes a copy of another position of the same level, with no allocation.
    pub fn copy_from(&mut self, other: &Position) {
        // Clearing the tiles of a few things is quicker than copying a large, bare board.
        if self.heads.len() > 64 * (self.things.len() + other.things.len()) {
            for thing in self.things.iter().chain(&other.things) {
                self.size.index(thing.spot).into_iter().for_each(|tile| self.heads[tile] = other.heads[tile]);
            }
        } else {
            self.heads.copy_from_slice(&other.heads);
        }
        self.things.clone_from(&other.things);
        self.named.copy_from_slice(&other.named);
        self.touched.copy_from_slice(&other.touched);
        self.late_nouns.clone_from(&other.late_nouns);
        self.respelled.clone_from(&other.respelled);
        self.untidy.clone_from(&other.untidy);
        self.floaters = other.floaters;
        (self.alive, self.flags_in_use, self.level_facing) =
            (other.alive, other.flags_in_use, other.level_facing);
    }

    /// Counts some work, and returns whether any is left.
    #[inline(always)]
    pub fn spend(&self, steps: usize) -> bool {
        self.work_left.set(self.work_left.get() - steps as i64);
        self.work_left.get() >= 0
    }

    /// The work of the turn so far.
    pub fn work_done(&self) -> usize {
        (limits::TURN_WORK - self.work_left.get().clamp(0, limits::TURN_WORK)) as usize
    }

    pub fn give_up(&self) {
        self.work_left.set(-1);
    }

    /// The id that the next new thing gets.
    pub fn next_id(&self) -> Id {
        self.things.len() as Id
    }

    pub fn starters(&self) -> Id {
        self.starters as Id
    }

    /// Oldest first.
    pub fn all(&self) -> impl Iterator<Item = Id> {
        self.spend(self.things.len());
        (0..self.next_id()).filter(|&id| !self[id].has(ThingState::GONE))
    }

    /// By age, those that arrived this turn last.
    #[inline(always)]
    pub fn at(&self, spot: Spot) -> impl Iterator<Item = Id> + Clone {
        let mut next = self.head(spot);
        std::iter::from_fn(move || {
            let thing = self.things.get(usize::from(next)).filter(|_| self.spend(1))?;
            Some(std::mem::replace(&mut next, thing.next_here))
        })
    }

    /// Oldest first.
    #[inline(always)]
    pub fn named(&self, noun: Noun) -> impl Iterator<Item = Id> {
        let mut next = self.first_named(noun);
        std::iter::from_fn(move || self.next_named(&mut next))
    }

    #[inline(always)]
    pub fn first_named(&self, noun: Noun) -> Id {
        self.named[noun.index()][0]
    }

    /// Takes one step along the things of a noun.
    #[inline(always)]
    pub fn next_named(&self, next: &mut Id) -> Option<Id> {
        loop {
            let thing = self.things.get(usize::from(*next)).filter(|_| self.spend(1))?;
            let id = std::mem::replace(next, thing.next_named);
            if !thing.has(ThingState::GONE) {
                return Some(id);
            }
        }
    }

    /// Whether a thing has its tile to itself.
    #[inline(always)]
    pub fn is_alone(&self, id: Id) -> bool {
        self[id].next_here == NOBODY && self.head(self[id].spot) == id
    }

    #[inline(always)]
    fn head(&self, spot: Spot) -> Id {
        self.size.index(spot).map_or(NOBODY, |tile| self.heads[tile])
    }

    /// On the board, with nothing on it.
    #[inline(always)]
    pub fn is_empty(&self, spot: Spot) -> bool {
        self.size.index(spot).is_some_and(|tile| self.heads[tile] == NOBODY)
    }

    /// The things of the start that may have changed, oldest first.
    pub fn touched(&self) -> impl Iterator<Item = Id> {
        self.touched.iter().zip(0..).flat_map(|(&bits, block): (_, Id)| {
            let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rests.take_while(|&bits| bits != 0).map(move |bits| 64 * block + bits.trailing_zeros() as Id)
        })
    }

    #[inline(always)]
    fn change(&mut self, id: Id) -> &mut ThingState {
        if usize::from(id) < self.starters {
            self.touched[usize::from(id) / 64] |= 1 << (id % 64);
        }
        &mut self.things[usize::from(id)]
    }

    pub fn add(&mut self, catalog: &KindCatalog, kind: Kind, spot: Spot, facing: Direction) -> Id {
        let (id, facts) = (self.next_id(), catalog.facts(kind));
        let (next_here, next_named, followed) = (NOBODY, NOBODY, NOBODY);
        self.things.push(ThingState {
            kind,
            noun: facts.noun,
            origin: kind,
            spot,
            facing,
            flags: 0,
            followed,
            next_here,
            next_named,
        });
        self.enlist(id);
        self.link(id);
        self.alive += 1;
        if let Some(noun) = facts.brings.filter(|&noun| noun >= catalog.first_late_noun)
            && let Err(place) = self.late_nouns.binary_search(&noun)
        {
            self.late_nouns.insert(place, noun);
            // ALL has grown, so the rules must be read again.
            self.respelled.push(spot);
        }
        id
    }

    pub fn remove(&mut self, id: Id) {
        if !self[id].has(ThingState::GONE) {
            self.unlink(id);
            self.change(id).flags |= ThingState::GONE;
            self.flags_in_use |= if usize::from(id) < self.starters { 0 } else { ThingState::GONE };
            self.alive -= 1;
        }
    }

    #[inline]
    pub fn relocate(&mut self, id: Id, spot: Spot) {
        self.unlink(id);
        self.change(id).spot = spot;
        self.link(id);
    }

    #[inline]
    pub fn face(&mut self, id: Id, facing: Direction) {
        if self[id].facing != facing {
            self.change(id).facing = facing;
        }
    }

    pub fn set_flag(&mut self, id: Id, flag: u8, is_set: bool) {
        if self[id].has(flag) != is_set {
            // FLOATS is set afresh each turn, so it need not be saved as a change since the start.
            let thing =
                if flag == ThingState::FLOATS { &mut self.things[usize::from(id)] } else { self.change(id) };
            thing.flags ^= flag;
            self.flags_in_use |= flag;
            self.respelled.extend((flag == ThingState::READS).then_some(self[id].spot));
        }
    }

    pub fn set_memory(&mut self, id: Id, origin: Kind, followed: Id) {
        let thing = self.change(id);
        (thing.origin, thing.followed) = (origin, followed);
    }

    fn enlist(&mut self, id: Id) {
        let [first, last] = &mut self.named[self.things[usize::from(id)].noun.index()];
        match self.things.get_mut(usize::from(std::mem::replace(last, id))) {
            Some(before) => before.next_named = id,
            None => *first = id,
        }
    }

    #[inline]
    fn link(&mut self, id: Id) {
        let thing = &mut self.things[usize::from(id)];
        thing.next_here = NOBODY;
        let spot = thing.spot;
        let Some(tile) = self.size.index(spot) else { return };
        if thing.spells() {
            self.respelled.push(spot);
        }
        let (mut last, mut count) = (self.heads[tile], 1);
        if last == NOBODY {
            self.heads[tile] = id;
            return;
        }
        while self[last].next_here != NOBODY {
            (last, count) = (self[last].next_here, count + 1);
        }
        self.spend(count);
        self.things[usize::from(last)].next_here = id;
        if (last > id || count >= PILE) && self.untidy.last() != Some(&spot) {
            self.untidy.push(spot);
        }
    }

    #[inline]
    fn unlink(&mut self, id: Id) {
        let thing = self[id];
        let Some(tile) = self.size.index(thing.spot) else { return };
        if thing.spells() {
            self.respelled.push(thing.spot);
        }
        let mut before = self.heads[tile];
        if before == id {
            self.heads[tile] = thing.next_here;
            return;
        }
        while self[before].next_here != id {
            self.spend(1);
            before = self[before].next_here;
        }
        self.things[usize::from(before)].next_here = thing.next_here;
    }

    /// Puts a tile's things in order of age, and returns them.
    pub fn sort_tile(&mut self, spot: Spot) -> smallvec::SmallVec<[Id; 8]> {
        let mut ids: smallvec::SmallVec<[Id; 8]> = self.at(spot).collect();
        let Some(tile) = self.size.index(spot).filter(|_| self.spend(0)) else { return ids };
        ids.sort_unstable();
        let link = |next, &id: &Id| {
            self.things[usize::from(id)].next_here = next;
            id
        };
        self.heads[tile] = ids.iter().rev().fold(NOBODY, link);
        ids
    }

    /// Puts every tile in order of age. Those with too many things stay untidy.
    pub fn sort_tiles(&mut self) {
        for index in (0..self.untidy.len()).rev() {
            if self.sort_tile(self.untidy[index]).len() <= PILE {
                self.untidy.swap_remove(index);
            }
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.things) + size_of_val(&*self.heads)
    }

    /// All the things, those that are gone too, by id.
    pub fn things(&self) -> &[ThingState] {
        &self.things
    }

    /// All that the next turns could depend on, as numbers, whether or not any rule looks at it.
    pub fn description(&self) -> impl Iterator<Item = u64> {
        let things = self.things.iter().filter(|thing| !thing.has(ThingState::GONE)).flat_map(|thing| {
            let ThingState { kind, origin, spot, facing, flags, followed, .. } = *thing;
            [kind.0, origin.0, flags.into(), followed, spot.x as u16, spot.y as u16, facing as u16]
        });
        things
            .chain(self.late_nouns.iter().map(|noun| noun.0))
            .chain([self.level_facing as u16])
            .map(u64::from)
    }

    /// Drops the made things that are gone, so that ids do not run out. Returns whether any id changed.
    pub fn compact_ids(&mut self) -> bool {
        if self.flags_in_use & ThingState::GONE == 0 {
            return false;
        }
        self.flags_in_use &= !ThingState::GONE;
        self.spend(4 * self.things.len());
        let starters = self.starters();
        let kept: Vec<Id> =
            (starters..self.next_id()).filter(|&id| !self[id].has(ThingState::GONE)).collect();
        let renumbered = |id: Id| match id < starters {
            true => id,
            false => kept.binary_search(&id).map_or(NOBODY, |place| starters + place as Id),
        };
        for &id in &kept {
            if let Some(tile) = self.size.index(self[id].spot).filter(|&tile| self.heads[tile] == id) {
                self.heads[tile] = renumbered(id);
            }
            self.things[usize::from(renumbered(id))] = self[id];
        }
        self.things.truncate(self.starters + kept.len());
        self.named.fill([NOBODY; 2]);
        for id in 0..self.next_id() {
            let thing = &mut self.things[usize::from(id)];
            (thing.next_here, thing.followed) = (renumbered(thing.next_here), renumbered(thing.followed));
            thing.next_named = NOBODY;
            self.enlist(id);
        }
        true
    }
}
