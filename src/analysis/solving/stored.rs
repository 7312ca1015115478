//! What a level's stored solutions do.

use crate::analysis::CompiledLevel;
use crate::engine::{Move, Outcome};
use crate::replay::Standing;

/// In each variant, `at` is the move that decided the result, or else the last move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Stored {
    #[default]
    None,
    Wins {
        at: usize,
        used_chance: bool,
    },
    /// With `used_chance`, other luck might win, so the solution is not broken.
    Fails {
        at: usize,
        used_chance: bool,
        story: String,
    },
    /// Play stopped at a word that it does not know. If `word` is None, it stopped at one of its limits.
    Unplayed {
        at: usize,
        word: Option<String>,
    },
}

impl Stored {
    pub fn name(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Wins { .. } => "wins",
            Self::Fails { used_chance: false, .. } => "fails",
            Self::Fails { .. } | Self::Unplayed { .. } => "unplayed",
        }
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Self::Fails { used_chance: false, .. })
    }
}

/// The result of the `telling_solution`.
pub fn stored(level: &CompiledLevel) -> Stored {
    worst_result(&replay_all(level))
}

/// The solution that speaks for all of a level's, and its result.
pub fn telling_solution(level: &CompiledLevel) -> Option<(Stored, &[Move])> {
    let results = replay_all(level);
    let index = worst(&results)?;
    Some((results[index].clone(), &level.puzzle.solutions[index]))
}

/// The first that is broken, or else the first that cannot be judged, or else the first.
fn worst(results: &[Stored]) -> Option<usize> {
    let rank = |result: &Stored| (!result.is_broken(), matches!(result, Stored::Wins { .. }));
    (0..results.len()).min_by_key(|&index| rank(&results[index]))
}

pub fn worst_result(results: &[Stored]) -> Stored {
    worst(results).map_or(Stored::None, |index| results[index].clone())
}

pub fn replay_all(level: &CompiledLevel) -> Vec<Stored> {
    let replay = |(index, moves): (usize, &Vec<Move>)| {
        let mut result = replay(level, moves);
        if let (Stored::Fails { story, .. }, Some(name)) = (&mut result, level.puzzle.numbered(index)) {
            *story = format!("{name}, {story}");
        }
        result
    };
    level.puzzle.solutions.iter().enumerate().map(replay).collect()
}

fn replay(level: &CompiledLevel, moves: &[Move]) -> Stored {
    let Some(mut game) = level.game() else { return Stored::None };
    let outcome = game.play_all(moves);
    let (at, used_chance) =
        (game.at(), game.used_chance() && level.standing(&game, moves) != Standing::Fails);
    match outcome {
        Outcome::Won | Outcome::Transformed => Stored::Wins { at, used_chance },
        Outcome::Unplayed(_) | Outcome::Limit(_) => {
            Stored::Unplayed { at, word: game.unplayed_word().map(str::to_owned) }
        }
        Outcome::Playing | Outcome::Stuck | Outcome::Destroyed(_) => match level.failure(moves) {
            Some(failure) => Stored::Fails { at: failure.moment.at, used_chance, story: failure.message },
            None => Stored::Fails { at, used_chance, story: "the moves run out".into() },
        },
    }
}
