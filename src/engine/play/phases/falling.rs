//! FALL, and its three other directions.

use smallvec::SmallVec;

use super::movement::Ahead;
use crate::engine::model::{Direction, Known, WordSet};
use crate::engine::play::actions::Victim;
use crate::engine::play::position::{Id, ThingState};
use crate::engine::play::turn::{Turn, Who};

/// In the order in which a thing with two of them takes them.
const FALL_ORDER: [Direction; 4] = [Direction::Down, Direction::Right, Direction::Up, Direction::Left];
const FALL_WORDS: WordSet = WordSet::of(&Known::FALLS);

/// `most_ways` is how many of a thing's directions count. Returns whether any rule makes things fall.
#[inline]
pub fn run(turn: &mut Turn, most_ways: usize) -> bool {
    let is_mentioned = turn.rules.topics.meets(FALL_WORDS);
    if is_mentioned {
        let fallers = fallers(turn, most_ways);
        while fallers.iter().fold(false, |has_moved, &(id, way)| fall(turn, id, way) | has_moved) {}
    }
    is_mentioned
}

fn fallers(turn: &Turn, most_ways: usize) -> SmallVec<[(Id, Direction); 32]> {
    let mut fallers = SmallVec::new();
    let words = FALL_ORDER.map(|way| Known::FALLS[way as usize]);
    for (index, word) in words.into_iter().enumerate() {
        for id in turn.things(word) {
            let counts = words.map(|word| turn.count(id, word));
            if counts[..index].iter().all(|&count| count == 0) {
                let ways = (0..4).filter(|&way| counts[way] > counts[(way + 2) % 4]).take(most_ways);
                fallers.extend(ways.map(|way| (id, turn.after_reverse(id.into(), FALL_ORDER[way]))));
            }
        }
    }
    fallers
}

/// Returns whether the thing moved.
fn fall(turn: &mut Turn, id: Id, way: Direction) -> bool {
    let (who, start) = (Who::Thing(id), turn.position[id].spot);
    loop {
        let ThingState { spot, flags, .. } = turn.position[id];
        if flags & ThingState::GONE != 0
            || !turn.position.size.contains(spot)
            || turn.is_locked(who, way)
            || !turn.position.spend(4)
        {
            return spot != start;
        }
        let ahead = Ahead::of(turn, who, way, None, |_| false);
        if !ahead.is_clear() {
            return spot != start;
        }
        ahead.meet(turn, who, |_| false);
        if !turn.position[id].has(ThingState::GONE) {
            let is_crushed = |&other: &Id| turn.is(other, Known::Weak) && turn.share_layer(id, other);
            let crushed =
                turn.position.at(spot.next(way)).filter(is_crushed).map(|other| Victim::new(other, Some(id)));
            turn.destroy_all(crushed.collect(), Known::Weak);
            turn.carry(id, spot.next(way));
        }
    }
}
