//! What a search can tell a player in the middle of a game. A host runs these requests apart from the others, so
//! that no move waits for them.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::play;
use super::requests::{self, LevelChoice};
use crate::analysis::{CompiledLevel, solving};
use crate::engine::search::{Budget, Supervisor};
use crate::engine::write_moves;
use crate::ide::search::SHORT;
use crate::ide::verdict::PuzzleId;

pub const ADVICE_METHODS: &[&str] = &["babalint/hint", "babalint/outlook"];

/// This one follows every move.
const OUTLOOK: Budget = Budget { time: Some(Duration::from_millis(300)), ..SHORT };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AdviceRequest {
    /// The next step of a win.
    Hint {
        moves: String,
        /// The win of an earlier hint.
        #[serde(default)]
        known: String,
    },
    /// The move after which no win is left, where that can be proved.
    Outlook { moves: String },
}

impl AdviceRequest {
    pub fn parse(method: &str, params: Value) -> serde_json::Result<(LevelChoice, Self)> {
        requests::parse(method, params)
    }

    /// An answer names its puzzle, since the text may change before it is shown. The error is for the author.
    pub fn answer(self, level: &CompiledLevel, supervisor: &dyn Supervisor) -> Result<Value, String> {
        let puzzle = PuzzleId::of_board(level).to_string();
        Ok(match self {
            Self::Hint { moves, known } => {
                let (moves, known) = (play::read(level, &moves)?, play::read(level, &known)?);
                let hint = solving::hint(level, &moves, &known, supervisor);
                json!({ "puzzle": puzzle, "text": hint.text, "win": write_moves(&hint.win) })
            }
            Self::Outlook { moves } => {
                let moves = play::read(level, &moves)?;
                json!(solving::no_win_after(level, &moves, &OUTLOOK, supervisor).map(|at| {
                    json!({ "puzzle": puzzle, "text": solving::no_win_left(at), "moves": write_moves(&moves[..at]) })
                }))
            }
        })
    }
}
