//! The rules about LEVEL: one thing that touches every thing and empty tile of its layer.

use super::facing;
use crate::engine::meaning::{Atom, Noun};
use crate::engine::model::Known;
use crate::engine::play::actions::Victim;
use crate::engine::play::event::Collapse;
use crate::engine::play::turn::{Ids, Turn, Who};

const LEVEL: Who = Who::Level;

#[inline]
pub fn run(turn: &mut Turn) {
    let topics = &turn.rules.of_level;
    if topics.is_empty() {
        return;
    }
    let ruled = turn.ruled_facing(LEVEL, turn.position.level_facing);
    turn.position.level_facing = facing::after_turns(turn, LEVEL, ruled);
    for (index, &topic) in topics.iter().enumerate() {
        if turn.position.spend(index) && !topics[..index].contains(&topic) && turn.is(LEVEL, topic) {
            act(turn, topic);
        }
    }
}

/// Asks every condition on LEVEL, so that one which needs the world map is found as soon as it is spelled.
pub fn ask_conditions(turn: &Turn) {
    turn.rules.of_level.iter().for_each(|&topic| _ = turn.count(LEVEL, topic));
}

fn touched<'t>(turn: &'t Turn, property: Known) -> impl Iterator<Item = Who> + 't {
    let all = turn.things(property).map(Who::Thing).chain(turn.empties(property));
    all.filter(|&other| turn.share_layer(LEVEL, other))
}

fn meets(turn: &Turn, property: Known) -> bool {
    turn.is(LEVEL, property) || touched(turn, property).next().is_some()
}

/// The things of the level's layer.
pub fn things(turn: &Turn) -> Ids {
    let floats = turn.floats(LEVEL);
    turn.position.all().filter(|&id| turn.floats(id.into()) == floats).collect()
}

fn destroy_touched(turn: &mut Turn, property: Known, cause: Known) {
    turn.destroy_all(touched(turn, property).map(|who| Victim::new(who, Some(LEVEL))).collect(), cause);
}

fn act(turn: &mut Turn, topic: Known) {
    let is_safe = turn.is(LEVEL, Known::Safe);
    let is_destroyed = match topic {
        Known::You => meets(turn, Known::Defeat) && !is_safe,
        Known::Melt => meets(turn, Known::Hot) && !is_safe,
        Known::Open => meets(turn, Known::Shut) && !is_safe,
        Known::Shut => meets(turn, Known::Open) && !is_safe,
        Known::Sink | Known::Weak => !things(turn).is_empty() && !is_safe,
        Known::Is => turn
            .rules_for(LEVEL, Known::Is)
            .any(|clause| clause.argument.negated || clause.says(Known::Is, Atom::Noun(Noun::EMPTY))),
        _ => false,
    };
    if is_destroyed {
        turn.record.collapse.get_or_insert(Collapse::Level(if topic == Known::Is {
            Known::Empty
        } else {
            topic
        }));
        return;
    }
    match topic {
        Known::You => {
            turn.record.is_won |= meets(turn, Known::Win) || meets(turn, Known::End);
            destroy_touched(turn, Known::Bonus, Known::Bonus);
        }
        Known::Win | Known::End => {
            let touches_you = touched(turn, Known::You).next().is_some();
            turn.record.is_won |= touches_you;
        }
        Known::Defeat => destroy_touched(turn, Known::You, Known::Defeat),
        Known::Hot => destroy_touched(turn, Known::Melt, Known::Melt),
        Known::Tele => {
            for id in things(turn).into_iter().filter(|&id| !turn.is(id, Known::Still)).collect::<Ids>() {
                let size = turn.position.size;
                turn.carry(id, size.spot(turn.roll(size.tiles())));
            }
        }
        Known::Is => {
            let reverts = Atom::Property(Known::Revert);
            let changes = turn.rules_for(LEVEL, Known::Is).any(|clause| !clause.says(Known::Is, reverts));
            turn.record.is_transformed |= changes;
        }
        _ => {}
    }
}
