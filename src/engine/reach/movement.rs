//! Where things may go: by their own steps, or pushed, pulled, swapped, carried and teleported.

use super::bodies::Bodies;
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
            self.spend(16 * self.list.len())?;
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
        let topics = self.topics(body);
        for way in Direction::ALL {
            if topics.meets(TURNS_ANY_WAY.and(&[Known::FACINGS[way as usize]])) {
                self.turn(body, way, &self.list[body].tiles.clone());
            } else if topics.meets(SELF_MOVING) {
                self.turn(body, way, &self.facing(body, way.opposite()));
            }
        }
        if topics.meets(SELF_MOVING) {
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
            let carried = &on_belt & &self.facing(belt, way);
            self.turn(body, way, &carried);
            self.advance(body, way, &(&carried.shifted(way) & &open));
            from.add(&carried);
        }
        if topics.meets(SELF_MOVING) || is_carried && self.may_shift_far {
            self.slide_facing(body, way, way, &open);
            from.add(&self.facing(body, way));
        }
        if topics.meets(WordSet::of(&[Known::Fear, Known::NUDGES[way as usize]])) {
            self.displace(body, way, &open);
            from.add(&self.list[body].tiles);
        }
        // What is dragged goes wherever its puller was, whatever stands there.
        if topics.has(Known::Pull) {
            let vacated = self.vacated[way as usize].clone();
            if self.advance(body, way, &vacated) {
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
                match self.physics {
                    Physics::Keke => self.displace(body, way, &targets),
                    _ => _ = self.advance(body, way, &targets),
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
            self.displace(
                body,
                way.opposite(),
                if self.may_be(body, Known::Swap) { &steppers } else { &swappers },
            );
        }
    }

    fn fall(&mut self, way: Direction, open: &TileSet) -> Result<(), Exhausted> {
        for body in self.that_may_be(Known::FALLS[way as usize]).collect::<Vec<_>>() {
            self.displace(body, way, open);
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
                    self.turn_like(body, &pads, body, &on_pad);
                }
            }
        }
        Ok(())
    }

    /// Moves a body's things, which then face the way that they go. Returns whether any may move.
    fn advance(&mut self, body: usize, way: Direction, targets: &TileSet) -> bool {
        let entered = self.slide(body, &self.list[body].tiles.clone(), way, targets);
        entered.inspect(|entered| self.turn(body, way, entered)).is_some()
    }

    /// Moves a body's things, which keep their facing.
    fn displace(&mut self, body: usize, way: Direction, targets: &TileSet) {
        if self.follows_facing(body) {
            Direction::ALL.into_iter().for_each(|facing| self.slide_facing(body, facing, way, targets));
        } else {
            self.slide(body, &self.list[body].tiles.clone(), way, targets);
        }
    }

    /// Moves those of a body's things that have this facing, which they keep.
    fn slide_facing(&mut self, body: usize, facing: Direction, way: Direction, targets: &TileSet) {
        if let Some(entered) = self.slide(body, &self.facing(body, facing), way, targets) {
            self.turn(body, facing, &entered);
        }
    }

    /// Moves things one way for as long as the next tile is among `targets`. Returns the tiles that they enter.
    fn slide(&mut self, body: usize, from: &TileSet, way: Direction, targets: &TileSet) -> Option<TileSet> {
        let mut entered = Some(&from.shifted(way) & targets).filter(|entered| !entered.is_empty())?;
        entered.spread(way, targets);
        self.arrive(body, &entered);
        self.vacate(body, way, &entered);
        Some(entered)
    }

    fn vacate(&mut self, body: usize, way: Direction, entered: &TileSet) {
        let left = entered.shifted(way.opposite());
        self.release(body, &left);
        self.has_changed |= self.vacated[way as usize].add(&left);
    }
}
