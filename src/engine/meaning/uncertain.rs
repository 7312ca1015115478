//! What holds when some rules are always spelled, and others only may be.
//!
//! A rule that only may be spelled acts like a rule with a condition of unknown truth. So the
//! ordinary expansion gives both bounds: a plain clause always holds, and any other may.

use super::expansion::{Expansion, MAX_CLAUSES};
use super::rule_set::topic;
use super::{Atom, Clause, Guard, Literal, Noun, NounTable, Test};
use crate::engine::grammar::{Claim, Exhausted};
use crate::engine::model::{Known, Lexicon, WordSet};

#[derive(Clone, Debug, Default)]
pub struct RuleBounds {
    /// By noun: what may hold for some of its things at some time.
    pub may: Vec<WordSet>,
    /// By noun: what holds for all its things at all times.
    pub always: Vec<WordSet>,
    /// All of `may` together.
    pub any: WordSet,
    /// Every clause that may hold, with its topic.
    pub clauses: Vec<(Known, Clause)>,
    /// By rule: whether it is cancelled whenever it is spelled.
    pub is_always_cancelled: Vec<bool>,
}

impl RuleBounds {
    /// Each rule comes with whether it is always in force, with no conditions. `ordinary` are the nouns of ALL.
    pub fn new(
        lexicon: &Lexicon,
        nouns: &NounTable,
        rules: impl Iterator<Item = (Claim, bool)>,
        ordinary: &[Noun],
    ) -> Result<Self, Exhausted> {
        let unknown = Guard::default().and(&[Test::Unless(Guard::default())]);
        let spelled: Vec<_> = (rules.enumerate())
            .map(|(index, (claim, is_certain))| Clause {
                guard: if is_certain { Guard::default() } else { unknown.clone() },
                ..Clause::spelled(lexicon, nouns, claim, index)
            })
            .collect();
        // Only such a rule becomes one clause of its own, so that its absence shows that it is cancelled.
        let is_direct = |clause: &Clause<Literal>| {
            let is_plural = matches!(clause.argument.atom, Atom::All | Atom::Group(_));
            named(clause.subject) && !is_plural && clause.verb != Known::Nothing
        };
        let mut bounds = Self {
            may: vec![WordSet::default(); nouns.count()],
            always: vec![WordSet::default(); nouns.count()],
            is_always_cancelled: spelled.iter().map(is_direct).collect(),
            ..Self::default()
        };
        for clause in Expansion::new(&spelled, ordinary, MAX_CLAUSES)?.in_force()? {
            clause.source.into_iter().for_each(|rule| bounds.is_always_cancelled[rule as usize] = false);
            let Some(topic) = topic(&clause) else { continue };
            bounds.any.add(topic);
            bounds.may[clause.subject.index()].add(topic);
            if clause.guard.is_plain() {
                bounds.always[clause.subject.index()].add(topic);
            }
            bounds.clauses.push((topic, clause));
        }
        Ok(bounds)
    }
}

/// For each of `rules`, whether some of `others` could cancel it. In doubt, the answer is yes.
pub fn may_be_cancelled(
    lexicon: &Lexicon,
    nouns: &NounTable,
    rules: impl Iterator<Item = Claim>,
    others: impl Iterator<Item = Claim>,
) -> Vec<bool> {
    let clause = |claim| Clause::spelled(lexicon, nouns, claim, 0);
    let others: Vec<_> = others.map(clause).collect();
    let has_mimic = others.iter().any(|other| other.verb == Known::Mimic);
    let covers =
        |other: Literal, atom| other.atom == atom || matches!(other.atom, Atom::All | Atom::Group(_));
    let may_cancel = |other: &Clause<Literal>, rule: &Clause<Literal>| {
        let shares_subject = other.subject == rule.subject || !named(other.subject) || has_mimic;
        let denies =
            |verb, atom| other.verb == verb && other.argument.negated && covers(other.argument, atom);
        let is_identity = other.verb == Known::Is
            && other.argument.negated == rule.subject.negated
            && covers(other.argument, rule.subject.atom);
        let is_change = rule.verb == Known::Write
            || rule.verb == Known::Is
                && rule.argument != rule.subject
                && matches!(rule.argument.atom, Atom::Noun(_) | Atom::All | Atom::Property(Known::Revert));
        shares_subject
            && !rule.argument.negated
            && (denies(rule.verb, rule.argument.atom)
                || rule.verb == Known::Write && denies(Known::Is, Atom::Noun(Noun::TEXT))
                || is_change && is_identity)
    };
    rules.map(clause).map(|rule| others.iter().any(|other| may_cancel(other, &rule))).collect()
}

/// Whether a subject stands for one noun, unlike ALL, GROUP and NOT X.
fn named(subject: Literal) -> bool {
    matches!(subject, Literal { atom: Atom::Noun(_), negated: false })
}
