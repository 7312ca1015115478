//! What a game in play comes to, in the words that the command line and the editor share.

use crate::engine::{Collapse, Game, Move, Outcome};
use crate::text::{escape, phrase};

/// How play stands, as a sentence, and another if chance had a say.
pub fn ending(game: &Game) -> String {
    let moves = phrase::count(game.at(), "move");
    let when = if game.at() == 0 {
        "at the start".into()
    } else {
        format!("at move {}", phrase::thousands(game.at()))
    };
    let sentence = match game.outcome() {
        Outcome::Won => format!("Won in {moves}."),
        Outcome::Transformed => {
            format!("Transformed {when}: LEVEL became something else, which ends the level.")
        }
        Outcome::Playing => format!("Still playing after {moves}."),
        Outcome::Stuck => format!("Stuck after {moves}: nothing is YOU."),
        Outcome::Destroyed(Collapse::Paradox) => {
            format!("The level is destroyed {when}: a group contradicts itself.")
        }
        Outcome::Destroyed(Collapse::Loop) => {
            format!("The level is destroyed {when}: its rules make and break each other for ever.")
        }
        Outcome::Destroyed(Collapse::TooComplex) => {
            format!("The level is destroyed {when}: it is too complex.")
        }
        Outcome::Destroyed(Collapse::Level(word)) => {
            format!("The level is destroyed {when}: {} destroys LEVEL.", word.name())
        }
        Outcome::Unplayed(word) => {
            let word = escape::name(game.lexicon().name(word));
            format!("Unplayed: a rule with {word} is in force {when}, and babalint cannot play it.")
        }
        Outcome::Limit(limit) => format!("A limit is passed {when}: {limit}."),
    };
    if game.used_chance() {
        sentence + " Chance had a say, so the real game may go another way."
    } else {
        sentence
    }
}

/// The rules that came into force and went out of it with one move.
#[derive(Clone, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleChange {
    pub at: usize,
    pub gained: Vec<String>,
    pub lost: Vec<String>,
}

/// Plays one move. None if the same rules are in force afterwards.
pub fn play_noting_rules(game: &mut Game, input: Move, in_force: &mut Vec<String>) -> Option<RuleChange> {
    let stamp = game.rules_stamp();
    game.play(input);
    if game.rules_stamp() == stamp {
        return None;
    }
    let before = std::mem::replace(in_force, game.rules_in_force());
    let without = |rules: &[String], others: &[String]| {
        Vec::from_iter(rules.iter().filter(|rule| others.binary_search(rule).is_err()).cloned())
    };
    (before != *in_force).then(|| RuleChange {
        at: game.at(),
        gained: without(in_force, &before),
        lost: without(&before, in_force),
    })
}
