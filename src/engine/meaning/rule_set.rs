//! The rules in force at one moment of play, indexed for the questions that a turn asks.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::clause::tests_of;
use super::expansion::{Expansion, MAX_CLAUSES};
use super::implications::mark_cancelled;
use super::{Atom, Clause, Literal, Noun, NounTable};
use crate::engine::grammar::{Exhausted, Rule, Sentence};
use crate::engine::model::{Known, Lexicon, WordId, WordSet};

/// One rule as words spell it, wherever they stand.
#[derive(Debug)]
pub struct SpelledRule {
    /// In normal form.
    pub text: String,
    /// Of the text, and the same on every machine.
    pub hash: u64,
    sentence: Sentence,
    rule: Rule,
}

impl SpelledRule {
    pub fn new(lexicon: &Lexicon, sentence: &Sentence, rule: Rule) -> Self {
        let alone = Sentence {
            objects: Default::default(),
            subjects: Default::default(),
            predicates: Default::default(),
            conditions: sentence.conditions.clone(),
            ..*sentence
        };
        let text = sentence.text_of(&rule, lexicon);
        Self { hash: stable_hash(&text), text, sentence: alone, rule }
    }

    fn unplayed_word(&self, lexicon: &Lexicon) -> Option<WordId> {
        let conditions = self.sentence.conditions.all().iter().map(|condition| condition.term().word);
        let own = [self.rule.subject.term.word, self.rule.verb, self.rule.argument.term.word];
        conditions.chain(own).find(|&word| !lexicon.is_played(word))
    }
}

#[derive(Debug, Default)]
pub struct RuleSet {
    /// Each spelled rule, and whether it is in force: not cancelled.
    pub spelled: Vec<(Arc<SpelledRule>, bool)>,
    /// A word of a rule in force that play does not know.
    pub unplayed: Option<WordId>,
    /// The same for the same spelled rules in any order, on every machine.
    pub fingerprint: u64,
    /// The properties and verbs of all clauses. `Is` stands for changes, `Not` for `X IS NOT Y`,
    /// and `Group` for every group.
    pub topics: WordSet,
    /// NOT GROUP IS GROUP, or GROUP IS NOT GROUP with a member: the game reads that for ever.
    pub is_paradox: bool,
    /// Some clause has conditions.
    pub has_guards: bool,
    /// Stands for the nouns that float, where the noun alone decides that.
    pub floaters: Option<u64>,
    /// By topic, and then in the order of the rules.
    clauses: Vec<Clause>,
    /// Where each topic's clauses start, and one entry more.
    starts: Vec<u16>,
    /// By noun: its topics, and those that hold with no condition.
    by_noun: Vec<[WordSet; 2]>,
    /// The topics of LEVEL, in the order of the rules.
    pub of_level: Vec<Known>,
}

impl RuleSet {
    /// Each rule comes with whether an object spells its subject. `ordinary` are the nouns of ALL.
    pub fn new(
        lexicon: &Lexicon,
        nouns: &NounTable,
        spelled: &[(&Arc<SpelledRule>, bool)],
        ordinary: &[Noun],
    ) -> Result<Self, Exhausted> {
        let sentences: Vec<Sentence> = spelled.iter().map(|(rule, _)| rule.sentence.clone()).collect();
        let mut rules: Vec<Rule> =
            spelled.iter().enumerate().map(|(sentence, (own, _))| Rule { sentence, ..own.rule }).collect();
        mark_cancelled(lexicon, &sentences, &mut rules)?;
        let in_force =
            || spelled.iter().zip(&rules).filter(|(_, rule)| rule.cancelled_by.is_none()).map(|(own, _)| own);
        let stated = in_force().map(|&(own, is_by_object)| {
            Clause { is_by_object, source: None, ..Clause::spelled(lexicon, nouns, own.rule.claim(), 0) }
                .guarded(&tests_of(lexicon, nouns, &own.sentence.conditions))
        });
        let stated: Vec<_> = stated.filter(|clause| clause.verb != Known::Nothing).collect();
        let mut clauses = Expansion::new(&stated, ordinary, MAX_CLAUSES)?.in_force()?;
        let is_paradox = stated.iter().any(|&Clause { subject, verb, argument, .. }| {
            verb == Known::Is
                && subject.atom.group().is_some()
                && argument == Literal { negated: !subject.negated, ..subject }
                && (subject.negated || clauses.iter().any(|clause| clause.says(Known::Is, subject.atom)))
        });
        clauses.retain(|clause| topic(clause).is_some());
        let mut set = Self {
            spelled: spelled
                .iter()
                .zip(&rules)
                .map(|(&(own, _), rule)| (own.clone(), rule.cancelled_by.is_none()))
                .collect(),
            unplayed: in_force().find_map(|(own, _)| own.unplayed_word(lexicon)),
            fingerprint: fingerprint(spelled.iter().map(|(own, _)| own.hash)),
            is_paradox,
            has_guards: clauses.iter().any(|clause| !clause.guard.is_plain()),
            of_level: clauses
                .iter()
                .filter(|clause| clause.subject == Noun::LEVEL)
                .filter_map(topic)
                .collect(),
            ..Self::nothing(nouns)
        };
        clauses.sort_by_key(topic);
        for (index, start) in set.starts.iter_mut().enumerate() {
            *start = clauses
                .partition_point(|clause| topic(clause).is_some_and(|topic| (topic as usize) < index))
                as u16;
        }
        for (clause, topic) in
            clauses.iter_mut().filter_map(|clause| topic(clause).map(|topic| (clause, topic)))
        {
            let [all, plain] = &mut set.by_noun[clause.subject.index()];
            clause.is_repeat = all.has(topic);
            set.topics.add(topic);
            all.add(topic);
            if clause.guard.is_plain() {
                plain.add(topic);
            }
        }
        set.clauses = clauses;
        let floats = set.about(Known::Float);
        let is_by_noun =
            !set.topics.has(Known::Broken) && floats.iter().all(|clause| clause.guard.is_plain());
        set.floaters = is_by_noun.then(|| floats.iter().map(Clause::scope).fold(0, u64::wrapping_add));
        Ok(set)
    }

    /// No rule at all.
    pub fn nothing(nouns: &NounTable) -> Self {
        Self {
            starts: vec![0; Known::EVERY.len() + 1],
            by_noun: vec![Default::default(); nouns.count()],
            ..Self::default()
        }
    }

    /// The clauses that give a property, or use a verb.
    #[inline]
    pub fn about(&self, topic: Known) -> &[Clause] {
        &self.clauses[usize::from(self.starts[topic as usize])..usize::from(self.starts[topic as usize + 1])]
    }

    /// All that may hold for a noun.
    #[inline(always)]
    pub fn of(&self, noun: Noun) -> WordSet {
        self.by_noun[noun.index()][0]
    }

    /// What holds for a noun with no condition.
    #[inline(always)]
    pub fn plainly_of(&self, noun: Noun) -> WordSet {
        self.by_noun[noun.index()][1]
    }

    pub fn clause_count(&self) -> usize {
        self.clauses.len()
    }
}

/// FNV, with the high bits folded in so that sums of hashes do not cancel out.
fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ hash >> 32 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// A number for some rules, whatever their order and however often each is spelled.
fn fingerprint(hashes: impl Iterator<Item = u64>) -> u64 {
    let mut hashes: Vec<u64> = hashes.collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes.into_iter().fold(0, u64::wrapping_add)
}

impl Clause {
    /// A number for the clause's subject and conditions, within one run.
    pub fn scope(&self) -> u64 {
        FixedState::default().hash_one((self.subject, &self.guard))
    }
}

/// None for a clause that has done its work by cancelling others.
pub(super) fn topic(clause: &Clause) -> Option<Known> {
    match (clause.verb, clause.argument.atom, clause.argument.negated) {
        _ if clause.is_change() => Some(Known::Is),
        (Known::Is, Atom::Noun(_), true) => Some(Known::Not),
        (_, _, true) | (Known::Is, Atom::Noun(_) | Atom::All, _) | (Known::Mimic, ..) => None,
        (Known::Is, Atom::Property(known), _) => Some(known),
        (Known::Is, Atom::Group(_), _) => Some(Known::Group),
        (Known::Is, Atom::Inert(_), _) => Some(Known::Nothing),
        (verb, ..) => Some(verb),
    }
}
