//! What a level's stored solution does.

use crate::analysis::CompiledLevel;
use crate::engine::Outcome;
use crate::replay::Standing;

/// In each variant, `at` is the move that decided the result, or else the last move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

pub fn stored(level: &CompiledLevel) -> Stored {
    let Some(moves) = &level.puzzle.solution else { return Stored::None };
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
