//! A rule as play uses it: about one noun, with all that must be true for it to hold.

use std::sync::Arc;

use super::{Noun, Nouns, Sense};
use crate::engine::grammar::{Condition, Rule, Sentence, Term};
use crate::engine::model::{Known, Lexicon};

/// A subject or an argument, with or without NOT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signed {
    pub sense: Sense,
    pub negated: bool,
}

impl Signed {
    pub fn plain(sense: Sense) -> Self {
        Self { sense, negated: false }
    }

    pub fn denied(sense: Sense) -> Self {
        Self { sense, negated: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A prefix, or an infix with its arguments.
    Condition { word: Known, negated: bool, arguments: Vec<Signed> },
    /// A denial or an identity with conditions suspends the rule for the things that meet them.
    Unless(Guard),
}

/// Tests that must all pass. With none, the rule is plain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Guard(Option<Arc<[Test]>>);

impl Guard {
    pub fn is_plain(&self) -> bool {
        self.0.is_none()
    }

    pub fn tests(&self) -> &[Test] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn and(&self, more: &[Test]) -> Self {
        if more.is_empty() { self.clone() } else { Self(Some([self.tests(), more].concat().into())) }
    }
}

/// `subject verb argument`, where the guard passes. `S` is a `Noun` once ALL and the like are spelled out.
#[derive(Clone, Debug)]
pub struct Clause<S = Noun> {
    pub subject: S,
    pub verb: Known,
    pub argument: Signed,
    pub guard: Guard,
    /// The subject is spelled by an object that is WORD.
    pub is_by_object: bool,
    /// In a rule set, an earlier clause has the same subject and topic.
    pub is_repeat: bool,
}

impl<S> Clause<S> {
    pub fn about<T>(&self, subject: T) -> Clause<T> {
        let Self { verb, argument, is_by_object, .. } = *self;
        Clause { subject, verb, argument, guard: self.guard.clone(), is_by_object, is_repeat: false }
    }

    pub fn guarded(mut self, more: &[Test]) -> Self {
        self.guard = self.guard.and(more);
        self
    }

    pub fn says(&self, verb: Known, argument: Sense) -> bool {
        self.verb == verb && self.argument == Signed::plain(argument)
    }
}

impl Clause<Signed> {
    /// None for a rule whose verb does nothing.
    pub fn spelled(lexicon: &Lexicon, nouns: &Nouns, sentence: &Sentence, rule: &Rule) -> Option<Self> {
        let acting = |word| lexicon.known(word).filter(|&known| known != Known::Nothing);
        let signed = |term: Term| Signed { sense: nouns.sense(lexicon, term.word), negated: term.negated };
        let mut tests = Vec::new();
        let mut takes_arguments = false;
        for &condition in sentence.conditions.all() {
            match (condition, tests.last_mut()) {
                (Condition::Prefix(term) | Condition::Infix(term), _) => {
                    let test = |word| Test::Condition { word, negated: term.negated, arguments: Vec::new() };
                    takes_arguments = acting(term.word).is_some();
                    tests.extend(acting(term.word).map(test));
                }
                (Condition::Argument(term), Some(Test::Condition { arguments, .. })) if takes_arguments => {
                    arguments.push(signed(term));
                }
                _ => {}
            }
        }
        Some(Self {
            subject: signed(rule.subject.term),
            verb: acting(rule.verb)?,
            argument: signed(rule.argument.term),
            guard: Guard::default().and(&tests),
            is_by_object: false,
            is_repeat: false,
        })
    }
}
