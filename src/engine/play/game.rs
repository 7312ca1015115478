//! A level in play, under either physics.

use std::sync::Arc;

use super::event::{Event, Outcome};
use super::keke::KekeWorld;
use super::limits::{self, Limit};
use super::position::ThingState;
use super::world::World;
use crate::engine::meaning::Noun;
use crate::engine::model::{Board, Known, Lexicon, Move, ObjectId, Physics};
use crate::text::cancel;

#[derive(Clone)]
enum AnyWorld {
    Game(Box<World>),
    Keke(Box<KekeWorld>),
    /// A board that is past a limit of play.
    Refused(Board),
}

/// A copy is a saved game: undo is a stack of them.
#[derive(Clone)]
pub struct Game {
    backend: AnyWorld,
    lexicon: Arc<Lexicon>,
    outcome: Outcome,
    moves: usize,
    used_chance: bool,
    work_left: i64,
}

impl Game {
    /// The work that all the turns of one game may take, unless it is given less.
    pub const WORK: i64 = limits::REPLAY_WORK;
    /// A level with this many things is not played.
    pub const THINGS: usize = limits::THINGS;

    /// Objects off the board take no part. A level whose physics is `None` is its caller's to skip.
    pub fn new(board: &Board, lexicon: &Arc<Lexicon>, physics: Physics) -> Self {
        let loaded = match physics {
            Physics::Keke => KekeWorld::load(board, lexicon).map(|(mut world, outcome)| {
                world.events = Some(Vec::new());
                (world.position.work_done() as i64, AnyWorld::Keke(Box::new(world)), outcome)
            }),
            Physics::Game | Physics::None => World::load(board, lexicon).map(|(mut world, outcome)| {
                world.record.events = Some(Vec::new());
                (world.position.work_done() as i64, AnyWorld::Game(Box::new(world)), outcome)
            }),
        };
        let (work, backend, outcome) = match loaded {
            Ok((work, backend, outcome)) => (work + board.width * board.height / 8, backend, outcome),
            Err(limit) => (0, AnyWorld::Refused(board.clone()), Outcome::Limit(limit)),
        };
        // The catalog's lexicon can also name the unknown words.
        let lexicon = match &backend {
            AnyWorld::Game(world) => world.start.catalog.lexicon.clone(),
            AnyWorld::Keke(world) => world.start.catalog.lexicon.clone(),
            AnyWorld::Refused(_) => lexicon.clone(),
        };
        Self { backend, lexicon, outcome, moves: 0, used_chance: false, work_left: Self::WORK - work }
    }

    /// Plays one turn, unless the level is over.
    pub fn play(&mut self, input: Move) -> Outcome {
        if self.outcome.is_over() {
            return self.outcome;
        }
        cancel::checkpoint();
        self.moves += 1;
        let (outcome, work) = match &mut self.backend {
            _ if self.work_left <= 0 => (Outcome::Limit(Limit::ReplayWork), 0),
            AnyWorld::Game(world) => {
                world.reader.make_room(&world.start.catalog, &mut world.parsed);
                let outcome = world.play(input);
                self.used_chance |= world.record.dice.get().is_some();
                (outcome, world.position.work_done() as i64)
            }
            AnyWorld::Keke(world) => (world.play(input), world.position.work_done() as i64),
            AnyWorld::Refused(_) => (self.outcome, 0),
        };
        self.work_left -= work;
        self.outcome = outcome;
        outcome
    }

    /// Plays moves until they run out or the level is over.
    pub fn play_all(&mut self, moves: &[Move]) -> Outcome {
        _ = moves.iter().any(|&input| self.play(input).is_over());
        self.outcome
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// How many moves have been played, which is also the move that ended the level, if one has.
    pub fn at(&self) -> usize {
        self.moves
    }

    /// Whether chance has had a say, so that the real game might go another way.
    pub fn used_chance(&self) -> bool {
        self.used_chance
    }

    /// The name of the word that ended play as unplayed.
    pub fn unplayed_word(&self) -> Option<&str> {
        match self.outcome {
            Outcome::Unplayed(word) => Some(self.lexicon.name(word)),
            _ => None,
        }
    }

    pub fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    /// Keeps a rule as it is now, spelled or not, wherever its words go. A win that survives this does not
    /// depend on that rule changing.
    pub fn pin(&mut self, rule: &str) {
        match &mut self.backend {
            AnyWorld::Game(world) => world.reader.pin(&world.parsed, rule),
            AnyWorld::Keke(world) => world.pin(rule),
            AnyWorld::Refused(_) => {}
        }
    }

    pub fn physics(&self) -> Physics {
        if matches!(self.backend, AnyWorld::Keke(_)) { Physics::Keke } else { Physics::Game }
    }

    /// Whether play goes on, and sees its things and rules just as a new game on `board()` would.
    pub fn is_told_by_board(&self) -> bool {
        let is_odd = |world: &KekeWorld| world.has_odd_rules || !world.odd_fronts.is_empty();
        !self.outcome.is_over() && !matches!(&self.backend, AnyWorld::Keke(world) if is_odd(world))
    }

    /// What is left of the game's work. Loading has taken some.
    pub fn work_left(&self) -> i64 {
        self.work_left
    }

    /// Sets the work that the turns from here on may take, so that several games can share one budget.
    pub fn set_work_left(&mut self, work: i64) {
        self.work_left = work;
    }

    /// What happened in the last turn, in order.
    pub fn events(&self) -> &[Event] {
        match &self.backend {
            AnyWorld::Game(world) => world.record.events.as_deref(),
            AnyWorld::Keke(world) => world.events.as_deref(),
            AnyWorld::Refused(_) => None,
        }
        .unwrap_or_default()
    }

    /// The things as they stand, oldest first. A destroyed level is empty.
    pub fn board(&self) -> Board {
        match &self.backend {
            AnyWorld::Game(world) if matches!(self.outcome, Outcome::Destroyed(_)) => {
                world.start.board(std::iter::empty())
            }
            AnyWorld::Game(world) => world.board(),
            AnyWorld::Keke(world) => world.board(),
            AnyWorld::Refused(board) => board.clone(),
        }
    }

    /// The things that have a property now, by their ids on `board()`.
    pub fn things_that_are(&mut self, property: Known) -> Vec<ObjectId> {
        let numbered = |all: Vec<bool>| {
            all.into_iter().zip(0..).filter(|&(is, _)| is).map(|(_, id)| ObjectId(id)).collect()
        };
        numbered(match &mut self.backend {
            _ if matches!(self.outcome, Outcome::Destroyed(_) | Outcome::Limit(_)) => Vec::new(),
            AnyWorld::Game(world) => {
                world.ask(|turn| turn.position.all().map(|id| turn.is(id, property)).collect())
            }
            AnyWorld::Keke(world) => world.position.all().map(|id| world.is(id, property)).collect(),
            AnyWorld::Refused(_) => Vec::new(),
        })
    }

    /// The objects that are WORD now, by their ids on `board()`.
    pub fn word_objects(&self) -> Vec<ObjectId> {
        let AnyWorld::Game(world) = &self.backend else { return Vec::new() };
        let things = (0..world.position.next_id())
            .map(|id| &world.position[id])
            .filter(|thing| !thing.has(ThingState::GONE));
        let reading =
            things.zip(0..).filter(|(thing, _)| thing.has(ThingState::READS) && thing.noun != Noun::TEXT);
        reading
            .map(|(_, id)| ObjectId(id))
            .take_while(|_| !matches!(self.outcome, Outcome::Destroyed(_)))
            .collect()
    }

    /// The distinct spelled rules and the dialect's base rule, sorted, as `babalint rules` lists them.
    pub fn rules(&self) -> Vec<String> {
        self.listed(|_| true, self.lexicon.dialect().base_rule())
    }

    /// The spelled rules that are not cancelled.
    pub fn rules_in_force(&self) -> Vec<String> {
        self.listed(|is_in_force| is_in_force, None)
    }

    /// A number that changes when the spelled rules do. It is far cheaper than `rules`.
    pub fn rules_stamp(&self) -> u64 {
        match &self.backend {
            _ if matches!(self.outcome, Outcome::Destroyed(_)) => 0,
            AnyWorld::Game(world) => world.rules().fingerprint,
            AnyWorld::Keke(world) => world.fingerprint(),
            AnyWorld::Refused(_) => 0,
        }
    }

    /// All that the next turns depend on, whether or not any rule could look at it.
    #[cfg(test)]
    pub fn whole_state(&self) -> Vec<u64> {
        let (position, rest) = match &self.backend {
            AnyWorld::Game(world) => (&world.position, format!("{:?}", self.rules())),
            AnyWorld::Keke(world) => {
                (&world.position, format!("{:?}", (&world.changed, &world.odd_fronts, &world.rules)))
            }
            AnyWorld::Refused(_) => return Vec::new(),
        };
        position.description().chain(rest.bytes().map(u64::from)).collect()
    }

    fn listed(&self, is_wanted: impl Fn(bool) -> bool, base: Option<&str>) -> Vec<String> {
        let mut texts: Vec<String> = match &self.backend {
            _ if matches!(self.outcome, Outcome::Destroyed(_)) => Vec::new(),
            AnyWorld::Game(world) => {
                let wanted = world.rules().spelled.iter().filter(|&&(_, is_in_force)| is_wanted(is_in_force));
                wanted.map(|(rule, _)| rule.text.clone()).collect()
            }
            AnyWorld::Keke(world) => world.rules.iter().map(|&rule| world.text(rule)).collect(),
            AnyWorld::Refused(_) => Vec::new(),
        };
        texts.extend(base.map(str::to_owned));
        texts.sort_unstable();
        texts.dedup();
        texts
    }
}

/// The objects of a board that are WORD at the start.
pub fn word_objects_at_start(board: &Board, lexicon: &Arc<Lexicon>) -> Vec<ObjectId> {
    let Ok((world, _)) = World::load(board, lexicon) else { return Vec::new() };
    let things = (0..world.position.starters()).map(|id| &world.position[id]).zip(&world.start.objects);
    let mut objects: Vec<ObjectId> = things
        .filter(|(thing, _)| thing.has(ThingState::READS) && thing.noun != Noun::TEXT)
        .map(|(_, &object)| object)
        .collect();
    objects.sort_unstable();
    objects
}
