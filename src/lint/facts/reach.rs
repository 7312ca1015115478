//! What a player can ever do, worked out only when a lint asks.

use std::cell::{Cell as Counter, OnceCell, RefCell};

use super::level::LevelView;
use crate::engine::{Bounds, Cell, Glance, Known, NoWin, ObjectId, Physics, Reach};
use crate::text::{escape, phrase};

/// The work that a level may take for each byte of its text, however much the levels before it took.
const WORK_PER_BYTE: usize = 50;

/// The work that reach may still take in a file, so that a large set cannot hold up a check.
#[derive(Clone)]
pub struct ReachBudget(Counter<usize>);

impl Default for ReachBudget {
    fn default() -> Self {
        Self((10 * Reach::WORK).into())
    }
}

pub struct LazyReach<'a> {
    /// None where something on the board is unknown or damaged.
    level: Option<LevelView<'a>>,
    glance: OnceCell<Option<RefCell<Glance>>>,
    reach: RefCell<Option<Reach>>,
    budget: &'a ReachBudget,
}

impl<'a> LazyReach<'a> {
    pub fn new(level: LevelView<'a>, is_whole: bool, budget: &'a ReachBudget) -> Self {
        budget.0.update(|left| left.max(WORK_PER_BYTE * (level.map.whole.end() - level.map.whole.start())));
        Self {
            level: (is_whole && !level.notes.is_world_map).then_some(level),
            glance: OnceCell::new(),
            reach: RefCell::default(),
            budget,
        }
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Reach) -> Option<T>) -> Option<T> {
        let (level, mut reach) = (self.level?, self.reach.borrow_mut());
        let before = reach.as_ref().map_or(0, Reach::work_done);
        let reach = reach.get_or_insert_with(|| level.reach(self.budget.0.get()));
        let answer = question(reach);
        self.budget.0.update(|left| left.saturating_sub(reach.work_done() - before));
        answer
    }

    fn is_plain(&self, question: impl FnOnce(&mut Glance, LevelView) -> bool) -> bool {
        self.level.filter(|level| level.puzzle.physics != Physics::None).is_some_and(|level| {
            let glance = self.glance.get_or_init(|| Glance::new(level.book).map(RefCell::new));
            glance.as_ref().is_some_and(|glance| question(&mut glance.borrow_mut(), level))
        })
    }

    /// None where there is no telling.
    pub fn may_get_to(&self, word: ObjectId, cell: Cell) -> Option<bool> {
        if self.is_plain(|glance, level| glance.sees_way(level.board, word, cell)) {
            return Some(true);
        }
        self.ask(|reach| reach.may_get_to(word, cell))
    }

    /// Whether it is proved that none of these words can ever be in a rule.
    pub fn are_useless(&self, mut words: impl Iterator<Item = ObjectId>) -> bool {
        self.ask(|reach| Some(words.all(|word| !reach.may_be_in_rule(word)))) == Some(true)
    }

    /// Whether it is proved that a rule can never form.
    pub fn rules_out(&self, rule: &str) -> bool {
        self.ask(|reach| Some(reach.may_form(rule))) == Some(false)
    }

    pub fn no_win(&self) -> Option<NoWin> {
        if self.is_plain(|glance, _| glance.sees_win()) { None } else { self.ask(Reach::no_win) }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.ask(|reach| reach.is_bounded().then_some(()))?;
        self.reach.take()?.bounds(self.level?.book)
    }
}

impl LevelView<'_> {
    pub fn reach(&self, work: usize) -> Reach {
        Reach::new(self.book, &self.board_to_play(), self.puzzle.physics, work)
    }

    /// Whether the level can end well without a win: by BONUS, by DONE, or through a door to another level.
    pub fn has_other_ending(&self) -> bool {
        let is_ending = |word| matches!(self.lexicon.known(word), Some(Known::Bonus | Known::Done));
        !self.notes.links.is_empty() || self.can_spell_any(is_ending)
    }

    /// The reason in a designer's words.
    pub fn explain_no_win(&self, reason: &NoWin) -> String {
        let on_board = |object: &ObjectId| object.index() < self.board.object_count();
        match *reason {
            NoWin::NoGoalWord => "nothing can ever be WIN, as the board has no such word".into(),
            NoWin::NoPlayer => "nothing can ever be YOU".into(),
            NoWin::Unspellable { word, can_move, can_follow_is } => {
                let place = format!("{} at {}", self.name(word), self.tile_of(word));
                match (can_move, can_follow_is) {
                    (false, false) => {
                        format!("{place} can never move, and no IS can reach the tile before or above it")
                    }
                    (true, false) => format!("{place} can never get to the tile after an IS"),
                    (false, true) => {
                        format!("{place} can never move, and no noun and IS can line up with it")
                    }
                    (true, true) => format!("{place} can never line up with a noun and IS"),
                }
            }
            NoWin::NoGoalThing { ref subjects, is_cancelled } => {
                let names = subjects.iter().take(4).map(|&subject| {
                    let mut name = String::new();
                    subject.write(self.lexicon, &mut name);
                    escape::name(&name).into_owned()
                });
                let mut names: Vec<String> = names.collect();
                names.extend((subjects.len() > 4).then(|| "other nouns".into()));
                let names = phrase::list(&names, "and");
                match subjects[..] {
                    _ if is_cancelled => {
                        format!("only {names} can be spelled as WIN, and another rule always cancels that")
                    }
                    [only] if !only.negated && self.lexicon.is_ordinary(only.word) => {
                        format!(
                            "only {names} can ever be WIN, and the board can never have a `{}`",
                            names.to_lowercase()
                        )
                    }
                    _ => format!("only {names} can ever be WIN, and the board can never have such a thing"),
                }
            }
            NoWin::OutOfReach { goal, is_only_goal } => match goal.filter(on_board) {
                Some(goal) => format!(
                    "nothing that can be YOU can ever touch the {} at {}{}",
                    self.name(goal),
                    self.tile_of(goal),
                    if is_only_goal { "" } else { ", or anything else that can be WIN" }
                ),
                None => "nothing that can be YOU can ever touch anything that can be WIN".into(),
            },
        }
    }
}
