//! Each `X MAKE Y` gives every X a Y, unless its tile has one that is not fresh.

use smallvec::SmallVec;

use crate::engine::meaning::Noun;
use crate::engine::model::Known;
use crate::engine::play::turn::{Turn, Who};

pub fn run(turn: &mut Turn) {
    let by_things = turn.per_rule(Known::Make).map(|(id, clause)| (Who::Thing(id), clause));
    let by_empties = turn
        .empties(Known::Make)
        .flat_map(|empty| turn.rules_for(empty, Known::Make).map(move |clause| (empty, clause)));
    let orders =
        by_things.chain(by_empties).filter_map(|(maker, clause)| Some((maker, clause.argument.atom.noun()?)));
    let is_missing = |&(maker, noun): &(Who, Noun)| {
        turn.position
            .at(turn.spot(maker))
            .all(|other| turn.position[other].noun != noun || turn.is_fresh(other))
    };
    for (maker, noun) in orders.filter(is_missing).collect::<SmallVec<[_; 8]>>() {
        if let Some(kind) = turn.product(maker, noun) {
            turn.create(kind, turn.spot(maker), turn.facing(maker));
        }
    }
}
