//! The finished analysis, as the questions that a designer asks of it.

use std::sync::Mutex;

use super::fixpoint::{Fixpoint, Reach};
use crate::engine::grammar::{ParseBudget, PossibleRule};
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
    /// Whether a word could ever be part of a rule.
    pub fn may_be_in_rule(&mut self, word: ObjectId) -> bool {
        self.is_bounded();
        self.fixpoint
            .as_mut()
            .and_then(|fixpoint| fixpoint.rules_with(word))
            .is_none_or(|rules| !rules.is_empty())
    }

    /// Whether a rule in normal form could ever be spelled and in force.
    pub fn may_form(&mut self, rule: &str) -> bool {
        self.is_bounded();
        self.fixpoint.as_ref().is_none_or(|fixpoint| fixpoint.may_form(rule))
    }

    /// Runs the analysis to its end, and returns whether it could bound the level.
    pub fn is_bounded(&mut self) -> bool {
        !self.may(|_| false)
    }

    /// None where there is no bound.
    pub fn bounds(mut self, book: &Rulebook) -> Option<Bounds> {
        self.is_bounded();
        let fixpoint = self.fixpoint?;
        let mut is_permanent = vec![false; book.rules.len()];
        fixpoint.rules.permanent().for_each(|rule| is_permanent[rule] = !fixpoint.bodies.may_lose_all_words);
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
        sorted(self.plain.iter().cloned().chain(in_force_at_start(book)))
    }

    /// The part of `possible` that is not in force at the start.
    pub fn can_form(&self, book: &Rulebook) -> Vec<String> {
        let at_start = sorted(in_force_at_start(book));
        self.plain.iter().filter(|rule| at_start.binary_search(rule).is_err()).cloned().collect()
    }

    /// Whether a rule with conditions may be spelled. Only those of the start are ever listed.
    pub fn may_have_conditions(&self) -> bool {
        self.may_have_conditions
    }

    /// Whether a rule in normal form could ever be spelled and in force.
    pub fn may_form(&self, rule: &str) -> bool {
        self.fixpoint().may_form(rule)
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
        fixpoint.bodies.budget = ParseBudget::of_steps(Reach::WORK);
        let rules = fixpoint.rules_with(word)?;
        Some(fixpoint.texts(rules.into_iter()))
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
    fn may_form(&self, rule: &str) -> bool {
        if rule.split(' ').filter(|&word| word != "NOT").count() > 3 {
            return self.bodies.may_have_conditions;
        }
        let lexicon = &self.bodies.start.catalog.lexicon;
        !self.texts(self.rules.possible.iter().copied().filter(|own| own.text(lexicon) == rule)).is_empty()
    }

    fn rules_with(&mut self, word: ObjectId) -> Option<Vec<PossibleRule>> {
        let body = self.bodies.body_of(word)?;
        let placements = self.bodies.placements(Some(body)).ok()?;
        let marked =
            self.rules.spell(&mut self.bodies, &placements).ok()?.into_iter().filter(|rule| rule.is_marked);
        Some(marked.map(|rule| PossibleRule { is_marked: false, ..rule }).collect())
    }

    /// Those of the rules that have no conditions and are not always cancelled, in normal form.
    fn texts(&self, rules: impl Iterator<Item = PossibleRule>) -> Vec<String> {
        // Keke's engine keeps a rule in force even where X IS X makes it do nothing.
        let is_cancelled = |rule: &PossibleRule| {
            let index =
                self.rules.possible.get_index_of(rule).filter(|_| self.bodies.physics != Physics::Keke);
            index.is_some_and(|index| self.bodies.rules.is_always_cancelled[index])
        };
        let plain = rules.filter(|rule| !rule.has_conditions && !is_cancelled(rule));
        sorted(plain.map(|rule| rule.text(&self.bodies.start.catalog.lexicon)))
    }
}

fn in_force_at_start(book: &Rulebook) -> impl Iterator<Item = String> {
    let spelled = book.rules.iter().filter(|rule| rule.cancelled_by.is_none()).map(|rule| book.text(rule));
    spelled.chain(book.lexicon.dialect().base_rule().map(str::to_owned))
}

fn sorted(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
