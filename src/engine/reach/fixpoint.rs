//! Runs the analysis, and stops as soon as it can answer the question at hand.

use super::bodies::Bodies;
use super::rules::Rules;
use crate::engine::grammar::{Exhausted, ParseBudget};
use crate::engine::meaning::{Noun, Rulebook};
use crate::engine::model::{Board, Cell, Known, ObjectId, Physics, Role, WordSet};
use crate::engine::play::{Game, KekeRole, StartState, part_of};

pub(super) struct Fixpoint {
    pub bodies: Bodies,
    pub rules: Rules,
    has_walked: bool,
    is_reached: bool,
}

/// The analysis of one level. What may happen only grows as it runs, so a yes is final at once, and
/// only a no needs the whole fixpoint.
pub struct Reach {
    /// None where there is no bound: anything may happen.
    pub(super) fixpoint: Option<Fixpoint>,
    work: usize,
}

impl Reach {
    /// The most work on one level, in operations on 64 tiles. It takes about a tenth of a second.
    pub const WORK: usize = 40_000_000;

    /// `board` is the book's board, with any further objects that play knows of after its own.
    pub fn new(book: &Rulebook, board: &Board, physics: Physics, work: usize) -> Self {
        let is_playable = physics != Physics::None && board.object_count() < Game::THINGS;
        let start =
            (is_playable && work > 0).then(|| StartState::new(board, &book.lexicon, |_, _| 0).ok()).flatten();
        Self::from_start(book, start, physics, work)
    }

    pub(super) fn from_start(
        book: &Rulebook,
        start: Option<StartState>,
        physics: Physics,
        work: usize,
    ) -> Self {
        let fixpoint = start.and_then(|start| Fixpoint::new(book, start, physics, work.min(Self::WORK)).ok());
        Self { work: fixpoint.as_ref().map_or(0, |_| work.min(Self::WORK)), fixpoint }
    }

    pub fn work_done(&self) -> usize {
        self.work - self.fixpoint.as_ref().map_or(0, |fixpoint| fixpoint.bodies.budget.left())
    }

    /// Whether the object may get to a tile. None where there is no bound.
    pub fn may_get_to(&mut self, object: ObjectId, cell: Cell) -> Option<bool> {
        let body = self.fixpoint.as_ref()?.bodies.body_of(object)?;
        Some(self.may(|bodies| bodies.list[body].tiles.contains(cell))).filter(|_| self.fixpoint.is_some())
    }

    /// Runs until `question` holds or nothing changes any more. With no bound, the answer is yes.
    pub(super) fn may(&mut self, question: impl Fn(&Bodies) -> bool) -> bool {
        while let Some(fixpoint) = self.fixpoint.as_mut().filter(|fixpoint| !question(&fixpoint.bodies)) {
            if fixpoint.is_reached {
                return false;
            }
            if fixpoint.advance().is_err() {
                self.work = self.work_done();
                self.fixpoint = None;
            }
        }
        true
    }
}

impl Fixpoint {
    fn new(book: &Rulebook, start: StartState, physics: Physics, work: usize) -> Result<Self, Exhausted> {
        if book.overflowed || !is_understood(&start, physics) {
            return Err(Exhausted);
        }
        let mut bodies = Bodies::new(start, physics, ParseBudget::of_steps(work))?;
        let mut rules = Rules::new(book, &bodies);
        rules.interpret(&mut bodies)?;
        Ok(Self { bodies, rules, has_walked: false, is_reached: false })
    }

    /// The cheap steps come first: most questions are answered by a walk, or by a few pushes.
    fn advance(&mut self) -> Result<(), Exhausted> {
        let bodies = &mut self.bodies;
        self.has_walked = !self.has_walked;
        if self.has_walked {
            bodies.has_changed = false;
            return bodies.walk();
        }
        bodies.move_things()?;
        if !bodies.has_changed {
            bodies.apply_effects()?;
        }
        self.is_reached = !bodies.has_changed && !self.rules.read(bodies)?;
        Ok(())
    }
}

/// Whether every word is known. In Keke's physics, its few words must be all, so that both grammars agree.
fn is_understood(start: &StartState, physics: Physics) -> bool {
    let catalog = &start.catalog;
    let mut words = catalog.kinds().iter().filter_map(|kind| kind.word);
    !words.any(|word| catalog.lexicon.has_open_grammar(word))
        && start.things.iter().filter(|&&(kind, ..)| catalog.facts(kind).noun == Noun::TEXT).all(
            |&(kind, ..)| {
                catalog.facts(kind).word.is_some_and(|word| match (physics, part_of(catalog, kind)) {
                    (Physics::Keke, KekeRole::Foreign { .. }) => false,
                    (Physics::Keke, KekeRole::Other) => {
                        catalog.lexicon.means(word, Known::Is)
                            || catalog.lexicon.role(word) == Role::Decoration
                    }
                    _ => true,
                })
            },
        )
}

impl Game {
    /// What a player can still do from here.
    pub fn reach(&self) -> Reach {
        // ALL and WORD depend on what the board has been, and not only on what it is.
        let (book, physics) = (self.rulebook(), self.physics());
        let start = StartState::new(&book.board, &book.lexicon, |_, _| 0).ok().filter(|start| {
            self.is_told_by_board() && !start.catalog.words.meets(WordSet::of(&[Known::All, Known::Word]))
        });
        Reach::from_start(&book, start, physics, Reach::WORK)
    }
}
