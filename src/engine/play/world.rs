//! One turn of the game: its phases in order, with the rules read between them.

use std::sync::Arc;

use super::event::{Collapse, Outcome};
use super::limits::{self, Limit};
use super::lines::Unreadable;
use super::phases::movement::Movement;
use super::phases::{
    belts, changes, effects, empty, facing, falling, layers, level, teleports, tidying, words,
};
use super::position::{Position, ThingState};
use super::reader::{ParsedRules, RuleReader};
use super::start::StartState;
use super::turn::{Turn, TurnRecord, Who};
use crate::engine::meaning::RuleSet;
use crate::engine::model::{Board, Known, Lexicon, Move, WordId};

#[derive(Clone)]
pub struct World {
    pub start: Arc<StartState>,
    pub position: Position,
    pub parsed: ParsedRules,
    pub reader: RuleReader,
    pub record: TurnRecord,
    movement: Movement,
    limit: Option<Limit>,
    /// The first word met in this turn that play does not know.
    unplayed: Option<WordId>,
}

/// Borrows what a phase needs, and leaves the world's other fields free.
macro_rules! turn {
    ($world:ident) => {
        &mut Turn {
            catalog: &$world.start.catalog,
            objects: &$world.start.objects,
            rules: $world.reader.rules(&$world.parsed),
            position: &mut $world.position,
            record: &mut $world.record,
        }
    };
}

impl World {
    /// Things are numbered as the game does: by their place in a tile's stack, then by column, then by row.
    pub fn load(board: &Board, lexicon: &Arc<Lexicon>) -> Result<(Self, Outcome), Limit> {
        let start = StartState::new(board, lexicon, |spot, height| {
            height << 32 | (spot.x as u64) << 16 | spot.y as u64
        })?;
        let mut world = Self {
            position: Position::new(&start.catalog, start.things.iter().copied()),
            parsed: ParsedRules::default(),
            reader: RuleReader::new(&start.catalog),
            record: TurnRecord::default(),
            movement: Movement::default(),
            limit: None,
            unplayed: None,
            start: Arc::new(start),
        };
        world.begin(None);
        world.read();
        layers::set(turn!(world));
        facing::follow(turn!(world));
        // No level is destroyed before its first move.
        world.record.collapse = None;
        world.limit = world.limit.or((world.position.alive >= limits::THINGS).then_some(Limit::Things));
        let outcome = world.outcome();
        Ok((world, outcome))
    }

    pub fn play(&mut self, input: Move) -> Outcome {
        self.begin(Some(input));
        self.note_paradox();
        layers::set(turn!(self));
        self.movement.run(turn!(self));
        self.read();
        changes::run(turn!(self));
        self.read();
        facing::follow(turn!(self));
        teleports::run(turn!(self));
        belts::run(turn!(self));
        self.read();
        if falling::run(turn!(self), 2) {
            self.read();
        }
        facing::apply_rules(turn!(self));
        layers::set(turn!(self));
        falling::run(turn!(self), 1);
        self.read();
        empty::run(turn!(self));
        level::run(turn!(self));
        effects::run(turn!(self));
        tidying::run(turn!(self));
        if self.position.compact_ids() {
            self.parsed.forget();
        }
        self.read();
        self.outcome()
    }

    #[inline(always)]
    pub fn rules(&self) -> &RuleSet {
        self.reader.rules(&self.parsed)
    }

    /// Sets the layers as the next turn's first step will, so that several turns from here share that work.
    pub fn prepare_layers(&mut self) {
        if self.rules().floaters.is_some() && self.position.flags_in_use & ThingState::BROKEN == 0 {
            layers::set(turn!(self));
        }
    }

    /// Asks something of the position between two turns.
    pub fn ask<T>(&mut self, question: impl FnOnce(&Turn) -> T) -> T {
        question(turn!(self))
    }

    pub fn board(&self) -> Board {
        let things = (0..self.position.next_id())
            .map(|id| &self.position[id])
            .filter(|thing| !thing.has(ThingState::GONE));
        self.start.board(things.map(|thing| (thing.kind, thing.spot, thing.facing)))
    }

    #[inline]
    pub fn begin(&mut self, input: Option<Move>) {
        let mut events = self.record.events.take();
        events.iter_mut().for_each(Vec::clear);
        let script = self.record.script.take();
        self.record = TurnRecord {
            input,
            first_fresh: self.position.next_id(),
            events,
            script,
            ..TurnRecord::default()
        };
        self.position.work_left.set(limits::TURN_WORK - 32 - self.rules().clause_count() as i64);
        (self.limit, self.unplayed) = (None, None);
    }

    #[inline(always)]
    fn read(&mut self) {
        if self.parsed.is_stale(&self.position) || self.start.catalog.words.has(Known::Word) {
            self.read_until_settled();
        }
    }

    fn read_until_settled(&mut self) {
        if !self.start.catalog.words.has(Known::Word) {
            return self.read_once();
        }
        for _ in 0..words::MAX_READINGS {
            let before = self.ask(words::signature);
            words::mark(turn!(self));
            if self.parsed.is_stale(&self.position) {
                self.read_once();
            }
            if self.ask(words::signature) == before {
                return;
            }
        }
        self.record.collapse.get_or_insert(Collapse::Loop);
    }

    fn read_once(&mut self) {
        self.update_rules();
        self.unplayed = self.unplayed.or(self.rules().unplayed);
        self.note_paradox();
        layers::set_broken(turn!(self));
    }

    #[inline(always)]
    fn note_paradox(&mut self) {
        if self.rules().is_paradox {
            self.record.collapse.get_or_insert(Collapse::Paradox);
        }
    }

    /// Reads the words and the marked objects as they stand.
    pub fn update_rules(&mut self) {
        match self.reader.update(&self.start.catalog, &mut self.position, &mut self.parsed) {
            Ok(doubtful) => self.unplayed = self.unplayed.or(doubtful),
            Err(Unreadable::OutOfWork) => {}
            Err(Unreadable::TooComplex) => _ = self.record.collapse.get_or_insert(Collapse::TooComplex),
            Err(Unreadable::TooManyRules) => {
                self.limit = Some(Limit::Rules);
                self.position.give_up();
            }
        }
    }

    fn outcome(&mut self) -> Outcome {
        let turn = turn!(self);
        level::ask_conditions(turn);
        let you = Known::You;
        let has_you = turn.things(you).next().is_some()
            || turn.empties(you).next().is_some()
            || turn.is(Who::Level, you);
        let TurnRecord { is_won, is_transformed, collapse, ref needs_map, .. } = self.record;
        let of_map = || self.start.catalog.lexicon.word_for(Known::Level).filter(|_| needs_map.get());
        if let Some(limit) = self.limit.or((!self.position.spend(0)).then_some(Limit::TurnWork)) {
            Outcome::Limit(limit)
        } else if let Some(word) = self.unplayed.or_else(of_map) {
            Outcome::Unplayed(word)
        } else if is_won {
            Outcome::Won
        } else if let Some(collapse) =
            collapse.or((self.position.alive >= limits::THINGS).then_some(Collapse::TooComplex))
        {
            Outcome::Destroyed(collapse)
        } else if is_transformed {
            Outcome::Transformed
        } else if has_you {
            Outcome::Playing
        } else {
            Outcome::Stuck
        }
    }
}
