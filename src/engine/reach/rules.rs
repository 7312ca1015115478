//! Which rules may be spelled, and which of the starting ones are spelled for good.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::bodies::{Bodies, Body};
use crate::engine::grammar::{
    Claim, Exhausted, Placement, PossibleRule, PossibleRules, Sentence, add_possible_rules,
};
use crate::engine::meaning::{Atom, Noun, RuleBounds, Rulebook, may_be_cancelled};
use crate::engine::model::{Axis, Cell, Direction, Known, Lexicon, Physics, Role, TileSet, WordId, WordSet};

/// A rule of the start, at its index in the rulebook.
struct StartRule {
    claim: Claim,
    sentence: usize,
    /// How many of the sentence's words it needs. Words after its argument may come and go.
    length: usize,
    /// Its words never move, and no word can change how they read.
    is_fixed: bool,
    /// It is fixed, and never cancelled.
    is_permanent: bool,
}

struct StartSentence {
    sentence: Sentence,
    /// The body and the tile of each word. Empty where a stack or an object makes the reading unsure.
    words: SmallVec<[(usize, Cell); 4]>,
}

pub struct Rules {
    sentences: Vec<StartSentence>,
    starting: Vec<StartRule>,
    pub possible: PossibleRules,
    /// A rule in normal form, and whether it is taken to be always in force, or never.
    pub assumed: Option<(String, bool)>,
}

impl Rules {
    pub fn new(book: &Rulebook, bodies: &Bodies) -> Self {
        let sentences = book.sentences.iter().map(|sentence| {
            let word = |object| {
                let (body, cell) = (bodies.body_of(object)?, book.board.cell(object));
                (bodies.list[body].noun == Noun::TEXT && book.tiles.at(cell).len() == 1)
                    .then_some((body, cell))
            };
            let words = sentence.objects.iter().copied().map(word).collect::<Option<_>>();
            StartSentence { sentence: sentence.clone(), words: words.unwrap_or_default() }
        });
        let (mut starting, mut possible) = (Vec::new(), PossibleRules::default());
        for rule in &book.rules {
            let Sentence { objects, conditions, .. } = &book.sentences[rule.sentence];
            let is_whole_word = book.role(rule.argument.object) != Some(Role::Letter);
            let place = objects.iter().position(|&object| object == rule.argument.object && is_whole_word);
            let (claim, length) = (rule.claim(), place.map_or(objects.len(), |place| place + 1));
            starting.push(StartRule {
                claim,
                sentence: rule.sentence,
                length,
                is_fixed: true,
                is_permanent: false,
            });
            possible.insert(PossibleRule { claim, has_conditions: !conditions.is_empty(), is_marked: false });
        }
        Self { sentences: sentences.collect(), starting, possible, assumed: None }
    }

    /// The indices in the rulebook of the rules that are in force after any moves.
    pub fn permanent(&self) -> impl Iterator<Item = usize> {
        (0..self.starting.len()).filter(|&index| self.starting[index].is_permanent)
    }

    /// Reads the words wherever they may be. Returns whether that changes what is known of the rules.
    pub fn read(&mut self, bodies: &mut Bodies) -> Result<bool, Exhausted> {
        let placements = bodies.placements(None)?;
        let before = (self.possible.len(), self.starting.iter().filter(|rule| rule.is_fixed).count());
        self.distrust(bodies, &placements)?;
        let found = self.spell(bodies, &placements)?;
        let lexicon = &bodies.start.catalog.lexicon;
        let allowed =
            Vec::from_iter(found.into_iter().filter(|rule| self.assumption(rule, lexicon) != Some(false)));
        self.possible.extend(allowed);
        let has_changed =
            before != (self.possible.len(), self.starting.iter().filter(|rule| rule.is_fixed).count());
        if has_changed {
            self.interpret(bodies)?;
        }
        let may_shift_far = bodies.rules.any.has(Known::Shift) && !self.shifts_one_tile(bodies, &placements);
        Ok(std::mem::replace(&mut bodies.may_shift_far, may_shift_far) != may_shift_far || has_changed)
    }

    fn assumption(&self, rule: &PossibleRule, lexicon: &Lexicon) -> Option<bool> {
        let is_meant = |(text, _): &&(String, bool)| !rule.has_conditions && rule.text(lexicon) == *text;
        self.assumed.as_ref().filter(is_meant).map(|&(_, is_in_force)| is_in_force)
    }

    /// Stops trusting each starting rule whose words may go, or may get a word such as NOT in front.
    fn distrust(&mut self, bodies: &mut Bodies, placements: &[Placement]) -> Result<(), Exhausted> {
        bodies.budget.spend(self.starting.len() * placements.len())?;
        let lexicon = &bodies.start.catalog.lexicon;
        let role = |placement: &Placement| lexicon.role(placement.word);
        let may_have_conditions = placements
            .iter()
            .any(|placement| matches!(role(placement), Role::Prefix | Role::Infix | Role::Letter));
        for rule in self.starting.iter_mut().filter(|rule| rule.is_fixed) {
            let StartSentence { sentence, words } = &self.sentences[rule.sentence];
            rule.is_fixed = words.get(..rule.length).is_some_and(|words| {
                let before = words[0].1.step(sentence.axis, -1);
                words.iter().all(|&(body, cell)| bodies.list[body].anchored.contains(cell))
                    && (placements.iter().filter(|placement| placement.tiles.contains(before))).all(
                        |placement| {
                            sentence.survives(lexicon.dialect(), role(placement), may_have_conditions)
                        },
                    )
            });
        }
        Ok(())
    }

    /// The rules that these placements could spell.
    pub fn spell(&self, bodies: &mut Bodies, placements: &[Placement]) -> Result<PossibleRules, Exhausted> {
        let (mut rules, unsettled) = (PossibleRules::default(), bodies.unsettled_words());
        let lexicon = &bodies.start.catalog.lexicon;
        let has_letters = placements.iter().any(|placement| lexicon.role(placement.word) == Role::Letter);
        for axis in Axis::BOTH {
            // In a fixed `NOT BABA IS YOU`, no sentence ever starts at BABA.
            let mut inside = bodies.none();
            for rule in self.starting.iter().filter(|rule| rule.is_fixed && !has_letters) {
                let StartSentence { sentence, words } = &self.sentences[rule.sentence];
                let head = &words
                    [..sentence.objects.iter().position(|&object| object == sentence.verb).unwrap_or(0)];
                if sentence.axis == axis && head.iter().all(|&(_, cell)| !unsettled.contains(cell)) {
                    head.iter().skip(1).for_each(|&(_, cell)| inside.insert(cell));
                }
            }
            add_possible_rules(
                lexicon,
                placements,
                (axis, &(&bodies.board - &inside)),
                &mut rules,
                &mut bodies.budget,
            )?;
        }
        // One tile cannot be both the subject and the argument.
        let (not, mut repeats) = (lexicon.word_for(Known::Not), HashMap::default());
        let mut is_scarce =
            |word| !has_letters && !*repeats.entry(word).or_insert_with(|| bodies.may_repeat(word));
        rules.retain(|&PossibleRule { claim: (subject, _, argument), .. }| {
            !(subject.word == argument.word && is_scarce(subject.word)
                || subject.negated && argument.negated && not.is_some_and(&mut is_scarce))
        });
        bodies.spend(repeats.len() * 8 * bodies.list.len())?;
        Ok(rules)
    }

    /// Works out what may hold, and what always holds, for each noun.
    pub fn interpret(&mut self, bodies: &mut Bodies) -> Result<(), Exhausted> {
        bodies.budget.spend(self.possible.len() * (200 + self.starting.len()))?;
        let (catalog, is_keke) = (&bodies.start.catalog, bodies.physics == Physics::Keke);
        let (lexicon, nouns) = (&*catalog.lexicon, &catalog.nouns);
        let claims = || self.possible.iter().map(|rule| rule.claim);
        let unconditional = self.possible.iter().filter(|rule| !rule.has_conditions).map(|rule| rule.claim);
        let cancellable =
            may_be_cancelled(lexicon, nouns, self.starting.iter().map(|rule| rule.claim), unconditional);
        let is_assumed = |rule: &PossibleRule| {
            let is_property = lexicon.role(rule.claim.2.word) == Role::Property;
            is_property
                && catalog.first_late_noun.index() == nouns.count()
                && self.assumption(rule, lexicon) == Some(true)
        };
        let mut is_certain: Vec<bool> = self.possible.iter().map(is_assumed).collect();
        for (rule, is_cancellable) in self.starting.iter_mut().zip(cancellable) {
            rule.is_permanent = rule.is_fixed && !is_cancellable;
            let (subject, _, argument) = rule.claim;
            let noun = nouns.atom(lexicon, subject.word).noun().filter(|_| !subject.negated);
            // Keke's X IS X protects only once an X has existed.
            let is_idle = is_keke
                && subject == argument
                && bodies.start.things.iter().all(|thing| Some(catalog.facts(thing.0).noun) != noun);
            // Letters can add a noun to ALL in the middle of a turn.
            let may_grow = noun.is_none() && catalog.first_late_noun.index() < nouns.count();
            let plain = PossibleRule { claim: rule.claim, has_conditions: false, is_marked: false };
            let is_plain = self.sentences[rule.sentence].sentence.conditions.is_empty();
            if let Some(index) =
                self.possible.get_index_of(&plain).filter(|_| is_plain && !is_idle && !may_grow)
            {
                is_certain[index] |= rule.is_permanent;
            }
        }
        let ordinary: Vec<_> = bodies.ordinary_nouns().collect();
        let rules = RuleBounds::new(lexicon, nouns, claims().zip(is_certain), &ordinary)?;
        bodies.may_have_conditions = self.possible.iter().any(|rule| rule.has_conditions);

        let is_unplayed = |word| !lexicon.is_played(word);
        let is_condition = |word| lexicon.role(word) != Role::Property && lexicon.role(word) != Role::Verb;
        let words = || catalog.kinds().iter().filter_map(|kind| kind.word);
        if claims()
            .any(|(subject, verb, argument)| [subject.word, verb, argument.word].into_iter().any(is_unplayed))
            || bodies.may_have_conditions && words().any(|word| is_unplayed(word) && is_condition(word))
            || rules.any.meets(WordSet::UNTRACKED)
            || rules.clauses.iter().any(|(_, clause)| clause.argument.atom == Atom::Property(Known::Revert))
            || [Noun::EMPTY, Noun::LEVEL].iter().any(|noun| rules.may[noun.index()] != WordSet::default())
        {
            return Err(Exhausted);
        }
        bodies.rules = rules;
        Ok(())
    }

    /// A belt carries a thing one tile for each rule and each belt under it. This is whether that is always one.
    fn shifts_one_tile(&self, bodies: &Bodies, placements: &[Placement]) -> bool {
        let lexicon = &bodies.start.catalog.lexicon;
        let is_shift = |word| lexicon.means(word, Known::Shift);
        let belts: Vec<_> = bodies.that_may_be(Known::Shift).collect();
        let (mut words, mut lines) = (bodies.none(), bodies.none());
        for placement in placements {
            words.add(&placement.tiles);
            if is_shift(placement.word) {
                lines.add(&placement.tiles);
            }
        }
        let shifts = lines.clone();
        for way in Direction::ALL {
            let mut line = shifts.clone();
            line.spread(way, &words);
            lines.add(&line);
        }
        let mut rules = self.starting.iter().filter(|rule| is_shift(rule.claim.2.word));
        matches!((rules.next(), rules.next()), (Some(only), None) if only.is_fixed)
            && bodies.rules.clauses.iter().filter(|(topic, _)| *topic == Known::Shift).count() == 1
            && placements.iter().all(|placement| lexicon.role(placement.word) != Role::Letter)
            && !lines.meets(&bodies.unsettled_words())
            && belts.iter().all(|&one| belts.iter().all(|&other| bodies.contact(one, other).is_none()))
    }
}

impl Bodies {
    /// What a body's things may read as.
    pub fn word(&self, body: usize) -> Option<WordId> {
        let is_word = self.list[body].noun == Noun::TEXT || self.may_be(body, Known::Word);
        self.start.catalog.facts(self.list[body].kind).word.filter(|_| is_word)
    }

    /// Where each word may be. The body that is `marked` gets a placement of its own.
    pub fn placements(&mut self, marked: Option<usize>) -> Result<Vec<Placement>, Exhausted> {
        self.spend(4 * self.list.len())?;
        let mut placements: Vec<Placement> = Vec::new();
        for (index, body) in self.list.iter().enumerate() {
            let (Some(word), is_marked) = (self.word(index), marked == Some(index)) else { continue };
            match placements.iter_mut().find(|other| (other.word, other.is_marked) == (word, is_marked)) {
                Some(same) => _ = same.tiles.add(&body.tiles),
                None => placements.push(Placement { word, tiles: body.tiles.clone(), is_marked }),
            }
        }
        Ok(placements)
    }

    /// The tiles whose words may come or go. An object may stop being WORD where it stands.
    fn unsettled_words(&self) -> TileSet {
        let mut tiles = self.none();
        for (_, body) in self.list.iter().enumerate().filter(|&(index, _)| self.word(index).is_some()) {
            tiles.add(&if body.noun == Noun::TEXT { body.unsettled() } else { body.tiles.clone() });
        }
        tiles
    }

    /// Whether two tiles with this word may stand in one unbroken line of words.
    fn may_repeat(&self, word: WordId) -> bool {
        let lexicon = &self.start.catalog.lexicon;
        let is_alike =
            |other| other == word || lexicon.role(word) == Role::Not && lexicon.role(other) == Role::Not;
        let words = (0..self.list.len()).filter(|&body| self.word(body).is_some());
        let (lines, mut earlier) = (self.union(words.clone()), self.none());
        words.filter(|&body| self.word(body).is_some_and(is_alike)).any(|body| {
            let Body { tiles, is_single, .. } = &self.list[body];
            let others = if *is_single { earlier.clone() } else { &earlier | tiles };
            earlier.add(tiles);
            Direction::ALL.into_iter().any(|way| {
                let mut line = &tiles.shifted(way) & &lines;
                line.spread(way, &lines);
                line.shifted(way).meets(&others)
            })
        })
    }
}
