//! Works out which spelled rules another overrules, and what the spelled rules imply.
//!
//! Implied rules are never listed: `ALL IS YOU` would be one for every noun. Each is derived
//! when it is asked for, through the layers of `Layer` in order.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::Effect;
use crate::engine::grammar::{Claim, Exhausted, Rule, Sentence, Term};
use crate::engine::model::{Known, Lexicon, Role, WordId};

const MAX_LOOKUPS: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Strength {
    /// From rules without conditions alone.
    Plain,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    /// Spelled, or said of ALL, of NOT X or of NOT ALL.
    Quantified,
    Mimicked,
    Grouped,
    Ungrouped,
}

type Nouns = Rc<[WordId]>;

/// Answers whether a claim holds, with the index of a spelled rule that it comes from.
pub struct Implications<'a> {
    lexicon: &'a Lexicon,
    is: Option<WordId>,
    mimic: Option<WordId>,
    all: Option<WordId>,
    text: Option<WordId>,
    empty: Option<WordId>,
    groups: Vec<WordId>,
    spelled: HashMap<(Claim, Strength), usize>,
    /// Rules `NOT X V A` by V and A. Two values of X are enough to cover every noun.
    all_but: HashMap<(WordId, Term, Strength), Vec<(WordId, usize)>>,
    mimic_targets: Vec<WordId>,
    mimicked: RefCell<HashMap<(WordId, Strength), Nouns>>,
    lookups: Cell<usize>,
}

impl<'a> Implications<'a> {
    /// Rules that are already marked as cancelled imply nothing.
    pub fn new(lexicon: &'a Lexicon, sentences: &[Sentence], rules: &[Rule]) -> Self {
        let mut this = Self {
            lexicon,
            is: lexicon.word_for(Known::Is),
            mimic: lexicon.word_for(Known::Mimic),
            all: lexicon.word_for(Known::All),
            text: lexicon.word_for(Known::Text),
            empty: lexicon.word_for(Known::Empty),
            groups: Known::GROUPS.into_iter().filter_map(|group| lexicon.word_for(group)).collect(),
            spelled: HashMap::default(),
            all_but: HashMap::default(),
            mimic_targets: Vec::new(),
            mimicked: RefCell::default(),
            lookups: Cell::new(0),
        };
        for (index, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.cancelled_by.is_none()) {
            this.add(index, canonical(rule, lexicon), Strength::Any);
            if sentences[rule.sentence].conditions.is_empty() {
                this.add(index, canonical(rule, lexicon), Strength::Plain);
            }
        }
        this.mimic_targets.sort_unstable();
        this.mimic_targets.dedup();
        this
    }

    fn add(&mut self, index: usize, claim: Claim, strength: Strength) {
        let (subject, verb, argument) = claim;
        self.spelled.entry((claim, strength)).or_insert(index);
        if subject.negated && Some(subject.word) != self.all && !self.groups.contains(&subject.word) {
            let exceptions = self.all_but.entry((verb, argument, strength)).or_default();
            if exceptions.len() < 2 && exceptions.iter().all(|&(noun, _)| noun != subject.word) {
                exceptions.push((subject.word, index));
            }
        }
        if Some(verb) == self.mimic && !argument.negated {
            self.mimic_targets.push(argument.word);
        }
    }

    /// A rule by which `noun IS property` holds, taking conditions as met.
    pub fn source_of(&self, noun: WordId, property: WordId, needs_plain: bool) -> Option<usize> {
        let claim = (Term::plain(noun), self.is?, Term::plain(property));
        self.undenied(Layer::Ungrouped, claim, if needs_plain { Strength::Plain } else { Strength::Any })
    }

    /// Whether a rule with this subject is about `noun`, or a noun that it mimics, taking conditions as met.
    pub fn covers(&self, subject: Term, noun: WordId) -> bool {
        let names = |noun: WordId| {
            let is_ordinary = self.lexicon.is_ordinary(noun);
            match subject.word {
                word if Some(word) == self.all => is_ordinary != subject.negated,
                group if self.groups.contains(&group) => {
                    self.source_of(noun, group, false).is_some() != subject.negated
                }
                word if subject.negated => is_ordinary && word != noun,
                word => word == noun,
            }
        };
        names(noun)
            || !subject.negated && self.mimicked_by(noun, Strength::Any).iter().any(|&model| names(model))
    }

    fn undenied(&self, layer: Layer, claim: Claim, strength: Strength) -> Option<usize> {
        let denial = (claim.0, claim.1, claim.2.opposite());
        self.holds(layer, claim, strength).filter(|_| self.holds(layer, denial, Strength::Plain).is_none())
    }

    fn holds(&self, layer: Layer, claim: Claim, strength: Strength) -> Option<usize> {
        let (subject, verb, argument) = claim;
        let of = |noun| (Term::plain(noun), verb, argument);
        let is_in =
            |layer, group, strength| self.undenied(layer, (subject, self.is?, Term::plain(group)), strength);
        self.lookups.set(self.lookups.get() + 1);
        if subject.negated || self.lookups.get() > MAX_LOOKUPS {
            return self.spelled.get(&(claim, strength)).copied();
        }
        match layer {
            Layer::Quantified => self.quantified(claim, strength),
            Layer::Mimicked => self.holds(Layer::Quantified, claim, strength).or_else(|| {
                if self.mimic_targets.is_empty() || Some(verb) == self.mimic {
                    return None;
                }
                let models = self.mimicked_by(subject.word, strength);
                models.iter().find_map(|&model| self.holds(Layer::Quantified, of(model), strength))
            }),
            Layer::Grouped => self.holds(Layer::Mimicked, claim, strength).or_else(|| {
                self.groups.iter().find_map(|&group| {
                    let source = self.holds(Layer::Mimicked, of(group), strength)?;
                    is_in(Layer::Mimicked, group, strength).and(Some(source))
                })
            }),
            Layer::Ungrouped => self.holds(Layer::Grouped, claim, strength).or_else(|| {
                self.groups.iter().find_map(|&group| {
                    let source =
                        *self.spelled.get(&((Term::plain(group).opposite(), verb, argument), strength))?;
                    let outside = self.lexicon.is_ordinary(subject.word)
                        && is_in(Layer::Grouped, group, Strength::Any).is_none();
                    outside.then_some(source)
                })
            }),
        }
    }

    fn quantified(&self, claim: Claim, strength: Strength) -> Option<usize> {
        let (subject, verb, argument) = claim;
        let said_of = |subject| self.spelled.get(&((subject, verb, argument), strength)).copied();
        said_of(subject).or_else(|| {
            if self.lexicon.is_ordinary(subject.word) {
                self.all.and_then(|all| said_of(Term::plain(all))).or_else(|| {
                    let exceptions = self.all_but.get(&(verb, argument, strength))?;
                    exceptions.iter().find(|&&(noun, _)| noun != subject.word).map(|&(_, rule)| rule)
                })
            } else if [self.text, self.empty].contains(&Some(subject.word)) {
                said_of(Term::plain(self.all?).opposite())
            } else {
                None
            }
        })
    }

    fn mimicked_by(&self, noun: WordId, strength: Strength) -> Nouns {
        let mimics = |&model: &WordId| {
            let claim = self.mimic.map(|mimic| (Term::plain(noun), mimic, Term::plain(model)));
            claim.and_then(|claim| self.undenied(Layer::Quantified, claim, strength)).is_some()
        };
        let mut cache = self.mimicked.borrow_mut();
        let models = cache.entry((noun, strength)).or_insert_with(|| {
            let within_budget = |_: &&WordId| self.lookups.get() <= MAX_LOOKUPS;
            self.mimic_targets.iter().take_while(within_budget).copied().filter(mimics).collect()
        });
        models.clone()
    }

    fn cancelling(&self, rule: &Rule) -> Option<usize> {
        let (subject, verb, argument) = canonical(rule, self.lexicon);
        let plain = |verb, argument| self.holds(Layer::Ungrouped, (subject, verb, argument), Strength::Plain);
        if !argument.negated
            && let Some(denial) = plain(verb, argument.opposite())
        {
            return Some(denial);
        }
        let is = self.is?;
        let writes = self.lexicon.means(verb, Known::Write);
        if writes && let Some(denial) = self.text.and_then(|text| plain(is, Term::plain(text).opposite())) {
            return Some(denial);
        }
        let changes = self.lexicon.role(argument.word) == Role::Noun && argument != subject
            || self.lexicon.means(argument.word, Known::Revert);
        if argument.negated || self.groups.contains(&argument.word) || !(writes || verb == is && changes) {
            return None;
        }
        plain(is, subject).filter(|_| {
            self.holds(Layer::Ungrouped, (subject, is, subject.opposite()), Strength::Any).is_none()
        })
    }
}

pub fn mark_cancelled(
    lexicon: &Lexicon,
    sentences: &[Sentence],
    rules: &mut [Rule],
) -> Result<(), Exhausted> {
    if !rules.iter().any(|rule| may_cancel(rule, lexicon)) {
        return Ok(());
    }
    let implications = Implications::new(lexicon, sentences, rules);
    for rule in rules {
        rule.cancelled_by = implications.cancelling(rule);
        if implications.lookups.get() > MAX_LOOKUPS {
            return Err(Exhausted);
        }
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

/// Whether a rule could take part in cancelling: `BABA IS YOU` alone never does.
fn may_cancel(rule: &Rule, lexicon: &Lexicon) -> bool {
    rule.argument.term.negated || lexicon.role(rule.argument.term.word) == Role::Noun
}

/// A rule's claim, with one word for all that mean the same.
fn canonical(rule: &Rule, lexicon: &Lexicon) -> Claim {
    let term = |term: Term| Term { word: lexicon.canonical(term.word), ..term };
    (term(rule.subject.term), lexicon.canonical(rule.verb), term(rule.argument.term))
}
