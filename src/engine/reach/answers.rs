//! The finished analysis, as the questions that a designer asks of it.

use std::sync::Mutex;

use super::fixpoint::{Fixpoint, Reach};
use crate::engine::grammar::{ParseBudget, PossibleRule, Term};
use crate::engine::meaning::{Noun, Rulebook};
use crate::engine::model::{Cell, Known, ObjectId, Physics};

/// What can ever happen in a level, for as long as the level is not destroyed. Where a method takes
/// a rulebook, it is the one that the analysis began with.
pub struct Bounds {
    /// By rule of the rulebook.
    is_permanent: Vec<bool>,
    /// The rules with no conditions that can be in force, in normal form, sorted.
    plain: Vec<String>,
    may_have_conditions: bool,
    /// The rules of one word are read on demand, which counts work.
    fixpoint: Mutex<Fixpoint>,
}

impl Reach {
    /// Runs the analysis to its end. None where there is no bound.
    pub fn bounds(mut self, book: &Rulebook) -> Option<Bounds> {
        self.may(|_| false);
        let fixpoint = self.fixpoint?;
        let mut is_permanent = vec![false; book.rules.len()];
        fixpoint.rules.permanent().for_each(|rule| is_permanent[rule] = true);
        Some(Bounds {
            is_permanent,
            plain: fixpoint.texts(fixpoint.rules.possible.iter().copied()),
            may_have_conditions: fixpoint.bodies.may_have_conditions,
            fixpoint: Mutex::new(fixpoint),
        })
    }
}

impl Bounds {
    /// Whether the rule with this index is in force after any moves.
    pub fn is_permanent(&self, rule: usize) -> bool {
        self.is_permanent[rule]
    }

    /// The part of `Rulebook::rule_texts` that is in force after any moves.
    pub fn permanent(&self, book: &Rulebook) -> Vec<String> {
        let spelled = book.rules.iter().zip(&self.is_permanent).filter(|(_, is_permanent)| **is_permanent);
        let is_text_pushed = self.fixpoint().bodies.rules.always[Noun::TEXT.index()].has(Known::Push);
        let base = book.lexicon.dialect().base_rule().filter(|_| is_text_pushed);
        sorted(spelled.map(|(rule, _)| book.text(rule)).chain(base.map(str::to_owned)))
    }

    /// Every rule with no conditions that can ever be in force, and all that are at the start.
    pub fn possible(&self, book: &Rulebook) -> Vec<String> {
        let at_start =
            book.rules.iter().filter(|rule| rule.cancelled_by.is_none()).map(|rule| book.text(rule));
        let base = book.lexicon.dialect().base_rule().map(str::to_owned);
        sorted(self.plain.iter().cloned().chain(at_start).chain(base))
    }

    /// Whether a rule in normal form could ever be spelled and in force.
    pub fn may_form(&self, rule: &str) -> bool {
        let has_conditions = rule.split(' ').filter(|&word| word != "NOT").count() > 3;
        if has_conditions { self.may_have_conditions } else { self.plain.iter().any(|plain| plain == rule) }
    }

    /// The tiles that an object may get to, its own among them, in reading order. Objects of one kind
    /// share their answer, and each word has its own.
    pub fn tiles_of(&self, object: ObjectId) -> Vec<Cell> {
        let bodies = &self.fixpoint().bodies;
        bodies.body_of(object).map(|body| bodies.list[body].tiles.cells().collect()).unwrap_or_default()
    }

    /// The rules with no conditions that a word may ever be part of. None if that is too much work.
    pub fn rules_of(&self, word: ObjectId) -> Option<Vec<String>> {
        let fixpoint = &mut *self.fixpoint();
        let Fixpoint { bodies, rules, .. } = fixpoint;
        bodies.budget = ParseBudget::of_steps(Reach::WORK);
        let placements = bodies.placements(Some(bodies.body_of(word)?)).ok()?;
        let marked = rules.spell(bodies, &placements).ok()?.into_iter().filter(|rule| rule.is_marked);
        Some(fixpoint.texts(marked.map(|rule| PossibleRule { is_marked: false, ..rule })))
    }

    fn fixpoint(&self) -> std::sync::MutexGuard<'_, Fixpoint> {
        // A cancelled question leaves nothing half-done but the budget, which the next one sets anew.
        self.fixpoint.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Bounds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bounds").field("plain", &self.plain).finish_non_exhaustive()
    }
}

impl Fixpoint {
    /// Those of the rules that have no conditions and are not always cancelled, in normal form.
    fn texts(&self, rules: impl Iterator<Item = PossibleRule>) -> Vec<String> {
        // Keke's engine keeps a rule in force even where X IS X makes it do nothing.
        let is_cancelled = |rule: &PossibleRule| {
            let index =
                self.rules.possible.get_index_of(rule).filter(|_| self.bodies.physics != Physics::Keke);
            index.is_some_and(|index| self.bodies.rules.is_always_cancelled[index])
        };
        sorted(rules.filter(|rule| !rule.has_conditions && !is_cancelled(rule)).map(|rule| {
            let ((subject, verb, argument), mut text) = (rule.claim, String::new());
            for term in [subject, Term::plain(verb), argument] {
                term.write(&self.bodies.start.catalog.lexicon, &mut text);
            }
            text
        }))
    }
}

fn sorted(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
