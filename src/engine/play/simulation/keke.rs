//! Keke's turn, for a search.

use super::codec::{self, Codec, Input, write};
use super::{Ground, Simulation};
use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, Move, WordId, WordSet};
use crate::engine::play::catalog::Kind;
use crate::engine::play::event::Outcome;
use crate::engine::play::keke::{KekeRole, KekeWorld};
use crate::engine::play::limits;
use crate::engine::play::position::{Id, NOBODY, Position};
use crate::engine::play::spot::Spot;
use crate::engine::play::start::StartState;

#[derive(Clone)]
pub struct KekeSimulation {
    world: KekeWorld,
    codec: Codec,
    loaded: KekeWorld,
}

impl KekeSimulation {
    pub fn new(world: KekeWorld) -> Self {
        let catalog = &world.start.catalog;
        let may_move =
            |noun: Noun| noun.is_ordinary() && catalog.words.has(Known::Move) && catalog.may_be_subject(noun);
        let keeps_facing = (0..catalog.nouns.count() as u16).map(Noun).map(may_move).collect();
        Self {
            codec: Codec { start: world.position.clone(), keeps_facing, keeps_origin: false },
            loaded: world.clone(),
            world,
        }
    }
}

impl Simulation for KekeSimulation {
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
        let (world, start) = (&self.world, bytes.len());
        self.codec.save(&world.position, bytes);
        write(bytes, world.changed.len());
        world.changed.as_flattened().iter().for_each(|noun| write(bytes, noun.index()));
        write(bytes, world.odd_fronts.len());
        for &(spot, id) in &world.odd_fronts {
            write(bytes, world.position.size.index(spot).unwrap_or(0));
            write(bytes, id.wrapping_add(1).into());
        }
        if world.has_odd_rules {
            write(bytes, 1 + world.rules.len());
            world.rules.as_flattened().iter().for_each(|kind| write(bytes, kind.0.into()));
        }
        codec::trim(bytes, start);
    }

    fn load(&mut self, bytes: &[u8]) {
        let (world, input) = (&mut self.world, &mut Input(bytes));
        world.position.copy_from(&self.codec.start);
        world.position.work_left.set(limits::TURN_WORK);
        self.codec.load(&world.start.catalog, &mut world.position, input);
        world.position.respelled.clear();
        world.position.untidy.clear();
        world.changed.clear();
        for _ in 0..input.number() {
            world.changed.push([(); 2].map(|()| Noun(input.number() as u16)));
        }
        // Unless they are saved, the rules are those that the words spell with no front odd.
        world.odd_fronts.clear();
        world.spell();
        for _ in 0..input.number() {
            world
                .odd_fronts
                .push((world.position.size.spot(input.number()), (input.number() as Id).wrapping_sub(1)));
        }
        let saved_rules = input.number().checked_sub(1);
        world.has_odd_rules = saved_rules.is_some();
        if let Some(count) = saved_rules {
            world.rules.clear();
            world.rules.extend((0..count).map(|_| [(); 2].map(|()| Kind(input.number() as u16))));
        }
        world.give_properties();
        self.loaded.copy_from(world);
    }

    fn rewind(&mut self) {
        self.world.copy_from(&self.loaded);
        self.world.position.work_left.set(limits::TURN_WORK);
    }

    fn play(&mut self, input: Move) -> Outcome {
        self.world.play(input)
    }

    fn used_chance(&self) -> bool {
        false
    }

    fn memory(&self) -> usize {
        3 * self.world.position.memory()
    }

    fn fingerprint(&self) -> u64 {
        self.world.fingerprint()
    }

    fn rule_hashes(&self, hashes: &mut Vec<u64>) {
        hashes.clear();
        hashes.extend(
            self.world
                .rules
                .iter()
                .map(|[subject, argument]| u64::from(subject.0) << 16 | u64::from(argument.0)),
        );
    }

    fn is_in_force(&self, rule: &str) -> bool {
        self.world.rules.iter().any(|&spelled| self.world.spells(spelled, rule))
    }

    fn plays(&self, word: WordId) -> bool {
        !self
            .world
            .parts
            .iter()
            .any(|part| matches!(part, KekeRole::Foreign { word: foreign, .. } if *foreign == word))
    }

    fn topics(&self, topics: &mut Vec<WordSet>) {
        topics.clone_from(&self.world.properties);
        topics[Noun::TEXT.index()].add(Known::Push);
    }

    fn conditional_topics(&mut self, things: &mut Vec<(Id, WordSet)>) {
        things.clear();
    }

    fn present_noun(&self, noun: Noun) -> Noun {
        self.world.noun_of(noun)
    }

    fn heeds_moves_when_stuck(&self) -> bool {
        // A move destroys before the movers go, and a wait only after. Where a wait changes nothing, that is the same.
        false
    }

    fn may_settle_late(&self) -> bool {
        self.world.rules.iter().any(|&[subject, argument]| {
            subject != argument && matches!(self.world.part(argument), KekeRole::Noun(_))
        })
    }

    fn walker(&self, grounds: &mut Vec<Ground>, uneven: &mut Vec<Spot>) -> Option<Id> {
        let world = &self.world;
        let mut players = world.objects(Known::You);
        let walker = players
            .next()
            .filter(|_| players.next().is_none() && world.objects(Known::Move).next().is_none())?;
        let own = world.topics(walker);
        grounds.clear();
        grounds.extend(world.properties.iter().map(|&other| ground(own, other)));
        grounds[Noun::TEXT.index()] = Ground::Eventful;
        uneven.clear();
        uneven.extend(world.odd_fronts.iter().filter(|&&(_, front)| front != walker).map(|&(spot, _)| spot));
        Some(walker)
    }

    fn place(&mut self, walker: Id, spot: Spot) {
        let world = &mut self.world;
        let from = world.position[walker].spot;
        world.position.relocate(walker, spot);
        world.position.face(walker, Direction::default());
        world.set_front(from, NOBODY);
        world.set_front(spot, walker);
        world.odd_fronts.sort_unstable();
    }
}

fn ground(walker: WordSet, other: WordSet) -> Ground {
    let melts = walker.has(Known::Melt) && other.has(Known::Hot);
    let is_fatal = melts || other.meets(WordSet::of(&[Known::Defeat, Known::Sink]));
    if other.has(Known::Stop) || is_fatal && !other.has(Known::Push) {
        Ground::Futile
    } else if other.is_within(WordSet::of(&[Known::Hot, Known::Melt]))
        && !(walker.has(Known::Hot) && other.has(Known::Melt))
    {
        Ground::Harmless
    } else {
        Ground::Eventful
    }
}
