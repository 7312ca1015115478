//! Questions about a board's rules that need no play: which are cancelled, and what holds for a noun.
//!
//! `expansion` does the work. Conditions are not tested here, so a rule only has some or has none.

use foldhash::{HashMap, HashSet};

use super::expansion::Expansion;
use super::{Atom, Clause, Effect, Literal, Noun, NounTable, Test};
use crate::engine::grammar::{Exhausted, Rule, Sentence, Term};
use crate::engine::model::{Known, Lexicon, Role, WordId};

/// The most rules, spelled and implied, that are looked at.
const MAX_IMPLIED: usize = 1_000_000;

/// A board's rules as clauses, each distinct one once.
struct DistinctRules {
    nouns: NounTable,
    ordinary: Vec<Noun>,
    clauses: Vec<Clause<Literal>>,
}

impl DistinctRules {
    /// Leaves out the rules that are marked as cancelled. ALL covers the nouns of the rules and of `words`.
    fn new(
        lexicon: &Lexicon,
        sentences: &[Sentence],
        rules: &[Rule],
        words: impl Iterator<Item = WordId>,
    ) -> Result<Self, Exhausted> {
        let mut nouns = NounTable::default();
        for word in
            rules.iter().flat_map(|rule| [rule.subject.term.word, rule.argument.term.word]).chain(words)
        {
            nouns.add(lexicon, word);
            if nouns.count() == usize::from(u16::MAX) {
                return Err(Exhausted);
            }
        }
        let untested = [Test::Condition { word: Known::Nothing, negated: false, arguments: Vec::new() }];
        let (mut seen, mut clauses) = (HashSet::default(), Vec::new());
        for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.cancelled_by.is_none()) {
            let is_plain = sentences[rule.sentence].conditions.is_empty();
            if seen.insert((rule.claim(), is_plain)) {
                let tests = if is_plain { &[][..] } else { &untested };
                clauses.push(Clause::spelled(lexicon, &nouns, rule.claim(), index).guarded(tests));
            }
        }
        let ordinary = (Noun::FIRST_ORDINARY.0..nouns.count() as u16).map(Noun).collect();
        Ok(Self { nouns, ordinary, clauses })
    }

    fn expand(&self) -> Result<Expansion<'_>, Exhausted> {
        Expansion::new(&self.clauses, &self.ordinary, MAX_IMPLIED)
    }
}

/// Sets `cancelled_by` on each rule that a denial or an identity overrules, be that spelled or implied.
pub fn mark_cancelled(
    lexicon: &Lexicon,
    sentences: &[Sentence],
    rules: &mut [Rule],
) -> Result<(), Exhausted> {
    let may_cancel =
        |rule: &Rule| rule.argument.term.negated || lexicon.role(rule.argument.term.word) == Role::Noun;
    if !rules.iter().any(may_cancel) {
        return Ok(());
    }
    let spelled = DistinctRules::new(lexicon, sentences, rules, std::iter::empty())?;
    let implied = if rules.iter().any(|rule| may_imply(rule, lexicon)) {
        spelled.expand()?.clauses
    } else {
        Vec::new()
    };
    let implied = implied.iter().map(|clause| clause.about(Literal::plain(Atom::Noun(clause.subject))));

    // By what it says: the first rule that says so with no conditions, if any does.
    let mut said: HashMap<_, Option<usize>> = HashMap::default();
    for clause in spelled.clauses.iter().cloned().chain(implied) {
        let Some(source) = clause.source.map(|source| source as usize) else { continue };
        let is_plain = clause.guard.tests().iter().all(|test| matches!(test, Test::Unless(_)));
        let first =
            said.entry((clause.subject, lexicon.canonical(rules[source].verb), clause.argument)).or_default();
        *first = first.or(is_plain.then_some(source));
    }
    let Some(is) = lexicon.word_for(Known::Is) else { return Ok(()) };
    for rule in rules {
        let Clause { subject, verb, argument, .. } =
            Clause::spelled(lexicon, &spelled.nouns, rule.claim(), 0);
        let plain = |verb, argument| said.get(&(subject, verb, argument)).copied().flatten();
        let is_change = match argument.atom {
            Atom::Group(_) => false,
            _ if verb != Known::Is => verb == Known::Write,
            Atom::Noun(_) | Atom::All => argument != subject,
            atom => atom == Atom::Property(Known::Revert),
        };
        let may_stay =
            || !said.contains_key(&(subject, is, Literal { negated: !subject.negated, ..subject }));
        let denial = || {
            plain(lexicon.canonical(rule.verb), Literal::denied(argument.atom)).filter(|_| !argument.negated)
        };
        rule.cancelled_by = denial()
            .or_else(|| (verb == Known::Write).then(|| plain(is, Literal::denied(Atom::Noun(Noun::TEXT))))?)
            .or_else(|| (is_change && !argument.negated && may_stay()).then(|| plain(is, subject))?);
    }
    Ok(())
}

/// Whether a rule says more than it spells, as `ALL IS YOU` does.
pub fn may_imply(rule: &Rule, lexicon: &Lexicon) -> bool {
    let Term { word, negated } = rule.subject.term;
    negated
        || lexicon.means(word, Known::All)
        || lexicon.effect(word) == Effect::Groups
        || lexicon.means(rule.verb, Known::Mimic)
}

/// What the rules in force say of each noun on a board.
pub struct Implications<'a> {
    lexicon: &'a Lexicon,
    /// None where the rules imply too much to list. Then anything may hold, and nothing surely does.
    nouns: Option<NounTable>,
    /// The first rule behind `noun IS argument`, by those two and by whether it must have no conditions.
    sources: HashMap<(Noun, Literal, bool), usize>,
    /// Each spelled subject, with each noun that its rules reach.
    subjects: HashSet<(Term, Noun)>,
}

impl<'a> Implications<'a> {
    /// `words` are those of the board's tiles and objects.
    pub fn new(
        lexicon: &'a Lexicon,
        sentences: &[Sentence],
        rules: &[Rule],
        words: impl Iterator<Item = WordId>,
    ) -> Self {
        let mut this =
            Self { lexicon, nouns: None, sources: HashMap::default(), subjects: HashSet::default() };
        let spelled = DistinctRules::new(lexicon, sentences, rules, words);
        this.nouns = spelled.and_then(|spelled| this.index(spelled, rules)).ok();
        this
    }

    fn index(&mut self, spelled: DistinctRules, rules: &[Rule]) -> Result<NounTable, Exhausted> {
        let expansion = spelled.expand()?;
        let reach = |clause: &Clause| Some((rules[clause.source? as usize].subject.term, clause.subject));
        self.subjects.extend(expansion.clauses.iter().filter_map(reach));
        for clause in expansion.in_force()?.iter().filter(|clause| clause.verb == Known::Is) {
            let Some(source) = clause.source else { continue };
            for is_plain in [false, clause.guard.is_plain()] {
                self.sources.entry((clause.subject, clause.argument, is_plain)).or_insert(source as usize);
            }
        }
        Ok(spelled.nouns)
    }

    /// The index of a rule by which `noun IS property` holds. Unless `needs_plain`, conditions count as met.
    pub fn source_of(&self, noun: WordId, property: WordId, needs_plain: bool) -> Option<usize> {
        let Some(nouns) = &self.nouns else { return (!needs_plain).then_some(0) };
        let [noun, property] = [noun, property].map(|word| nouns.atom(self.lexicon, word));
        self.sources.get(&(noun.noun()?, Literal::plain(property), needs_plain)).copied()
    }

    /// Whether the rules with this subject reach `noun`, taking conditions as met.
    pub fn covers(&self, subject: Term, noun: WordId) -> bool {
        let number = self.nouns.as_ref().and_then(|nouns| nouns.atom(self.lexicon, noun).noun());
        subject == Term::plain(noun) || number.is_some_and(|noun| self.subjects.contains(&(subject, noun)))
    }
}
