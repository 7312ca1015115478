//! Carries out orders, such as "push this word to that tile", by playing real turns.
//!
//! An order is planned on the terrain, which is a guess, and is given up as soon as a move does something
//! else than was planned. So whatever the pilot reaches is a true position, with the moves that lead to it.

use super::routes::Router;
use super::terrain::{Terrain, TerrainLayer};
use crate::engine::model::{Direction, Move};
use crate::engine::play::{Id, Outcome, Simulation, Spot, ThingState};
use crate::engine::search::constraints::{Monitor, Pending};
use crate::engine::search::meter::Watchdog;
use crate::engine::search::task::SearchTask;
use crate::engine::search::tiles::Tiles;

/// How long to wait for a player to come back, once nothing is YOU.
const PATIENCE: usize = 24;

#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// Takes a thing to a tile. The last step goes one of `ways`, a bit for each direction.
    Carry { id: Id, to: Spot, ways: u8 },
    /// Walks to a tile and then goes straight on, until that is blocked or would be fatal.
    Shove { from: Spot, way: Direction, steps: usize },
    /// Walks onto a tile, whatever is there.
    Visit(Spot),
    /// Makes one move again and again, until the rules change.
    Repeat { input: Move, times: usize },
}

impl Order {
    pub const ANY_WAY: u8 = 0b1111;

    pub fn only(way: Direction) -> u8 {
        1 << way as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PilotStatus {
    Playing,
    /// Nothing is YOU.
    Stuck,
    Won,
    /// The level is over, a constraint is broken, or the moves or the time have run out.
    Lost,
}

pub struct Pilot<'a> {
    pub simulation: Box<dyn Simulation>,
    monitor: &'a Monitor,
    /// The start, as `save` writes it.
    start: Vec<u8>,
    watchdog: Watchdog<'a>,
    pub pending: Pending,
    /// The moves that may be played before the next `load`.
    most_moves: usize,
    pub standing: PilotStatus,
    /// Since the last `load`.
    pub moves: Vec<Move>,
    /// About what all its turns and plans have cost, in plain steps. It is the same on every machine and thread.
    pub work: usize,
    /// As of the last `survey`.
    pub terrain: Terrain,
    router: Router,
    steps: Vec<Direction>,
}

impl<'a> Pilot<'a> {
    pub fn new(task: &'a SearchTask<'a>) -> Self {
        let mut start = vec![task.monitor.pending_at_start(task.start)];
        task.start.save(&mut start);
        Self {
            simulation: task.start.fork(),
            monitor: task.monitor,
            start,
            watchdog: Watchdog::new(task.meter),
            pending: 0,
            most_moves: 0,
            standing: PilotStatus::Playing,
            moves: Vec::new(),
            work: 0,
            terrain: Terrain::default(),
            router: Router::default(),
            steps: Vec::new(),
        }
    }

    /// Goes back to the start.
    pub fn restart(&mut self, most_moves: usize) {
        self.load(&self.start.clone(), most_moves);
    }

    pub fn save(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.pending);
        self.simulation.save(bytes);
    }

    pub fn load(&mut self, state: &[u8], most_moves: usize) {
        self.most_moves = most_moves;
        self.simulation.load(&state[1..]);
        (self.pending, self.standing) = (state[0], PilotStatus::Playing);
        self.moves.clear();
        // What a turn costs must not depend on what this thread has played before.
        self.terrain.active_things = 0;
        self.work += 4;
    }

    pub fn survey(&mut self) {
        self.terrain.survey(&mut *self.simulation);
        self.work += 8 + self.simulation.position().things().len() / 32;
    }

    /// Returns whether play goes on, with a player. Once it is won or lost, this does nothing.
    pub fn play(&mut self, input: Move) -> bool {
        if matches!(self.standing, PilotStatus::Won | PilotStatus::Lost) {
            return false;
        }
        let anchors = self.monitor.anchors(&*self.simulation);
        let outcome = self.simulation.play(input);
        self.moves.push(input);
        self.work += 1 + self.terrain.active_things / 4 + self.simulation.position().things().len() / 512;
        let pending = self.monitor.after_turn(&*self.simulation, &anchors, self.pending);
        self.pending = pending.unwrap_or_default();
        self.standing = match (outcome, pending) {
            _ if self.moves.len() > self.most_moves
                || !self.watchdog.allows(self.simulation.position().work_done()) =>
            {
                PilotStatus::Lost
            }
            (Outcome::Won, Some(0)) => PilotStatus::Won,
            (Outcome::Playing, Some(_)) => PilotStatus::Playing,
            (Outcome::Stuck, Some(_)) => PilotStatus::Stuck,
            _ => PilotStatus::Lost,
        };
        self.standing == PilotStatus::Playing
    }

    /// Returns whether the order was carried out in full. `player` takes the lead, if there are several.
    pub fn obey(&mut self, player: Id, order: Order) -> bool {
        let is_done = match order {
            Order::Carry { id, to, ways } => self.carry(player, id, to, ways).is_some(),
            Order::Shove { from, way, steps } => self.shove(player, from, way, steps).is_some(),
            Order::Visit(spot) => {
                let (floor, zone) = (self.terrain.floor, self.terrain.zone);
                let is_near = self.terrain.region.grown().has(spot);
                self.walk(player, if is_near { &floor } else { &zone }, spot).is_some()
            }
            Order::Repeat { input, times } => {
                let rules = self.simulation.fingerprint();
                (0..times).all(|_| self.play(input) && self.simulation.fingerprint() == rules)
            }
        };
        if self.standing == PilotStatus::Stuck {
            self.wait_for_player();
        }
        is_done
    }

    fn wait_for_player(&mut self) {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for _ in 0..PATIENCE {
            if !self.simulation.may_settle_late()
                || self.play(Move::Wait)
                || self.standing != PilotStatus::Stuck
            {
                return;
            }
            after.clear();
            self.simulation.save(&mut after);
            if std::mem::replace(&mut before, after.clone()) == after {
                return;
            }
        }
    }

    /// None for a thing that is gone.
    pub fn spot_of(&self, id: Id) -> Option<Spot> {
        let thing = self.simulation.position().things().get(usize::from(id))?;
        (!thing.has(ThingState::GONE)).then_some(thing.spot)
    }

    /// None unless the player goes one tile that way.
    fn step(&mut self, player: Id, way: Direction) -> Option<()> {
        let to = self.spot_of(player)?.next(way);
        (self.play(Move::Go(way)) && self.spot_of(player)? == to).then_some(())
    }

    pub fn walk(&mut self, player: Id, floor: &Tiles, to: Spot) -> Option<()> {
        let from = self.spot_of(player)?;
        self.work += 1;
        self.router.walk(&self.terrain, floor, from, to, &mut self.steps).then_some(())?;
        (0..self.steps.len()).try_for_each(|index| self.step(player, self.steps[index]))
    }

    fn shove(&mut self, player: Id, from: Spot, way: Direction, steps: usize) -> Option<()> {
        self.walk(player, &self.terrain.floor.clone(), from)?;
        self.step(player, way)?;
        let rules = self.simulation.fingerprint();
        for _ in 1..steps {
            let is_safe = !self.terrain[TerrainLayer::Hazard].has(self.spot_of(player)?.next(way));
            if !is_safe || self.step(player, way).is_none() || self.simulation.fingerprint() != rules {
                break;
            }
        }
        (self.standing == PilotStatus::Playing).then_some(())
    }

    fn carry(&mut self, player: Id, id: Id, to: Spot, ways: u8) -> Option<()> {
        let mut region = self.terrain.region;
        if self.terrain.players.len() > 1 {
            region.clear();
            region.add(self.spot_of(player)?);
            region.flood(&self.terrain.floor);
        }
        self.work += 8;
        let (cargo, legs) = self.terrain.cargo.iter().filter(|cargo| cargo.id == id).find_map(|&cargo| {
            Some((
                cargo,
                self.router.carry(&self.terrain, &region, cargo, to, |way| {
                    ways & Order::only(way) != 0 && self.terrain.gives_way(to, way)
                })?,
            ))
        })?;
        let (mut spot, mut floor) = (cargo.spot, self.terrain.floor);
        for (way, length) in legs {
            self.walk(player, &floor, cargo.handle(spot, way))?;
            (self.spot_of(id)? == spot).then_some(())?;
            floor.add(spot);
            (0..length).try_for_each(|_| self.step(player, way))?;
            let from = std::mem::replace(&mut spot, self.spot_of(id)?);
            floor.remove(spot);
            self.terrain.shift_pullable(from, spot);
        }
        (spot == to).then_some(())
    }
}
