//! The game's turn, for a search.

use smallvec::SmallVec;

use super::codec::{self, Codec, Input};
use super::{Ground, Simulation};
use crate::engine::meaning::Noun;
use crate::engine::model::Known::{self, *};
use crate::engine::model::{self, Direction, WordId, WordSet};
use crate::engine::play::event::Outcome;
use crate::engine::play::position::{Id, Position};
use crate::engine::play::reader::ParsedRules;
use crate::engine::play::spot::Spot;
use crate::engine::play::start::StartState;
use crate::engine::play::world::World;

#[derive(Clone)]
pub struct GameSimulation {
    world: World,
    codec: Codec,
    first_parsed: ParsedRules,
    loaded: (Position, ParsedRules),
}

impl GameSimulation {
    pub fn new(world: World) -> Self {
        let catalog = &world.start.catalog;
        let keeps_facing = (0..catalog.nouns.count() as u16)
            .map(|noun| catalog.heeds_facing() && catalog.may_be_subject(Noun(noun)));
        Self {
            codec: Codec {
                start: world.position.clone(),
                keeps_facing: keeps_facing.collect(),
                keeps_origin: catalog.words.has(Revert),
            },
            first_parsed: world.parsed.clone(),
            loaded: (world.position.clone(), world.parsed.clone()),
            world,
        }
    }

    fn nouns(&self) -> impl Iterator<Item = Noun> + use<> {
        (0..self.world.start.catalog.nouns.count() as u16).map(Noun)
    }
}

impl Simulation for GameSimulation {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn start(&self) -> &StartState {
        &self.world.start
    }

    fn position(&self) -> &Position {
        &self.world.position
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        self.codec.save(&self.world.position, bytes);
        bytes.push(self.world.position.level_facing as u8 ^ Direction::Down as u8);
        codec::trim(bytes, start);
    }

    fn load(&mut self, bytes: &[u8]) {
        let (world, input) = (&mut self.world, &mut Input(bytes));
        world.position.copy_from(&self.codec.start);
        world.parsed.copy_from(&self.first_parsed);
        world.begin(None);
        if world.reader.make_room(&world.start.catalog, &mut world.parsed) {
            world.update_rules();
            self.first_parsed.copy_from(&world.parsed);
        }
        self.codec.load(&world.start.catalog, &mut world.position, input);
        world.position.level_facing = Direction::ALL[input.number() ^ Direction::Down as usize];
        world.position.sort_tiles();
        if world.parsed.is_stale(&world.position) || !world.position.late_nouns.is_empty() {
            world.update_rules();
        }
        if world.position.next_id() > world.position.starters() {
            world.position.floaters = None;
        }
        world.prepare_layers();
        self.loaded.0.copy_from(&world.position);
        self.loaded.1.copy_from(&world.parsed);
    }

    fn rewind(&mut self) {
        self.world.position.copy_from(&self.loaded.0);
        self.world.parsed.copy_from(&self.loaded.1);
        self.world.begin(None);
    }

    fn play(&mut self, input: model::Move) -> Outcome {
        self.world.play(input)
    }

    fn used_chance(&self) -> bool {
        self.world.record.dice.get().is_some()
    }

    fn memory(&self) -> usize {
        self.world.reader.memory() + 4 * self.world.position.memory()
    }

    fn fingerprint(&self) -> u64 {
        self.world.rules().fingerprint
    }

    fn rule_hashes(&self, hashes: &mut Vec<u64>) {
        hashes.clear();
        hashes.extend(
            self.world
                .rules()
                .spelled
                .iter()
                .filter(|(_, is_in_force)| *is_in_force)
                .map(|(rule, _)| rule.hash),
        );
    }

    fn is_in_force(&self, rule: &str) -> bool {
        self.world.rules().spelled.iter().any(|(spelled, is_in_force)| *is_in_force && spelled.text == rule)
    }

    fn plays(&self, word: WordId) -> bool {
        self.world.start.catalog.lexicon.is_played(word)
    }

    fn topics(&self, topics: &mut Vec<WordSet>) {
        topics.clear();
        topics.extend(self.nouns().map(|noun| self.world.rules().of(noun)));
    }

    fn conditional_topics(&mut self, things: &mut Vec<(Id, WordSet)>) {
        things.clear();
        if !self.world.rules().has_guards {
            return;
        }
        let nouns = self.nouns();
        self.world.begin(None);
        self.world.ask(|turn| {
            for noun in nouns.filter(|&noun| turn.rules.of(noun) != turn.rules.plainly_of(noun)) {
                let (all, plain) = (turn.rules.of(noun), turn.rules.plainly_of(noun));
                let unsure = Known::EVERY.iter().copied().filter(|&word| all.has(word) && !plain.has(word));
                let unsure: SmallVec<[Known; 8]> = unsure.collect();
                let holding = |id| {
                    unsure
                        .iter()
                        .filter(|&&word| turn.is(id, word))
                        .fold(plain, |own, &word| own.and(&[word]))
                };
                things.extend(turn.position.named(noun).map(|id| (id, holding(id))));
            }
        });
    }

    fn present_noun(&self, noun: Noun) -> Noun {
        noun
    }

    fn heeds_moves_when_stuck(&self) -> bool {
        // IDLE is a condition.
        self.world.start.catalog.words.has(Idle)
    }

    fn may_settle_late(&self) -> bool {
        !self.world.rules().topics.is_within(WordSet::PROMPT)
    }

    fn walker(&self, grounds: &mut Vec<Ground>, uneven: &mut Vec<Spot>) -> Option<Id> {
        let (rules, position) = (self.world.rules(), &self.world.position);
        if rules.has_guards
            || [Noun::EMPTY, Noun::LEVEL].iter().any(|&noun| rules.of(noun) != WordSet::default())
        {
            return None;
        }
        let with = |topics: WordSet| {
            self.nouns()
                .filter(move |&noun| rules.of(noun).meets(topics))
                .flat_map(|noun| position.named(noun))
        };
        let mut players = with(WordSet::of(&[You]));
        let walker =
            players.next().filter(|&id| players.next().is_none() && position[id].noun != Noun::TEXT)?;
        let own = rules.of(position[walker].noun);
        // What a belt or a fall moves in a loop can swap or eat even a walker that is no obstacle.
        let is_in_the_way = !own.is_within(WordSet::UNSEEN) || rules.topics.meets(WordSet::ACTS_AHEAD);
        let is_watched = with(WordSet::WATCHFUL).next().is_some()
            || is_in_the_way && with(WordSet::PRESSING).next().is_some();
        // Even the board's edge breaks a WEAK walker, and play goes on with what it drops.
        if is_watched || !own.is_within(WordSet::WALKER) || own.has(Weak) && own.has(Has) {
            return None;
        }
        grounds.clear();
        grounds.extend(
            self.nouns()
                .map(|noun| if noun == Noun::TEXT { Ground::Eventful } else { ground(own, rules.of(noun)) }),
        );
        uneven.clear();
        // A step away from something PULL takes it along.
        for id in with(WordSet::of(&[Pull])).filter(|&id| id != walker) {
            uneven.extend(Direction::ALL.map(|way| position[id].spot.next(way)));
        }
        Some(walker)
    }

    fn place(&mut self, walker: Id, spot: Spot) {
        self.world.position.relocate(walker, spot);
        self.world.position.face(walker, Direction::default());
        self.world.position.sort_tiles();
    }
}

fn ground(walker: WordSet, other: WordSet) -> Ground {
    let touches = walker.has(Float) == other.has(Float);
    let reacts =
        |[one, two]: [Known; 2]| walker.has(one) && other.has(two) || walker.has(two) && other.has(one);
    let is_partner = touches && reacts([Open, Shut]);
    let is_quiet =
        !touches || !is_partner && !reacts([Hot, Melt]) && !walker.meets(WordSet::of(&[Sink, Weak]));
    let quiet = WordSet::INERT.with(WordSet::PAIRED);
    let is_wall =
        other.has(Stop) && !other.meets(WordSet::of(&[Push, Swap, Weak])) && !is_partner && !walker.has(Weak);
    let is_fatal = touches
        && !walker.has(Has)
        && other.meets(WordSet::HAZARDS)
        && !other.has(Has)
        && other.is_within(quiet.with(WordSet::HAZARDS));
    if is_wall || is_fatal {
        Ground::Futile
    } else if is_quiet && other.is_within(if touches { quiet } else { quiet.with(WordSet::BY_TOUCH) }) {
        Ground::Harmless
    } else {
        Ground::Eventful
    }
}
