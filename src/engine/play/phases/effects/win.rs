//! Something YOU wins by WIN or END, and then takes each BONUS that it is or touches.

use crate::engine::model::Known;
use crate::engine::play::actions::Victim;
use crate::engine::play::turn::Turn;

pub fn run(turn: &mut Turn) {
    let is_won =
        turn.things(Known::You).any(|you| turn.with_touching(you).any(|other| turn.wins(other.into())));
    turn.record.is_won |= is_won;
    if turn.mentions(Known::Bonus) {
        let taken = turn
            .things(Known::Bonus)
            .filter_map(|bonus| Some(Victim::new(bonus, Some(turn.meets(bonus, Known::You)?))));
        turn.destroy_all(taken.collect(), Known::Bonus);
    }
}
