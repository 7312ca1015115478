//! Sentences and the rules they expand to.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::model::{Axis, Lexicon, ObjectId, WordId};

/// A word, and whether an odd number of NOTs stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term {
    pub word: WordId,
    pub negated: bool,
}

impl Term {
    pub fn plain(word: WordId) -> Self {
        Self { word, negated: false }
    }

    /// Appends the term in normal form, after a space unless it is the first.
    pub fn write(self, lexicon: &Lexicon, text: &mut String) {
        if !text.is_empty() {
            text.push(' ');
        }
        if self.negated {
            text.push_str("NOT ");
        }
        let name = lexicon.name(self.word);
        if name.bytes().all(|byte| byte.is_ascii_uppercase()) {
            text.push_str(name);
        } else {
            text.extend(name.chars().flat_map(char::to_uppercase));
        }
    }
}

/// One word of a sentence's conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Prefix(Term),
    Infix(Term),
    /// An argument of the infix before it.
    Argument(Term),
}

impl Condition {
    pub fn term(self) -> Term {
        let (Condition::Prefix(term) | Condition::Infix(term) | Condition::Argument(term)) = self;
        term
    }
}

/// A sentence's conditions in board order, shared by all its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions(Option<Arc<[Condition]>>);

impl Conditions {
    pub fn new(conditions: Vec<Condition>) -> Self {
        Self((!conditions.is_empty()).then(|| conditions.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn all(&self) -> &[Condition] {
        self.0.as_deref().unwrap_or_default()
    }

    /// Writes the prefixes, then whatever `subject` writes, then the infixes.
    pub fn write_around(&self, lexicon: &Lexicon, text: &mut String, subject: impl FnOnce(&mut String)) {
        let all = self.all();
        let (prefixes, infixes) = all.split_at(all.partition_point(|c| matches!(c, Condition::Prefix(_))));
        write_conditions(prefixes, lexicon, text);
        subject(text);
        write_conditions(infixes, lexicon, text);
    }
}

fn write_conditions(conditions: &[Condition], lexicon: &Lexicon, text: &mut String) {
    let mut previous = None;
    for &condition in conditions {
        if !matches!(previous, None | Some(Condition::Infix(_))) {
            text.push_str(" AND");
        }
        condition.term().write(lexicon, text);
        previous = Some(condition);
    }
}

/// A subject or an argument, with the tile where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedTerm {
    pub term: Term,
    pub object: ObjectId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Predicate {
    pub verb: WordId,
    pub argument: PlacedTerm,
}

/// Words in a line that spell a rule for each subject and each predicate.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub axis: Axis,
    /// The first verb, beside which the sentence is shown.
    pub verb: ObjectId,
    /// Every word that takes part, in reading order.
    pub objects: SmallVec<[ObjectId; 4]>,
    pub conditions: Conditions,
    pub subjects: SmallVec<[PlacedTerm; 1]>,
    pub predicates: SmallVec<[Predicate; 1]>,
}

impl Sentence {
    pub fn rule_count(&self) -> usize {
        self.subjects.len().saturating_mul(self.predicates.len())
    }

    /// The sentence's rules, with `sentence` as their index of it.
    pub fn rules(&self, sentence: usize) -> impl Iterator<Item = Rule> {
        self.subjects.iter().flat_map(move |&subject| {
            self.predicates.iter().map(move |&Predicate { verb, argument }| Rule {
                sentence,
                subject,
                verb,
                argument,
                cancelled_by: None,
            })
        })
    }

    /// One of the sentence's rules in normal form.
    pub fn text_of(&self, rule: &Rule, lexicon: &Lexicon) -> String {
        let mut text = String::with_capacity(24);
        self.conditions.write_around(lexicon, &mut text, |text| rule.subject.term.write(lexicon, text));
        Term::plain(rule.verb).write(lexicon, &mut text);
        rule.argument.term.write(lexicon, &mut text);
        text
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub sentence: usize,
    pub subject: PlacedTerm,
    pub verb: WordId,
    pub argument: PlacedTerm,
    /// The index of the spelled rule that overrules this one.
    pub cancelled_by: Option<usize>,
}

/// What a rule says apart from its conditions: subject, verb and argument.
pub type Claim = (Term, WordId, Term);

impl Rule {
    pub fn claim(&self) -> Claim {
        (self.subject.term, self.verb, self.argument.term)
    }
}
