//! The rules that only turn things: the directions, TURN, DETURN and FOLLOW.

use smallvec::SmallVec;

use crate::engine::model::{Direction, Known, WordSet};
use crate::engine::play::actions::FACING_WORDS;
use crate::engine::play::position::{Id, NOBODY, ThingState};
use crate::engine::play::spot::Spot;
use crate::engine::play::turn::{Ids, Turn, Who};

const TURNS: WordSet = WordSet::of(&[Known::Turn, Known::Deturn]);

#[inline]
pub fn apply_rules(turn: &mut Turn) {
    if turn.rules.topics.meets(FACING_WORDS) || turn.rules.topics.meets(TURNS) {
        for id in 0..turn.position.next_id() {
            let topics = turn.rules.of(turn.position[id].noun);
            if (topics.meets(FACING_WORDS) || topics.meets(TURNS))
                && !turn.has_flag(id.into(), ThingState::GONE)
            {
                let ruled = turn.ruled_facing(id.into(), turn.position[id].facing);
                turn.position.face(id, ruled);
                turn.position.face(id, after_turns(turn, id.into(), ruled));
            }
        }
        turn.position.spend(turn.position.next_id().into());
    }
}

pub fn after_turns(turn: &Turn, who: Who, facing: Direction) -> Direction {
    facing.turned(turn.count(who, Known::Turn) + 3 * turn.count(who, Known::Deturn))
}

#[inline]
pub fn follow(turn: &mut Turn) {
    if !turn.mentions(Known::Follow) {
        return;
    }
    for id in turn.things(Known::Follow).collect::<Ids>() {
        let thing = turn.position[id];
        let nouns: SmallVec<[_; 2]> = turn.targets(id, Known::Follow).collect();
        let leaders = nouns.iter().flat_map(|&noun| turn.position.named(noun));
        let rank = |&leader: &Id| {
            let spot = turn.position[leader].spot;
            let habit = [0, 3, 1]
                .into_iter()
                .position(|quarters| thing.spot.next(thing.facing.turned(quarters)) == spot);
            let is_last = leader == thing.followed && thing.spot.distance(spot) == 1;
            std::cmp::Reverse((thing.spot.distance(spot), !is_last, habit.unwrap_or(3)))
        };
        // Of equals, the last one wins.
        if let Some(leader) =
            leaders.filter(|&leader| turn.position[leader].spot != thing.spot).max_by_key(rank)
        {
            let spot = turn.position[leader].spot;
            turn.position.face(id, way_to(thing.spot, spot));
            turn.position.set_memory(
                id,
                thing.origin,
                if thing.spot.distance(spot) == 1 { leader } else { NOBODY },
            );
        }
    }
}

fn way_to(from: Spot, to: Spot) -> Direction {
    match from.x.abs_diff(to.x) > from.y.abs_diff(to.y) {
        true if to.x > from.x => Direction::Right,
        true => Direction::Left,
        false if to.y > from.y => Direction::Down,
        false => Direction::Up,
    }
}
