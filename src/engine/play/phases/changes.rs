//! `X IS Y` and `X WRITE Y`: things become others. All are decided first, and then applied.

use smallvec::SmallVec;

use crate::engine::meaning::{Atom, Clause, Literal, Noun};
use crate::engine::model::Known;
use crate::engine::play::catalog::Kind;
use crate::engine::play::event::Event;
use crate::engine::play::position::ThingState;
use crate::engine::play::turn::{Turn, Who};

struct Transform {
    who: Who,
    into: SmallVec<[Kind; 2]>,
    /// By `X IS ALL`, which adds one object of every other noun.
    multiplies: bool,
}

#[inline]
pub fn run(turn: &mut Turn) {
    if turn.mentions(Known::Is) {
        // A level's icon changes only on the map.
        let things =
            turn.things(Known::Is).filter(|&id| !turn.is_fresh(id) && turn.position[id].noun != Noun::LEVEL);
        let changes: SmallVec<[Transform; 4]> = things
            .map(Who::Thing)
            .chain(turn.empties(Known::Is))
            .filter_map(|who| decide(turn, who))
            .collect();
        changes.into_iter().for_each(|change| apply(turn, change));
    }
}

fn decide(turn: &Turn, who: Who) -> Option<Transform> {
    let mut change = Transform { who, into: SmallVec::new(), multiplies: false };
    let mut is_changed = false;
    for &Clause { verb, argument: Literal { atom, negated }, .. } in turn.rules_for(who, Known::Is) {
        match (verb, atom, who) {
            (Known::Write, ..) => change.into.extend(turn.catalog.text_of(atom)),
            (_, Atom::All, _) => change.multiplies = true,
            (_, Atom::Noun(noun), _) => change.into.extend(turn.product(who, noun).filter(|_| !negated)),
            (_, _, Who::Thing(id)) if turn.position[id].origin != turn.position[id].kind => {
                return Some(Transform {
                    who,
                    into: smallvec::smallvec![turn.position[id].origin],
                    multiplies: false,
                });
            }
            // REVERT does nothing to a thing that has not changed.
            _ => continue,
        }
        is_changed = true;
    }
    is_changed.then_some(change)
}

fn apply(turn: &mut Turn, Transform { who, into, multiplies }: Transform) {
    let (spot, own) = (turn.spot(who), turn.noun(who));
    if into.is_empty() && !multiplies && own == Noun::EMPTY {
        return;
    }
    let facing = turn.facing(who);
    let denied: SmallVec<[Noun; 4]> = turn.targets(who, Known::Not).collect();
    if let Who::Thing(id) = who
        && (!multiplies || own == Noun::TEXT)
    {
        let names = |turn: &Turn| into.iter().map(|&kind| turn.catalog.facts(kind).name.clone()).collect();
        turn.tell(|turn| Event::Changed { actor: turn.actor(who), into: names(turn) });
        turn.position.remove(id);
    }
    for kind in into {
        if let (Some(made), Who::Thing(id)) = (turn.create(kind, spot, facing), who) {
            turn.position.set_flag(made, ThingState::CHANGED, true);
            turn.position.set_memory(made, turn.position[id].origin, turn.position[made].followed);
        }
    }
    let nouns = turn.catalog.ordinary_nouns(&turn.position.late_nouns).take_while(|_| multiplies);
    for noun in nouns.filter(|noun| *noun != own && !denied.contains(noun)).collect::<SmallVec<[Noun; 16]>>()
    {
        if let Some(kind) = turn.catalog.object_of(noun)
            && turn.position.at(spot).all(|other| turn.position[other].noun != noun)
        {
            turn.create(kind, spot, facing);
        }
    }
}
