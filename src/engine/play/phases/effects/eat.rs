//! An eater destroys all the food that it touches.

use crate::engine::model::Known;
use crate::engine::play::actions::Victim;
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let now = &*turn;
    let meals = now.things(Known::Eat).flat_map(|eater| {
        let food = now.touching(eater).filter(move |&other| now.eats(eater.into(), other.into()));
        food.map(move |other| Victim::new(other, Some(eater)))
    });
    turn.destroy_all(meals.collect(), Known::Eat);
}
