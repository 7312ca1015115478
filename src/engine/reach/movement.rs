//! Where things may go: by their own steps, or pushed, pulled, swapped, carried and teleported.

use super::bodies::{ALL_WAYS, Bodies, Ways, way_bit};
use crate::engine::grammar::Exhausted;
use crate::engine::model::{Direction, Known, Physics, TileSet, WordSet};

const SOLID: WordSet = WordSet::of(&[Known::Stop, Known::Push, Known::Pull]);
const SELF_MOVING: WordSet = WordSet::of(&[Known::Move, Known::Auto]);
const TURNS_ANY_WAY: WordSet =
    WordSet::of(&[Known::You, Known::Turn, Known::Deturn, Known::Follow, Known::Fear]);

impl Bodies {
    /// Floods the tiles that each player can walk to.
    pub fn walk(&mut self) -> Result<(), Exhausted> {
        let open = self.open_tiles();
        for player in self.that_may_be(Known::You).collect::<Vec<_>>() {
            self.spend(4 * self.list.len())?;
            let open = self.passable(player, &open);
            let safe = &open - &self.fatal_tiles(player);
            let mut region = self.list[player].alive.clone();
            while Direction::ALL.into_iter().fold(false, |grew, way| region.spread(way, &safe) | grew) {
                self.spend(16)?;
            }
            for way in Direction::ALL {
                let entered = &region.shifted(way) & &open;
                self.touch(player, &entered);
                self.arrive(player, &(&entered & &safe));
                self.vacate(player, way, &entered);
            }
        }
        Ok(())
    }

    /// Follows every other way of moving a little further.
    pub fn move_things(&mut self) -> Result<(), Exhausted> {
        (0..self.list.len()).for_each(|body| self.apply_facing_rules(body));
        let open = self.open_tiles();
        for way in Direction::ALL {
            self.spend(12 * self.list.len())?;
            let mut steps: Vec<_> = Vec::new();
            for body in 0..self.list.len() {
                steps.extend(self.own_steps(body, way, &open)?.map(|from| (body, from)));
            }
            let force = self.push(way, &open, &mut steps);
            self.swap(way, &force, &steps);
            steps.iter().try_for_each(|(body, from)| self.meet_ahead(*body, way, from))?;
            self.fall(way, &open)?;
        }
        self.teleport()
    }

    /// The tiles that hold nothing which blocks for good.
    pub fn open_tiles(&self) -> TileSet {
        // A failed push can go unnoticed beside one that succeeds, if something is pulled or breaks.
        let mut unsure = self.none();
        if self.rules.any.meets(WordSet::of(&[Known::Pull, Known::Weak])) {
            self.that_may_be(Known::Push).for_each(|body| _ = unsure.add(&self.list[body].unsettled()));
        }
        let mut open = self.board.clone();
        for (index, body) in self.list.iter().enumerate() {
            let gives_way = self.topics(index).meets(WordSet::of(&[Known::Swap, Known::Weak]));
            if self.rules.always[body.noun.index()].meets(SOLID) && !gives_way {
                match self.may_be(index, Known::Push) && body.anchored.meets(&unsure) {
                    true => open.remove(&(&body.anchored - &unsure)),
                    false => open.remove(&body.anchored),
                };
            }
        }
        open
    }

    /// Nothing but the edge stops a thing that is SWAP.
    fn passable(&self, body: usize, open: &TileSet) -> TileSet {
        if self.may_be(body, Known::Swap) { &self.board } else { open }.clone()
    }

    fn apply_facing_rules(&mut self, body: usize) {
        let (topics, facings) = (self.topics(body), self.list[body].facings);
        let ruled = Direction::ALL.into_iter().filter(|&way| topics.has(Known::FACINGS[way as usize]));
        self.turn(body, ruled.map(way_bit).sum());
        if topics.meets(TURNS_ANY_WAY) {
            self.turn(body, ALL_WAYS);
        }
        if topics.meets(SELF_MOVING) {
            self.turn(body, opposites(facings));
            // Even a mover that is hemmed in can be lost to the limit on piles.
            self.release(body, &self.board.clone());
        }
    }

    /// Moves a body by all that needs no push. Returns the tiles from which it tries such a step.
    fn own_steps(
        &mut self,
        body: usize,
        way: Direction,
        open: &TileSet,
    ) -> Result<Option<TileSet>, Exhausted> {
        let topics = self.topics(body);
        let may_move = WordSet::MOVES_THINGS.and(&[Known::You, Known::Pull]);
        if !topics.meets(may_move) && !self.rules.any.has(Known::Shift) {
            return Ok(None);
        }
        let (open, mut from) = (self.passable(body, open), self.none());
        let mut is_carried = false;
        for belt in self.that_may_be(Known::Shift).collect::<Vec<_>>() {
            self.spend(2)?;
            let Some(on_belt) = self.contact(body, belt) else { continue };
            is_carried = true;
            self.turn(body, self.list[belt].facings);
            if self.list[belt].facings & way_bit(way) != 0 {
                self.slide(body, way, &(&on_belt.shifted(way) & &open));
                from.add(&on_belt);
            }
        }
        let goes_ahead = topics.meets(SELF_MOVING) || is_carried && self.may_shift_far;
        if goes_ahead && self.list[body].facings & way_bit(way) != 0
            || topics.meets(WordSet::of(&[Known::Fear, Known::NUDGES[way as usize]]))
        {
            self.slide(body, way, &open);
            from.add(&self.list[body].tiles);
        }
        // What is dragged goes wherever its puller was, whatever stands there.
        if topics.has(Known::Pull) {
            let vacated = self.vacated[way as usize].clone();
            if self.slide(body, way, &vacated) {
                self.turn(body, way_bit(way));
                from.add(&(&vacated.shifted(way.opposite()) & &self.list[body].tiles));
            }
        }
        if topics.has(Known::You) {
            from.add(&self.list[body].alive);
        }
        Ok(Some(from).filter(|from| !from.is_empty()))
    }

    /// Pushes what `steps` run into, and adds those steps. Returns the tiles that any step may try to enter.
    fn push(&mut self, way: Direction, open: &TileSet, steps: &mut Vec<(usize, TileSet)>) -> TileSet {
        let mut force = self.none();
        steps.iter().for_each(|(_, from)| _ = force.add(&from.shifted(way)));
        let is_pushable = |&body: &usize| self.physics != Physics::Keke || !self.always_is(body, Known::Stop);
        let pushables: Vec<_> = self.that_may_be(Known::Push).filter(is_pushable).collect();
        let pushable_tiles = self.union(pushables.iter().copied());
        let mut chains = &force & &pushable_tiles;
        chains.spread(way, &pushable_tiles);
        force.add(&chains.shifted(way));
        let targets = &force.shifted(way) & open;
        for body in pushables {
            if self.list[body].tiles.meets(&force) {
                if self.slide(body, way, &targets) {
                    self.turn(body, way_bit(way));
                }
                steps.push((body, &self.list[body].tiles & &force));
            }
        }
        force
    }

    /// A thing trades places with what steps onto its tile, if either of the two is SWAP.
    fn swap(&mut self, way: Direction, force: &TileSet, steps: &[(usize, TileSet)]) {
        if !self.rules.any.has(Known::Swap) {
            return;
        }
        let mut swappers = self.none();
        let swapping = steps.iter().filter(|(body, _)| self.may_be(*body, Known::Swap));
        swapping.for_each(|(_, from)| _ = swappers.add(from));
        let steppers = &force.shifted(way.opposite()) & &self.board;
        for body in 0..self.list.len() {
            self.slide(
                body,
                way.opposite(),
                if self.may_be(body, Known::Swap) { &steppers } else { &swappers },
            );
        }
    }

    fn fall(&mut self, way: Direction, open: &TileSet) -> Result<(), Exhausted> {
        for body in self.that_may_be(Known::FALLS[way as usize]).collect::<Vec<_>>() {
            self.slide(body, way, open);
            self.meet_ahead(body, way, &self.list[body].tiles.clone())?;
        }
        Ok(())
    }

    fn teleport(&mut self) -> Result<(), Exhausted> {
        for pad in self.that_may_be(Known::Tele).collect::<Vec<_>>() {
            self.spend(4 * self.list.len())?;
            let noun = self.list[pad].noun;
            let pads = self.union((0..self.list.len()).filter(|&other| self.list[other].noun == noun));
            for body in 0..self.list.len() {
                if let Some(on_pad) = self.contact(body, pad).filter(|_| self.list[body].noun != noun) {
                    self.release(body, &on_pad);
                    self.arrive(body, &pads);
                }
            }
        }
        Ok(())
    }

    /// Moves a body one way for as long as the next tile is among `targets`. Returns whether it may move.
    fn slide(&mut self, body: usize, way: Direction, targets: &TileSet) -> bool {
        let mut entered = &self.list[body].tiles.shifted(way) & targets;
        let may_move = !entered.is_empty();
        if may_move {
            entered.spread(way, targets);
            self.arrive(body, &entered);
            self.vacate(body, way, &entered);
        }
        may_move
    }

    fn vacate(&mut self, body: usize, way: Direction, entered: &TileSet) {
        let left = entered.shifted(way.opposite());
        self.release(body, &left);
        self.has_changed |= self.vacated[way as usize].add(&left);
    }
}

fn opposites(ways: Ways) -> Ways {
    (ways << 2 | ways >> 2) & ALL_WAYS
}
