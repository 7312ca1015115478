//! What the lints of one level share. It is worked out once, so that one mistake gets one finding.
//!
//! Start at `Facts::new`, which lists the stages in order; each is built from the ones before it. `Facts`
//! derefs to a `LevelView`, so `facts.book`, `facts.board` and `facts.name(…)` are in `level.rs`.

mod finishers;
mod fragments;
mod kinds;
mod level;
mod near_misses;
mod play;
mod reach;
mod repairs;
mod stillness;
mod swaps;

use std::cell::OnceCell;
use std::ops::Deref;

use foldhash::HashSet;

pub use finishers::Finishers;
pub use fragments::FragmentClass;
pub use kinds::Misspelling;
pub use level::LevelView;
pub use near_misses::NearMiss;
pub use play::{Opening, PlayBudget, SolutionResult, UncheckedCause};
pub use reach::ReachBudget;
pub use repairs::{Mistake, ReportedAs};
pub use swaps::Swap;

use crate::engine::{Flaw, Fragment, Game, Implications, Known};
use crate::lint::finding::{Finding, Place};
use kinds::Kinds;
use play::PlayFacts;
use reach::LazyReach;
use repairs::PendingRepairs;

pub struct Facts<'a> {
    pub level: LevelView<'a>,
    /// The config's `extend-objects`.
    pub scenery: &'a HashSet<String>,
    pub kinds: Kinds,
    pub repairs: PendingRepairs,
    pub swaps: Vec<Swap>,
    /// The fragments worth a finding, each with the one lint that it goes to.
    pub fragments: Vec<(&'a Fragment, FragmentClass)>,
    pub near_misses: Vec<NearMiss>,
    pub reach: LazyReach<'a>,
    /// The level or its file has an error.
    pub has_error: bool,
    pub play: PlayFacts,
    budget: &'a PlayBudget,
    implications: OnceCell<Implications<'a>>,
}

impl<'a> Deref for Facts<'a> {
    type Target = LevelView<'a>;

    fn deref(&self) -> &LevelView<'a> {
        &self.level
    }
}

impl<'a> Facts<'a> {
    pub fn new(
        level: LevelView<'a>,
        scenery: &'a HashSet<String>,
        weigh: &dyn Fn(Mistake) -> ReportedAs,
        has_faults: bool,
        budgets: &'a (PlayBudget, ReachBudget),
    ) -> Self {
        let mut facts = Self::quick(level, scenery, weigh, has_faults, budgets);
        let Self { kinds, repairs, swaps, reach, fragments, near_misses, play, has_error, .. } = &mut facts;
        *reach = LazyReach::new(level, !has_faults && !repairs.exist, &budgets.1);
        *fragments = fragments::classify(level, repairs, swaps, reach);
        if !repairs.exist {
            *near_misses = near_misses::find(level, fragments, swaps, reach);
        }
        *play = PlayFacts::new(level, kinds, *has_error, &budgets.0);
        let is_damage_silenced = has_faults && weigh(Mistake::Damaged) == ReportedAs::Silenced;
        if is_damage_silenced && !level.puzzle.solutions.is_empty() && !play.is_won() {
            play.doubt = Some(UncheckedCause::Damage);
        }
        facts
    }

    /// Only the stages that need neither play nor reach. The others are left empty or undecided.
    pub fn quick(
        level: LevelView<'a>,
        scenery: &'a HashSet<String>,
        weigh: &dyn Fn(Mistake) -> ReportedAs,
        has_faults: bool,
        (budget, reach_budget): &'a (PlayBudget, ReachBudget),
    ) -> Self {
        let kinds = Kinds::new(level, scenery);
        let repairs = PendingRepairs::new(level, &kinds, weigh);
        let swaps = swaps::find(level, &repairs);
        Self {
            level,
            scenery,
            kinds,
            has_error: has_faults || repairs.has_error,
            repairs,
            swaps,
            fragments: Vec::new(),
            near_misses: Vec::new(),
            reach: LazyReach::new(level, false, reach_budget),
            play: PlayFacts {
                solution: SolutionResult::Undecided,
                doubt: None,
                index: 0,
                opening: Opening::Undecided,
            },
            budget,
            implications: OnceCell::new(),
        }
    }

    /// The level at its start, for a lint that must not contradict play.
    pub fn start(&self) -> Option<Game> {
        self.budget.start(self.level)
    }

    /// How a message names the stored solution, and what it underlines.
    pub fn solution_place(&self) -> (String, Place) {
        let (index, is_in_config) = (self.play.index, self.puzzle.is_in_config);
        match (self.puzzle.numbered(index), is_in_config) {
            (None, true) => ("the config's solution".into(), Place::Level),
            (None, false) => ("the solution".into(), Place::Solution),
            (Some(name), true) => (format!("the config's {name}"), Place::Level),
            (Some(name), false) => (name, Place::File(self.map.listed_solutions.get(index).copied())),
        }
    }

    /// Nothing on the board is unknown, damaged or missing.
    pub fn is_certain(&self) -> bool {
        !self.repairs.exist
    }

    /// Whether it is fair to ask that the level can be played, by a lexicon that has `word`.
    pub fn is_puzzle_with(&self, word: Known) -> bool {
        self.is_certain()
            && !self.notes.is_world_map
            && !self.book.tiles.pieces().is_empty()
            && self.lexicon.word_for(word).is_some()
    }

    /// A finding on a broken sentence. It is not reported if the stored solution uses that sentence.
    pub fn finding_on(&self, fragment: &Fragment, message: String) -> Finding {
        Finding::on(fragment.pivot, message).among(&fragment.objects).explained_if(self.is_meant(fragment))
    }

    /// Whether a winning solution shows that a broken sentence is part of the puzzle.
    fn is_meant(&self, fragment: &Fragment) -> bool {
        let uses = |gap| self.play.makes_use_of(&fragment.objects, gap);
        match fragment.flaw {
            Flaw::Half(gap) => uses(Some(gap.cell)),
            // A loose AND or NOT waits for a word beside it.
            Flaw::Dangling => [-1, 1]
                .into_iter()
                .any(|side| uses(Some(self.board.cell(fragment.pivot).step(fragment.axis, side)))),
            Flaw::Backwards | Flaw::Malformed => uses(None),
        }
    }

    pub fn implications(&self) -> &Implications<'a> {
        self.implications.get_or_init(|| self.level.book.implications())
    }
}
