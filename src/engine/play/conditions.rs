//! Whether a rule's conditions hold for someone. They are tested afresh each time.

use smallvec::SmallVec;

use super::limits;
use super::position::ThingState;
use super::spot::Spot;
use super::turn::{Turn, Who};
use crate::engine::meaning::{Atom, Clause, Guard, Literal, Noun, Test};
use crate::engine::model::{Direction, Known, Move};

/// The rules whose conditions are being tested, innermost first. None of them may answer for itself.
struct QueryStack<'a> {
    clause: &'a Clause,
    outer: Option<&'a QueryStack<'a>>,
    depth: usize,
}

/// What one argument of an infix looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Matcher {
    Named(Noun),
    /// Any object but these.
    Other(Atom),
    /// An empty group, which nothing matches.
    Nobody,
}

type Matchers = SmallVec<[Matcher; 8]>;

impl Turn<'_> {
    /// Whether a rule about someone's noun holds for that one.
    #[inline(always)]
    pub fn holds(&self, clause: &Clause, who: Who) -> bool {
        clause.guard.is_plain() && !self.has_flag(who, ThingState::BROKEN)
            || self.holds_within(clause, who, None)
    }

    #[inline(never)]
    fn holds_within(&self, clause: &Clause, who: Who, outer: Option<&QueryStack>) -> bool {
        if self.has_flag(who, ThingState::BROKEN) && !clause.says(Known::Is, Atom::Property(Known::Broken)) {
            return false;
        }
        let depth = outer.map_or(0, |outer| outer.depth + 1);
        if depth > limits::DEPTH / 8 {
            self.position.give_up();
        }
        let mut askers = std::iter::successors(outer, |stack| stack.outer);
        self.position.spend(4 + depth)
            && !askers.any(|stack| std::ptr::eq(stack.clause, clause))
            && self.passes(&clause.guard, who, &QueryStack { clause, outer, depth })
    }

    fn passes(&self, guard: &Guard, who: Who, stack: &QueryStack) -> bool {
        guard.tests().iter().all(|test| match test {
            _ if !self.position.spend(2) => false,
            Test::Unless(guard) | Test::Outside(guard) => !self.passes(guard, who, stack),
            Test::Condition { word: Known::Without, negated, arguments } => {
                self.is_without(who, arguments, *negated, stack)
            }
            Test::Condition { word, negated, arguments } => {
                self.condition(*word, arguments, who, stack) != *negated
            }
        })
    }

    fn condition(&self, word: Known, arguments: &[Literal], who: Who, stack: &QueryStack) -> bool {
        let here = self.spot(who);
        let ray = |way: Direction| {
            let spots = std::iter::successors(Some(here.next(way)), move |spot| Some(spot.next(way)));
            spots.take_while(|&spot| self.position.size.contains(spot) && self.position.spend(1))
        };
        let finds = |spots: &mut dyn Iterator<Item = Spot>| {
            self.finds(who, arguments, &mut spots.flat_map(|spot| self.occupants(spot)), stack)
        };
        match word {
            Known::Idle => self.record.input == Some(Move::Wait),
            Known::Powered => self.anyone_is(Known::Power, stack),
            Known::Powered2 => self.anyone_is(Known::Power2, stack),
            Known::Powered3 => self.anyone_is(Known::Power3, stack),
            Known::Feeling => {
                arguments.iter().all(|argument| self.feels(who, argument.atom, stack) != argument.negated)
            }
            Known::Facing => self.is_facing(who, arguments, stack),
            _ if who == Who::Level => self.level_condition(word, arguments, stack),
            Known::Lonely => self.occupants(here).all(|other| other == who),
            Known::On => finds(&mut [here].into_iter()),
            Known::Near => finds(&mut (0..9).map(|index| here.plus(index / 3 - 1, index % 3 - 1))),
            Known::NextTo => finds(&mut Direction::ALL.into_iter().map(|way| here.next(way))),
            Known::Above => finds(&mut ray(Direction::Down)),
            Known::Below => finds(&mut ray(Direction::Up)),
            Known::BesideLeft => finds(&mut ray(Direction::Right)),
            Known::BesideRight => finds(&mut ray(Direction::Left)),
            Known::Seeing => self.sees(who, arguments, &mut ray(self.facing_within(who, Some(stack))), stack),
            _ => false,
        }
    }

    /// The level is on and near all that its board holds. What else is around it, only the map could tell.
    fn level_condition(&self, word: Known, arguments: &[Literal], stack: &QueryStack) -> bool {
        let is_met = matches!(word, Known::On | Known::Near)
            && self.finds(Who::Level, arguments, &mut self.everyone(), stack);
        self.record.needs_map.set(self.record.needs_map.get() || !is_met);
        is_met
    }

    fn everyone(&self) -> impl Iterator<Item = Who> {
        let spots = self.position.size.spots().take_while(|_| self.position.spend(1));
        self.position
            .all()
            .map(Who::Thing)
            .chain(spots.filter(|&spot| self.position.is_empty(spot)).map(Who::Empty))
    }

    fn everyone_named(&self, noun: Noun) -> impl Iterator<Item = Who> {
        let spots =
            self.position.size.spots().take_while(move |_| noun == Noun::EMPTY && self.position.spend(1));
        self.position
            .named(noun)
            .map(Who::Thing)
            .chain(spots.filter(|&spot| self.position.is_empty(spot)).map(Who::Empty))
    }

    fn holds_for_anyone(&self, clause: &Clause, stack: &QueryStack) -> bool {
        let level = (clause.subject == Noun::LEVEL).then_some(Who::Level);
        self.everyone_named(clause.subject)
            .chain(level)
            .any(|who| self.holds_within(clause, who, Some(stack)))
    }

    fn anyone_is(&self, property: Known, stack: &QueryStack) -> bool {
        self.rules.about(property).iter().any(|clause| self.holds_for_anyone(clause, stack))
    }

    fn own_rules(&self, who: Who, topic: Known, stack: Option<&QueryStack>) -> impl Iterator<Item = &Clause> {
        self.position.spend(self.rules.about(topic).len());
        let clauses = self.rules.about(topic).iter();
        clauses
            .filter(move |clause| clause.subject == self.noun(who) && self.holds_within(clause, who, stack))
    }

    fn is_within(&self, who: Who, property: Known, stack: &QueryStack) -> bool {
        self.own_rules(who, property, Some(stack)).next().is_some()
    }

    fn feels(&self, who: Who, property: Atom, stack: &QueryStack) -> bool {
        let topic = match property {
            Atom::Property(Known::Revert) => Known::Is,
            Atom::Property(known) => known,
            Atom::Group(_) => Known::Group,
            _ => Known::Nothing,
        };
        self.own_rules(who, topic, Some(stack)).any(|clause| clause.says(Known::Is, property))
    }

    /// An empty tile faces as its rules say, or else by chance, in a level where that can matter.
    #[inline(always)]
    pub fn facing(&self, who: Who) -> Direction {
        if let Who::Thing(id) = who { self.position[id].facing } else { self.facing_within(who, None) }
    }

    fn facing_within(&self, who: Who, stack: Option<&QueryStack>) -> Direction {
        match who {
            Who::Thing(id) => self.position[id].facing,
            Who::Level => self.position.level_facing,
            Who::Empty(_) => {
                let counts = Known::FACINGS.map(|word| self.own_rules(who, word, stack).count());
                let most = counts.into_iter().max().unwrap_or(0);
                let best: SmallVec<[Direction; 4]> =
                    Direction::ALL.into_iter().filter(|&way| counts[way as usize] == most).collect();
                best[if best.len() == 1 || !self.catalog.heeds_facing() { 0 } else { self.roll(best.len()) }]
            }
        }
    }

    fn is_facing(&self, who: Who, arguments: &[Literal], stack: &QueryStack) -> bool {
        let facing = self.facing_within(who, Some(stack));
        let is_direction = |argument: &Literal| matches!(argument.atom, Atom::Property(_));
        let is_faced = |argument: &Literal| {
            (argument.atom == Atom::Property(Known::FACINGS[facing as usize])) != argument.negated
        };
        let nouns: SmallVec<[Literal; 4]> =
            arguments.iter().copied().filter(|argument| !is_direction(argument)).collect();
        arguments.iter().filter(|argument| is_direction(argument)).all(is_faced)
            && (nouns.is_empty()
                || match who {
                    Who::Level => self.level_condition(Known::Facing, &nouns, stack),
                    _ => self.finds(who, &nouns, &mut self.occupants(self.spot(who).next(facing)), stack),
                })
    }

    fn sees(
        &self,
        who: Who,
        arguments: &[Literal],
        ray: &mut dyn Iterator<Item = Spot>,
        stack: &QueryStack,
    ) -> bool {
        let is = |other, property| self.is_within(other, property, stack);
        let visible = |spot| self.occupants(spot).filter(move |&other| !is(other, Known::Hide));
        let ends_view = |other| {
            [Known::Stop, Known::Push, Known::Pull].into_iter().any(|solid| is(other, solid))
                && !is(other, Known::Phantom)
        };
        let mut is_open = true;
        let view = ray.take_while(|&spot| {
            let was_open = is_open;
            is_open = was_open && !visible(spot).any(ends_view);
            was_open
        });
        self.finds(who, arguments, &mut view.flat_map(visible), stack)
    }

    fn is_without(&self, who: Who, arguments: &[Literal], negated: bool, stack: &QueryStack) -> bool {
        let wants = self.wants(arguments, true, stack);
        wants.iter().all(|&want| {
            self.position.spend(wants.len());
            let listed = wants.iter().filter(|&&other| other == want).count();
            let others = |all: &mut dyn Iterator<Item = Who>| {
                all.filter(|&other| other != who && self.matches(want, other, stack)).take(listed).count()
            };
            let found = match want {
                Matcher::Named(noun) => others(&mut self.everyone_named(noun)),
                _ => others(&mut self.position.all().map(Who::Thing)),
            };
            (found < listed) != negated
        })
    }

    /// Whether each argument has a thing of its own among `seen`.
    fn finds(
        &self,
        who: Who,
        arguments: &[Literal],
        seen: &mut dyn Iterator<Item = Who>,
        stack: &QueryStack,
    ) -> bool {
        let mut wants = self.wants(arguments, false, stack);
        while !wants.is_empty() && self.position.spend(wants.len()) {
            let Some(other) = seen.next() else { break };
            let plain = || wants.iter().position(|&want| want == Matcher::Named(self.noun(other)));
            let matched =
                || plain().or_else(|| wants.iter().position(|&want| self.matches(want, other, stack)));
            if let Some(index) = (other != who).then(matched).flatten() {
                wants.remove(index);
            }
        }
        wants.is_empty()
    }

    /// Everything is on, near and in sight of the level, so only a count looks for LEVEL.
    fn wants(&self, arguments: &[Literal], counts_level: bool, stack: &QueryStack) -> Matchers {
        let mut wants = Matchers::new();
        for argument in arguments {
            match argument.atom {
                atom if argument.negated => wants.push(Matcher::Other(atom)),
                Atom::Noun(Noun::LEVEL) if !counts_level => {}
                Atom::Noun(noun) => wants.push(Matcher::Named(noun)),
                Atom::All => {
                    wants.extend(self.catalog.ordinary_nouns(&self.position.late_nouns).map(Matcher::Named))
                }
                group @ Atom::Group(_) => {
                    let before = wants.len();
                    for clause in
                        self.rules.about(Known::Group).iter().filter(|clause| clause.says(Known::Is, group))
                    {
                        let want = Matcher::Named(clause.subject);
                        if !wants[before..].contains(&want) && self.holds_for_anyone(clause, stack) {
                            wants.push(want);
                        }
                    }
                    wants.extend((wants.len() == before).then_some(Matcher::Nobody));
                }
                _ => wants.push(Matcher::Nobody),
            }
        }
        wants
    }

    fn matches(&self, want: Matcher, other: Who, stack: &QueryStack) -> bool {
        let noun = self.noun(other);
        match want {
            Matcher::Named(wanted) => noun == wanted,
            Matcher::Other(Atom::All) => noun < Noun::LEVEL,
            Matcher::Other(group @ Atom::Group(_)) => noun >= Noun::LEVEL && !self.feels(other, group, stack),
            Matcher::Other(atom) => noun >= Noun::LEVEL && atom != Atom::Noun(noun),
            Matcher::Nobody => false,
        }
    }
}
