//! The game's turn, for a search.

use super::codec::{self, Codec, Input};
use super::{Ground, Simulation};
use crate::engine::meaning::{Noun, Topics};
use crate::engine::model::Known::{self, *};
use crate::engine::model::{self, Direction, WordId};
use crate::engine::play::event::Outcome;
use crate::engine::play::position::{Id, Position};
use crate::engine::play::reader::Reading;
use crate::engine::play::spot::Spot;
use crate::engine::play::start::Start;
use crate::engine::play::world::World;

#[derive(Clone)]
pub struct GameSimulation {
    world: World,
    codec: Codec,
    first_reading: Reading,
    loaded: (Position, Reading),
}

impl GameSimulation {
    pub fn new(world: World) -> Self {
        let cast = &world.start.cast;
        let keeps_facing =
            (0..cast.nouns.count() as u16).map(|noun| cast.heeds_facing() && cast.may_be_subject(Noun(noun)));
        Self {
            codec: Codec {
                start: world.position.clone(),
                keeps_facing: keeps_facing.collect(),
                keeps_origin: cast.words.has(Revert),
            },
            first_reading: world.reading.clone(),
            loaded: (world.position.clone(), world.reading.clone()),
            world,
        }
    }

    fn nouns(&self) -> impl Iterator<Item = Noun> + use<> {
        (0..self.world.start.cast.nouns.count() as u16).map(Noun)
    }
}

impl Simulation for GameSimulation {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn start(&self) -> &Start {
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
        world.reading.copy_from(&self.first_reading);
        world.begin(None);
        if world.reader.make_room(&world.start.cast, &mut world.reading) {
            world.update_rules();
            self.first_reading.copy_from(&world.reading);
        }
        self.codec.load(&world.start.cast, &mut world.position, input);
        world.position.level_facing = Direction::ALL[input.number() ^ Direction::Down as usize];
        world.position.sort_tiles();
        if world.reading.is_stale(&world.position) || !world.position.late_nouns.is_empty() {
            world.update_rules();
        }
        if world.position.next_id() > world.position.starters() {
            world.position.floaters = None;
        }
        world.prepare_layers();
        self.loaded.0.copy_from(&world.position);
        self.loaded.1.copy_from(&world.reading);
    }

    fn rewind(&mut self) {
        self.world.position.copy_from(&self.loaded.0);
        self.world.reading.copy_from(&self.loaded.1);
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

    fn is_in_force(&self, rule: &str) -> bool {
        self.world.rules().spelled.iter().any(|(spelled, is_in_force)| *is_in_force && spelled.text == rule)
    }

    fn plays(&self, word: WordId) -> bool {
        self.world.start.cast.lexicon.is_played(word)
    }

    fn topics(&self, topics: &mut Vec<Topics>) {
        topics.clear();
        topics.extend(self.nouns().map(|noun| self.world.rules().of(noun)));
    }

    fn present_noun(&self, noun: Noun) -> Noun {
        noun
    }

    fn heeds_moves_when_stuck(&self) -> bool {
        // IDLE is a condition.
        self.world.start.cast.words.has(Idle)
    }

    fn may_settle_late(&self) -> bool {
        !self.world.rules().topics.is_within(Topics::PROMPT)
    }

    fn walker(&self, grounds: &mut Vec<Ground>, uneven: &mut Vec<Spot>) -> Option<Id> {
        let (rules, position) = (self.world.rules(), &self.world.position);
        if rules.has_guards
            || [Noun::EMPTY, Noun::LEVEL].iter().any(|&noun| rules.of(noun) != Topics::default())
        {
            return None;
        }
        let with = |topics: Topics| {
            self.nouns()
                .filter(move |&noun| rules.of(noun).meets(topics))
                .flat_map(|noun| position.named(noun))
        };
        let mut players = with(Topics::of(&[You]));
        let walker =
            players.next().filter(|&id| players.next().is_none() && position[id].noun != Noun::TEXT)?;
        let own = rules.of(position[walker].noun);
        // What a belt or a fall moves in a loop can swap or eat even a walker that is no obstacle.
        let is_in_the_way = !own.is_within(Topics::UNSEEN) || rules.topics.meets(Topics::ACTS_AHEAD);
        let is_watched = with(Topics::WATCHFUL).next().is_some()
            || is_in_the_way && with(Topics::PRESSING).next().is_some();
        // Even the board's edge breaks a WEAK walker, and play goes on with what it drops.
        if is_watched || !own.is_within(Topics::WALKER) || own.has(Weak) && own.has(Has) {
            return None;
        }
        grounds.clear();
        grounds.extend(
            self.nouns()
                .map(|noun| if noun == Noun::TEXT { Ground::Eventful } else { ground(own, rules.of(noun)) }),
        );
        uneven.clear();
        // A step away from something PULL takes it along.
        for id in with(Topics::of(&[Pull])).filter(|&id| id != walker) {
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

fn ground(walker: Topics, other: Topics) -> Ground {
    let touches = walker.has(Float) == other.has(Float);
    let reacts =
        |[one, two]: [Known; 2]| walker.has(one) && other.has(two) || walker.has(two) && other.has(one);
    let is_partner = touches && reacts([Open, Shut]);
    let is_quiet =
        !touches || !is_partner && !reacts([Hot, Melt]) && !walker.meets(Topics::of(&[Sink, Weak]));
    let quiet = Topics::INERT.with(Topics::PAIRED);
    let is_wall =
        other.has(Stop) && !other.meets(Topics::of(&[Push, Swap, Weak])) && !is_partner && !walker.has(Weak);
    let is_fatal = touches
        && !walker.has(Has)
        && other.meets(Topics::HAZARDS)
        && !other.has(Has)
        && other.is_within(quiet.with(Topics::HAZARDS));
    if is_wall || is_fatal {
        Ground::Futile
    } else if is_quiet && other.is_within(if touches { quiet } else { quiet.with(Topics::BY_TOUCH) }) {
        Ground::Harmless
    } else {
        Ground::Eventful
    }
}
