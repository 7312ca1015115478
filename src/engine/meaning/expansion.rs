//! Spells out all that a board's rules say of each of its nouns, for play.
//!
//! `implications` answers single questions about the same implied rules, for boards of any size.
//! Play asks millions, and needs their number and conditions too, so here they are all built.

use foldhash::HashMap;

use super::{Clause, Guard, Noun, Sense, Signed, Test};
use crate::engine::grammar::Exhausted;
use crate::engine::model::Known;

/// The most rules, spelled and implied, that are played.
pub const MAX_CLAUSES: usize = 10_000;
/// The most tests in all their guards.
const MAX_TESTS: usize = 200_000;

/// The clauses in force: first the spelled ones, in their order. `ordinary` are the nouns of ALL.
pub fn expand(spelled: &[Clause<Signed>], ordinary: &[Noun]) -> Result<Vec<Clause>, Exhausted> {
    let mut expansion = Expansion { ordinary, clauses: Vec::new(), tests: 0 };
    expansion.add_named(spelled)?;
    expansion.add_quantified(spelled)?;
    expansion.add_mimicked()?;
    expansion.add_grouped(spelled)?;
    expansion.spread_arguments()?;
    let mut clauses = expansion.undenied(|_| true)?;
    drop_unsupported_words(&mut clauses);
    Ok(clauses)
}

struct Expansion<'a> {
    ordinary: &'a [Noun],
    clauses: Vec<Clause>,
    tests: usize,
}

impl Expansion<'_> {
    fn add(&mut self, clause: Clause) -> Result<(), Exhausted> {
        self.tests += clause.guard.tests().len();
        self.clauses.push(clause);
        if self.clauses.len() > MAX_CLAUSES || self.tests > MAX_TESTS { Err(Exhausted) } else { Ok(()) }
    }

    fn add_named(&mut self, spelled: &[Clause<Signed>]) -> Result<(), Exhausted> {
        for clause in spelled {
            if let Signed { sense: Sense::Noun(noun), negated: false } = clause.subject {
                self.add(clause.about(noun))?;
            }
        }
        let argument = Signed::plain(Sense::Property(Known::Push));
        self.add(Clause {
            subject: Noun::TEXT,
            verb: Known::Is,
            argument,
            guard: Guard::default(),
            is_by_object: false,
            is_repeat: false,
        })
    }

    fn add_quantified(&mut self, spelled: &[Clause<Signed>]) -> Result<(), Exhausted> {
        for clause in spelled {
            let (nouns, exception) = match (clause.subject.sense, clause.subject.negated) {
                (Sense::All, false) => (self.ordinary, None),
                (Sense::All, true) => (&[Noun::TEXT, Noun::EMPTY][..], None),
                (Sense::Noun(noun), true) => (self.ordinary, Some(noun)),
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
            for index in 0..models {
                let model = &self.clauses[index];
                if model.verb != Known::Mimic && mimic.says(Known::Mimic, Sense::Noun(model.subject)) {
                    self.add(model.about(mimic.subject).guarded(mimic.guard.tests()))?;
                }
            }
        }
        Ok(())
    }

    /// The rules that make something a member of a group.
    fn members(&self, group: Known) -> Result<Vec<Clause>, Exhausted> {
        self.undenied(|clause| clause.says(Known::Is, Sense::Group(group)))
    }

    fn add_grouped(&mut self, spelled: &[Clause<Signed>]) -> Result<(), Exhausted> {
        let group_of = |signed: Signed| match signed.sense {
            Sense::Group(group) => Some(group),
            _ => None,
        };
        let said_of_groups = spelled.iter().filter_map(|clause| Some((group_of(clause.subject)?, clause)));
        let (mut passing, others): (Vec<_>, Vec<_>) = said_of_groups.partition(|&(group, clause)| {
            clause.verb == Known::Is && group_of(clause.argument).is_some_and(|other| other != group)
        });
        // A group passes its members on once it has all of its own.
        while !passing.is_empty() {
            let is_fed = |group| passing.iter().any(|(_, clause)| group_of(clause.argument) == Some(group));
            let fed = Known::GROUPS.map(|group| is_fed(group).then_some(group));
            let next = passing.iter().position(|&(group, _)| !fed.contains(&Some(group))).unwrap_or(0);
            let (group, clause) = passing.remove(next);
            self.add_for_group(group, clause, &self.members(group)?)?;
        }
        let members = match others.is_empty() {
            true => return Ok(()),
            false => Known::GROUPS.map(|group| self.members(group)),
        };
        for (group, clause) in others {
            let members = members[group as usize - Known::Group as usize].as_ref().map_err(|&error| error)?;
            self.add_for_group(group, clause, members)?;
        }
        Ok(())
    }

    fn add_for_group(
        &mut self,
        group: Known,
        clause: &Clause<Signed>,
        members: &[Clause],
    ) -> Result<(), Exhausted> {
        if clause.subject.negated {
            for &noun in self.ordinary {
                let own = || members.iter().filter(|member| member.subject == noun);
                if own().all(|member| !member.guard.is_plain()) {
                    let outside: Vec<_> = own().map(|member| Test::Unless(member.guard.clone())).collect();
                    self.add(clause.about(noun).guarded(&outside))?;
                }
            }
            return Ok(());
        }
        for member in members {
            let own = Clause { is_by_object: member.is_by_object, ..clause.about(member.subject) };
            let own = own.guarded(member.guard.tests());
            if clause.verb == Known::Is && clause.argument.sense == Sense::Group(group) {
                for other in members {
                    let argument = Signed { sense: Sense::Noun(other.subject), ..clause.argument };
                    self.add(Clause { argument, ..own.clone() })?;
                }
            } else {
                self.add(own)?;
            }
        }
        Ok(())
    }

    fn spread_arguments(&mut self) -> Result<(), Exhausted> {
        self.spread(|clause| clause.verb != Known::Is)
    }

    /// Replaces the argument ALL with each ordinary noun, and GROUP with each member. The game asks a
    /// member's conditions of the rule's subject.
    fn spread(&mut self, is_wanted: impl Fn(&Clause) -> bool) -> Result<(), Exhausted> {
        let is_plural = |clause: &mut Clause| {
            is_wanted(clause) && matches!(clause.argument.sense, Sense::All | Sense::Group(_))
        };
        let plural: Vec<Clause> = self.clauses.extract_if(.., is_plural).collect();
        if plural.is_empty() {
            return Ok(());
        }
        let members = Known::GROUPS.map(|group| self.members(group));
        for clause in plural {
            let nouns: Vec<(Noun, &[Test])> = match clause.argument.sense {
                Sense::Group(group) => {
                    let members = members[group as usize - Known::Group as usize].as_ref();
                    members
                        .map_err(|&error| error)?
                        .iter()
                        .map(|member| (member.subject, member.guard.tests()))
                        .collect()
                }
                _ => self.ordinary.iter().map(|&noun| (noun, &[][..])).collect(),
            };
            for (noun, tests) in nouns {
                let argument = Signed { sense: Sense::Noun(noun), ..clause.argument };
                self.add(Clause { argument, ..clause.clone() }.guarded(tests))?;
            }
        }
        Ok(())
    }

    /// The wanted clauses that no plain rule cancels, each suspended by the rules with conditions that would.
    fn undenied(&self, is_wanted: impl Fn(&Clause) -> bool) -> Result<Vec<Clause>, Exhausted> {
        let mut guards: HashMap<_, Vec<&Guard>> = HashMap::default();
        for clause in &self.clauses {
            if clause.argument.negated || clause.says(Known::Is, Sense::Noun(clause.subject)) {
                guards.entry((clause.subject, clause.verb, clause.argument)).or_default().push(&clause.guard);
            }
        }
        let (mut clauses, mut tests) = (Vec::new(), 0);
        for clause in self.clauses.iter().filter(|clause| is_wanted(clause)) {
            let said =
                |verb, argument| guards.get(&(clause.subject, verb, argument)).map_or(&[][..], Vec::as_slice);
            let Signed { sense, negated } = clause.argument;
            let own = Sense::Noun(clause.subject);
            let mut against: Vec<&Guard> = Vec::new();
            if !negated {
                against.extend(said(clause.verb, Signed::denied(sense)));
                if clause.verb == Known::Write {
                    against.extend(said(Known::Is, Signed::denied(Sense::Noun(Noun::TEXT))));
                }
                if clause.is_change() && said(Known::Is, Signed::denied(own)).is_empty() {
                    against.extend(said(Known::Is, Signed::plain(own)));
                }
            }
            tests += against.len();
            if tests > MAX_TESTS {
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
        let Signed { sense, negated } = self.argument;
        match (self.verb, sense) {
            (Known::Is, Sense::Noun(noun)) => negated == (noun == self.subject),
            (Known::Is, Sense::All | Sense::Property(Known::Revert)) | (Known::Write, _) => !negated,
            _ => false,
        }
    }
}

/// An object cannot be WORD by a rule that it spells itself, unless word tiles say so too.
fn drop_unsupported_words(clauses: &mut Vec<Clause>) {
    let gives_word = |clause: &Clause| clause.says(Known::Is, Sense::Property(Known::Word));
    let supported: Vec<Noun> = clauses
        .iter()
        .filter(|clause| gives_word(clause) && !clause.is_by_object)
        .map(|clause| clause.subject)
        .collect();
    clauses.retain(|clause| !gives_word(clause) || supported.contains(&clause.subject));
}
