//! A heuristic: how many pushes it would take to spell each sentence that the words at hand could make. A puzzle
//! is mostly solved by building a sentence, which takes several words, and novelty alone seldom does.

use smallvec::SmallVec;

use crate::engine::meaning::Noun;
use crate::engine::model::{Direction, Known, Role, WordSet};
use crate::engine::play::{Id, Position, Simulation, Spot, ThingState};
use crate::engine::search::random::mix;
use crate::engine::search::tiles::{self, MAX_SIDE, Tiles};

/// How many distinct subjects, verbs and arguments are looked at, and how many tiles.
const MOST: [usize; 3] = [16, 4, 32];
const MAX_TILES: usize = 96;
/// No sentence is planned from further than this.
const FAR: u32 = 40;
const MAX_PLANS: usize = 150;
/// For how many arrangements of the words their plans are kept.
const REMEMBERED: usize = 256;

/// A way to spell a sentence of three words that a move has brought nearer.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub sentence: u16,
    /// Stands for the sentence and the place where it would be spelled.
    pub plan: u32,
    pub distance: u8,
    pub wins: bool,
}

pub const MAX_SENTENCES: usize = MOST[0] * MOST[1] * MOST[2];

/// A word tile, with its number as a subject, a verb and an argument, where it can be one.
#[derive(Clone, Copy)]
struct NumberedWord {
    id: Id,
    places: [Option<u8>; 3],
    is_you: bool,
}

/// A word's straight way to its place in a sentence.
#[derive(Clone, Copy)]
struct Delivery {
    word: Id,
    to: Spot,
    /// What it costs, besides the pushes, to move it across and down.
    penalties: [u8; 2],
}

impl Delivery {
    #[inline]
    fn pushes(&self, from: Spot) -> u32 {
        let ways = [from.x.abs_diff(self.to.x), from.y.abs_diff(self.to.y)];
        ways.into_iter()
            .zip(self.penalties)
            .map(|(way, penalty)| if way == 0 { 0 } else { u32::from(way) + u32::from(penalty) })
            .sum()
    }
}

/// One word of a sentence stays where it is, and two come to it.
#[derive(Clone, Copy)]
struct SentencePlan {
    approach: Approach,
    deliveries: [Delivery; 2],
}

impl SentencePlan {
    /// `player` is given where it walks step by step, so that its way to the words counts too.
    #[inline]
    fn distance(&self, position: &Position, player: Option<Spot>) -> u32 {
        let spots = self.deliveries.map(|delivery| position[delivery.word].spot);
        let pushes = [0, 1].map(|index| self.deliveries[index].pushes(spots[index]));
        let walks = (0..2)
            .filter(|&index| pushes[index] > 0)
            .filter_map(|index| Some(player?.distance(spots[index])));
        walks.min().map_or(pushes[0] + pushes[1], |walk| 2 * (pushes[0] + pushes[1]) + walk / 2)
    }
}

#[derive(Clone)]
pub struct SentenceHeuristic {
    words: Vec<NumberedWord>,
    /// By argument.
    wins: Vec<bool>,
    /// Row by row: the walls, and the tiles that a player could get to if nothing pushable were in the way.
    walls: Vec<u64>,
    zone: Vec<u64>,
    /// Plans by the hash of all that they follow from. A player's steps seldom change that.
    remembered: Vec<(u64, Vec<SentencePlan>)>,
    /// Those of the state that is being expanded, and their distances in it.
    current: usize,
    distances: Vec<u32>,
}

impl SentenceHeuristic {
    pub fn new(simulation: &dyn Simulation) -> Self {
        let (catalog, position) = (&simulation.start().catalog, simulation.position());
        let lexicon = &catalog.lexicon;
        let mut numbered: [Vec<_>; 3] = Default::default();
        let mut word = |id: Id| {
            let word = catalog.facts(position[id].kind).word?;
            let role = lexicon.role(word);
            let fits = [role == Role::Noun, role == Role::Verb, matches!(role, Role::Noun | Role::Property)];
            let places = [0, 1, 2].map(|place| {
                let known: &mut Vec<_> = &mut numbered[place];
                known.extend(
                    (fits[place] && known.len() < MOST[place] && !known.contains(&word)).then_some(word),
                );
                known.iter().position(|&other| other == word).map(|number| number as u8)
            });
            Some(NumberedWord { id, places, is_you: lexicon.means(word, Known::You) })
        };
        let words = position.named(Noun::TEXT).filter_map(&mut word).take(MAX_TILES).collect();
        Self {
            words,
            wins: numbered[2].iter().map(|&word| lexicon.means(word, Known::Win)).collect(),
            walls: Vec::new(),
            zone: Vec::new(),
            remembered: vec![(0, Vec::new()); REMEMBERED],
            current: 0,
            distances: Vec::new(),
        }
    }

    pub fn memory(&self) -> usize {
        self.remembered.iter().map(|(_, plans)| plans.capacity() * size_of::<SentencePlan>()).sum()
    }

    /// Makes the plans of the state whose children come next.
    pub fn set_parent(&mut self, position: &Position, topics: &[WordSet], player: Option<Spot>) {
        self.map(position, topics);
        let words = self.words.iter().map(|word| &position[word.id]);
        let places = words.map(|thing| {
            if thing.has(ThingState::GONE) {
                0
            } else {
                1 << 32 | (thing.spot.x as u64) << 16 | thing.spot.y as u64
            }
        });
        let key = self.walls.iter().chain(&self.zone).copied().chain(places).fold(1, mix);
        self.current = (key >> 32) as usize % REMEMBERED;
        if self.remembered[self.current].0 != key {
            let mut plans = std::mem::take(&mut self.remembered[self.current].1);
            self.make_plans(position, &mut plans);
            self.remembered[self.current] = (key, plans);
        }
        self.distances.clear();
        self.distances
            .extend(self.remembered[self.current].1.iter().map(|plan| plan.distance(position, player)));
    }

    /// Adds the parent's plans that are nearer in a child.
    pub fn list(&self, position: &Position, player: Option<Spot>, approaches: &mut Vec<Approach>) {
        for (plan, &before) in self.remembered[self.current].1.iter().zip(&self.distances) {
            let distance = plan.distance(position, player);
            if distance < before {
                approaches.push(Approach { distance: distance.min(2 * FAR) as u8, ..plan.approach });
            }
        }
    }

    /// A word in a corner is as good as lost, and one along a wall is half so.
    pub fn damage(&self, simulation: &dyn Simulation) -> usize {
        let (position, start) = (simulation.position(), &simulation.start().things);
        let damage = |word: &NumberedWord| match &position[word.id] {
            thing if thing.has(ThingState::GONE) => 3,
            thing if thing.spot == start[usize::from(word.id)].1 => 0,
            thing => [0, 1, 3][self.walled(position, thing.spot).into_iter().filter(|&is| is).count()],
        };
        self.words.iter().map(damage).sum()
    }

    fn map(&mut self, position: &Position, topics: &[WordSet]) {
        self.walls.clear();
        self.zone.clear();
        if !Tiles::fit(position.size) {
            return;
        }
        let mut open = [u64::MAX >> (64 - position.size.width.max(1)); MAX_SIDE];
        self.walls.resize(position.size.height as usize, 0);
        self.zone.resize(position.size.height as usize, 0);
        for thing in position.things().iter().filter(|thing| !thing.has(ThingState::GONE)) {
            let (own, y, bit) = (topics[thing.noun.index()], thing.spot.y as usize, 1 << thing.spot.x);
            if own.has(Known::You) {
                self.zone[y] |= bit;
            } else if own.has(Known::Stop) && !own.has(Known::Push) {
                self.walls[y] |= bit;
                open[y] &= !bit;
            } else if own.meets(WordSet::HAZARDS) && !own.has(Known::Push) {
                open[y] &= !bit;
            }
        }
        tiles::flood(&mut self.zone, &open[..self.walls.len()]);
    }

    fn is_in_zone(&self, position: &Position, spot: Spot) -> bool {
        if self.zone.is_empty() { position.size.contains(spot) } else { tiles::has(&self.zone, spot) }
    }

    /// Whether a wall keeps a thing on this tile from being pushed across, and down.
    fn walled(&self, position: &Position, spot: Spot) -> [bool; 2] {
        let is_wall = |way: Direction| {
            !position.size.contains(spot.next(way)) || tiles::has(&self.walls, spot.next(way))
        };
        [Direction::Right, Direction::Down].map(|way| is_wall(way) || is_wall(way.opposite()))
    }

    /// What it costs to start moving a word across and down. None for one that cannot be moved.
    fn penalties(&self, position: &Position, spot: Spot, yous: &[Spot]) -> Option<[u8; 2]> {
        let walled = self.walled(position, spot);
        // Moving a word of the player's own rule is most often the end.
        let is_vital = yous
            .iter()
            .any(|you| (0..3).any(|steps| [spot.plus(steps, 0), spot.plus(0, steps)].contains(you)));
        let penalties = walled.map(|is_walled| 8 * u8::from(is_walled) + 4 * u8::from(is_vital));
        (walled != [true; 2] && self.is_in_zone(position, spot)).then_some(penalties)
    }

    fn make_plans(&self, position: &Position, plans: &mut Vec<SentencePlan>) {
        plans.clear();
        let words = || {
            self.words
                .iter()
                .filter(|word| !position[word.id].has(ThingState::GONE))
                .map(|word| (word, position[word.id].spot))
        };
        let yous: SmallVec<[Spot; 4]> =
            words().filter(|(word, _)| word.is_you).map(|(_, spot)| spot).collect();
        let standing: SmallVec<[_; 64]> =
            words().map(|(word, spot)| (word, spot, self.penalties(position, spot, &yous))).collect();
        // For each word that fits a place, the nearest tile of it.
        let deliveries = |place: usize, to: Spot, anchor: Id| {
            let mut nearest: SmallVec<[(u8, Delivery, u32); 16]> = SmallVec::new();
            let is_free = self.is_in_zone(position, to);
            for &(word, spot, penalties) in standing.iter().filter(|(word, spot, penalties)| {
                word.id != anchor && (*spot == to || is_free && penalties.is_some())
            }) {
                let Some(number) = word.places[place] else { continue };
                let delivery = Delivery { word: word.id, to, penalties: penalties.unwrap_or_default() };
                let entry = (number, delivery, delivery.pushes(spot));
                match nearest.iter_mut().find(|other| other.0 == number) {
                    Some(other) if entry.2 < other.2 => *other = entry,
                    Some(_) => {}
                    None => nearest.push(entry),
                }
            }
            nearest
        };
        for &(anchor, spot, _) in &standing {
            let numbers = (0..3).filter_map(|place| Some((place, anchor.places[place]?)));
            for ((own, number), way) in numbers.flat_map(|own| [(own, (1, 0)), (own, (0, 1))]) {
                let others = [[1, 2], [0, 2], [0, 1]][own];
                let spots = [0, 1, 2]
                    .map(|place| spot.plus(way.0 * (place - own as i16), way.1 * (place - own as i16)));
                if !others.iter().any(|&place| self.is_in_zone(position, spots[place])) {
                    continue;
                }
                let [firsts, seconds] = others.map(|place| deliveries(place, spots[place], anchor.id));
                for (first, second) in
                    firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second)))
                {
                    if first.1.word != second.1.word && (1..FAR).contains(&(first.2 + second.2)) {
                        let mut numbers = [usize::from(number); 3];
                        (numbers[others[0]], numbers[others[1]]) = (first.0.into(), second.0.into());
                        let sentence = ((numbers[0] * MOST[1] + numbers[1]) * MOST[2] + numbers[2]) as u16;
                        let plan = u32::from(sentence) << 21
                            ^ (spots[0].x as u32) << 11
                            ^ (spots[0].y as u32) << 1
                            ^ way.0 as u32;
                        let approach = Approach {
                            sentence,
                            plan,
                            distance: (first.2 + second.2) as u8,
                            wins: self.wins[numbers[2]],
                        };
                        plans.push(SentencePlan { approach, deliveries: [first.1, second.1] });
                    }
                }
            }
        }
        // A crowded board keeps its nearest plans, and first those that win.
        let mut reach = FAR as u8;
        while plans.len() > MAX_PLANS {
            reach = reach * 2 / 3;
            plans.retain(|plan| plan.approach.distance <= if plan.approach.wins { 3 * reach } else { reach });
        }
    }
}
