//! A rule in compiled form: about one noun, with the tests that must pass for it to hold.

use std::sync::Arc;

use super::{Atom, Noun, NounTable};
use crate::engine::grammar::{Claim, Condition, Conditions, Term};
use crate::engine::model::{Known, Lexicon};

/// A subject or an argument, with or without NOT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    pub atom: Atom,
    pub negated: bool,
}

impl Literal {
    fn of(lexicon: &Lexicon, nouns: &NounTable, term: Term) -> Self {
        Self { atom: nouns.atom(lexicon, term.word), negated: term.negated }
    }

    pub fn plain(atom: Atom) -> Self {
        Self { atom, negated: false }
    }

    pub fn denied(atom: Atom) -> Self {
        Self { atom, negated: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A prefix, or an infix with its arguments.
    Condition { word: Known, negated: bool, arguments: Vec<Literal> },
    /// A denial or an identity with conditions suspends the rule for the things that meet them.
    Unless(Guard),
    /// A rule about NOT GROUP does not hold for the things that meet the conditions of being a member.
    Outside(Guard),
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
    pub argument: Literal,
    pub guard: Guard,
    /// The index of the spelled rule that it comes from. None for TEXT IS PUSH, and all through play.
    pub source: Option<u32>,
    /// The subject is spelled by an object that is WORD.
    pub is_by_object: bool,
    /// In a rule set, an earlier clause has the same subject and topic.
    pub is_repeat: bool,
}

impl<S> Clause<S> {
    pub fn about<T>(&self, subject: T) -> Clause<T> {
        let Self { verb, argument, source, is_by_object, .. } = *self;
        Clause { subject, verb, argument, guard: self.guard.clone(), source, is_by_object, is_repeat: false }
    }

    pub fn guarded(mut self, more: &[Test]) -> Self {
        self.guard = self.guard.and(more);
        self
    }

    pub fn says(&self, verb: Known, argument: Atom) -> bool {
        self.verb == verb && self.argument == Literal::plain(argument)
    }
}

impl Clause<Literal> {
    /// A spelled rule without its conditions. A verb that does nothing, or is not played, is `Nothing`.
    pub fn spelled(
        lexicon: &Lexicon,
        nouns: &NounTable,
        (subject, verb, argument): Claim,
        index: usize,
    ) -> Self {
        Self {
            subject: Literal::of(lexicon, nouns, subject),
            verb: lexicon.known(verb).unwrap_or(Known::Nothing),
            argument: Literal::of(lexicon, nouns, argument),
            guard: Guard::default(),
            source: Some(index as u32),
            is_by_object: false,
            is_repeat: false,
        }
    }
}

/// The tests for a sentence's conditions. A condition that means nothing has none.
pub fn tests_of(lexicon: &Lexicon, nouns: &NounTable, conditions: &Conditions) -> Vec<Test> {
    let mut tests = Vec::new();
    let mut takes_arguments = false;
    for &condition in conditions.all() {
        match (condition, tests.last_mut()) {
            (Condition::Prefix(Term { word, negated }) | Condition::Infix(Term { word, negated }), _) => {
                let word = lexicon.known(word).filter(|&known| known != Known::Nothing);
                takes_arguments = word.is_some();
                tests.extend(word.map(|word| Test::Condition { word, negated, arguments: Vec::new() }));
            }
            (Condition::Argument(term), Some(Test::Condition { arguments, .. })) if takes_arguments => {
                arguments.push(Literal::of(lexicon, nouns, term));
            }
            _ => {}
        }
    }
    tests
}
