//! What rules imply. This is the only code that knows what ALL, NOT X, MIMIC and GROUP stand for.
//!
//! Play, the lints and the check for cancelled rules all expand their rules here, so they agree.

use foldhash::HashMap;

use super::{Atom, Clause, Guard, Literal, Noun, Test};
use crate::engine::grammar::Exhausted;
use crate::engine::model::{Known, WordId};

/// The most rules, spelled and implied, that are played.
pub const MAX_CLAUSES: usize = 10_000;
/// The most tests in all guards, for each clause that is allowed.
const TESTS_PER_CLAUSE: usize = 20;
/// The most looks at a clause, so that many groups or mimics cannot take quadratic time.
const MAX_STEPS: usize = 20_000_000;

pub struct Expansion<'a> {
    /// The nouns of ALL.
    ordinary: &'a [Noun],
    /// The spelled clauses in their order, then the implied ones. Nothing is cancelled yet.
    pub clauses: Vec<Clause>,
    most_clauses: usize,
    tests: usize,
    steps: usize,
}

impl<'a> Expansion<'a> {
    pub fn new(
        spelled: &[Clause<Literal>],
        ordinary: &'a [Noun],
        most_clauses: usize,
    ) -> Result<Self, Exhausted> {
        let mut this = Self { ordinary, clauses: Vec::new(), most_clauses, tests: 0, steps: 0 };
        this.add_named(spelled)?;
        this.add_quantified(spelled)?;
        this.add_mimicked()?;
        this.add_grouped(spelled)?;
        Ok(this)
    }

    /// The clauses that hold once denials and identities have had their say.
    pub fn in_force(mut self) -> Result<Vec<Clause>, Exhausted> {
        self.spread(|clause| clause.verb != Known::Is)?;
        let mut clauses = self.undenied(|_| true)?;
        drop_unsupported_words(&mut clauses);
        Ok(clauses)
    }

    fn add(&mut self, clause: Clause) -> Result<(), Exhausted> {
        self.tests += clause.guard.tests().len();
        self.clauses.push(clause);
        let fits =
            self.clauses.len() <= self.most_clauses && self.tests <= TESTS_PER_CLAUSE * self.most_clauses;
        fits.then_some(()).ok_or(Exhausted)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.steps += steps;
        (self.steps <= MAX_STEPS).then_some(()).ok_or(Exhausted)
    }

    fn add_named(&mut self, spelled: &[Clause<Literal>]) -> Result<(), Exhausted> {
        for clause in spelled {
            if let Literal { atom: Atom::Noun(noun), negated: false } = clause.subject {
                self.add(clause.about(noun))?;
            }
        }
        let argument = Literal::plain(Atom::Property(Known::Push));
        self.add(Clause {
            subject: Noun::TEXT,
            verb: Known::Is,
            argument,
            guard: Guard::default(),
            source: None,
            is_by_object: false,
            is_repeat: false,
        })
    }

    fn add_quantified(&mut self, spelled: &[Clause<Literal>]) -> Result<(), Exhausted> {
        for clause in spelled {
            let (nouns, exception) = match (clause.subject.atom, clause.subject.negated) {
                (Atom::All, false) => (self.ordinary, None),
                (Atom::All, true) => (&[Noun::TEXT, Noun::EMPTY][..], None),
                (Atom::Noun(noun), true) => (self.ordinary, Some(noun)),
                _ => continue,
            };
            for &noun in nouns.iter().filter(|&&noun| Some(noun) != exception) {
                self.add(Clause { is_by_object: false, ..clause.about(noun) })?;
            }
        }
        Ok(())
    }

    fn add_mimicked(&mut self) -> Result<(), Exhausted> {
        if self.clauses.iter().all(|clause| clause.verb != Known::Mimic) {
            return Ok(());
        }
        self.spread(|clause| clause.verb == Known::Mimic)?;
        let models = self.clauses.len();
        for mimic in self.undenied(|clause| clause.verb == Known::Mimic)? {
            self.spend(models)?;
            for index in 0..models {
                let model = &self.clauses[index];
                if model.verb != Known::Mimic && mimic.says(Known::Mimic, Atom::Noun(model.subject)) {
                    self.add(model.about(mimic.subject).guarded(mimic.guard.tests()))?;
                }
            }
        }
        Ok(())
    }

    /// The clauses that make something a member, by group.
    fn members(&mut self) -> Result<HashMap<WordId, Vec<Clause>>, Exhausted> {
        let joined = |clause: &Clause| {
            clause.argument.atom.group().filter(|_| clause.verb == Known::Is && !clause.argument.negated)
        };
        let mut members: HashMap<_, Vec<_>> = HashMap::default();
        for clause in self.undenied(|clause| joined(clause).is_some())? {
            joined(&clause)
                .into_iter()
                .for_each(|group| members.entry(group).or_default().push(clause.clone()));
        }
        Ok(members)
    }

    fn add_grouped(&mut self, spelled: &[Clause<Literal>]) -> Result<(), Exhausted> {
        let said_of_groups = spelled.iter().filter_map(|clause| Some((clause.subject.atom.group()?, clause)));
        let (mut passing, others): (Vec<_>, Vec<_>) = said_of_groups.partition(|&(group, clause)| {
            clause.verb == Known::Is && clause.argument.atom.group().is_some_and(|other| other != group)
        });
        // GROUP IS GROUP2 passes members on, so it waits until GROUP has all of its own.
        while !passing.is_empty() {
            self.spend(8 * (passing.len() + self.clauses.len()))?;
            let fed: foldhash::HashSet<_> = passing.iter().map(|(_, clause)| clause.argument.atom).collect();
            let next = passing.iter().position(|&(group, _)| !fed.contains(&Atom::Group(group)));
            let (group, clause) = passing.remove(next.unwrap_or(0));
            let members = self.members()?.remove(&group).unwrap_or_default();
            self.add_for_group(group, clause, &members)?;
        }
        let members = if others.is_empty() { HashMap::default() } else { self.members()? };
        others.into_iter().try_for_each(|(group, clause)| {
            self.add_for_group(group, clause, members.get(&group).map_or(&[], Vec::as_slice))
        })
    }

    fn add_for_group(
        &mut self,
        group: WordId,
        clause: &Clause<Literal>,
        members: &[Clause],
    ) -> Result<(), Exhausted> {
        if clause.subject.negated {
            self.spend(self.ordinary.len() * members.len())?;
            for &noun in self.ordinary {
                let own = || members.iter().filter(|member| member.subject == noun);
                if own().all(|member| !member.guard.is_plain()) {
                    let outside: Vec<_> = own().map(|member| Test::Outside(member.guard.clone())).collect();
                    self.add(clause.about(noun).guarded(&outside))?;
                }
            }
            return Ok(());
        }
        for member in members {
            let own = Clause { is_by_object: member.is_by_object, ..clause.about(member.subject) };
            let own = own.guarded(member.guard.tests());
            if clause.verb == Known::Is && clause.argument.atom == Atom::Group(group) {
                for other in members {
                    let argument = Literal { atom: Atom::Noun(other.subject), ..clause.argument };
                    self.add(Clause { argument, ..own.clone() })?;
                }
            } else {
                self.add(own)?;
            }
        }
        Ok(())
    }

    /// Replaces the argument ALL with each ordinary noun, and GROUP with each member. The game asks a
    /// member's conditions of the rule's subject.
    fn spread(&mut self, is_wanted: impl Fn(&Clause) -> bool) -> Result<(), Exhausted> {
        let is_plural = |clause: &mut Clause| {
            is_wanted(clause) && matches!(clause.argument.atom, Atom::All | Atom::Group(_))
        };
        let plural: Vec<Clause> = self.clauses.extract_if(.., is_plural).collect();
        if plural.is_empty() {
            return Ok(());
        }
        let members = self.members()?;
        for clause in plural {
            let nouns: Vec<(Noun, &[Test])> = match clause.argument.atom {
                Atom::Group(group) => {
                    let members = members.get(&group).into_iter().flatten();
                    members.map(|member| (member.subject, member.guard.tests())).collect()
                }
                _ => self.ordinary.iter().map(|&noun| (noun, &[][..])).collect(),
            };
            for (noun, tests) in nouns {
                let argument = Literal { atom: Atom::Noun(noun), ..clause.argument };
                self.add(Clause { argument, ..clause.clone() }.guarded(tests))?;
            }
        }
        Ok(())
    }

    /// The wanted clauses that no plain rule cancels, each suspended by the rules with conditions that would.
    fn undenied(&self, is_wanted: impl Fn(&Clause) -> bool) -> Result<Vec<Clause>, Exhausted> {
        let mut guards: HashMap<_, Vec<&Guard>> = HashMap::default();
        for clause in &self.clauses {
            if clause.argument.negated || clause.says(Known::Is, Atom::Noun(clause.subject)) {
                guards.entry((clause.subject, clause.verb, clause.argument)).or_default().push(&clause.guard);
            }
        }
        let (mut clauses, mut tests) = (Vec::new(), 0);
        for clause in self.clauses.iter().filter(|clause| is_wanted(clause)) {
            let said =
                |verb, argument| guards.get(&(clause.subject, verb, argument)).map_or(&[][..], Vec::as_slice);
            let Literal { atom, negated } = clause.argument;
            let own = Atom::Noun(clause.subject);
            let mut against: Vec<&Guard> = Vec::new();
            if !negated {
                against.extend(said(clause.verb, Literal::denied(atom)));
                if clause.verb == Known::Write {
                    against.extend(said(Known::Is, Literal::denied(Atom::Noun(Noun::TEXT))));
                }
                if clause.is_change() && said(Known::Is, Literal::denied(own)).is_empty() {
                    against.extend(said(Known::Is, Literal::plain(own)));
                }
            }
            tests += against.len();
            if tests > TESTS_PER_CLAUSE * self.most_clauses {
                return Err(Exhausted);
            }
            if !against.iter().any(|guard| guard.is_plain()) {
                let unless: Vec<_> = against.into_iter().cloned().map(Test::Unless).collect();
                clauses.push(clause.clone().guarded(&unless));
            }
        }
        Ok(clauses)
    }
}

impl Clause {
    /// Whether the rule turns its subject into something else, or into nothing.
    pub fn is_change(&self) -> bool {
        let Literal { atom, negated } = self.argument;
        match (self.verb, atom) {
            (Known::Is, Atom::Noun(noun)) => negated == (noun == self.subject),
            (Known::Is, Atom::All | Atom::Property(Known::Revert)) | (Known::Write, _) => !negated,
            _ => false,
        }
    }
}

/// An object cannot be WORD by a rule that it spells itself, unless word tiles say so too.
fn drop_unsupported_words(clauses: &mut Vec<Clause>) {
    let gives_word = |clause: &Clause| clause.says(Known::Is, Atom::Property(Known::Word));
    let supported: Vec<Noun> = clauses
        .iter()
        .filter(|clause| gives_word(clause) && !clause.is_by_object)
        .map(|clause| clause.subject)
        .collect();
    clauses.retain(|clause| !gives_word(clause) || supported.contains(&clause.subject));
}
