//! The moves that are worth watching. A plug-in steps through them by playing ever more of them.

use serde::Serialize;

use crate::analysis::CompiledLevel;
use crate::analysis::solving::{self, Stored};
use crate::engine::{Move, write_moves};
use crate::ide::verdict::Verdict;

#[derive(Serialize)]
pub struct Replay {
    kind: &'static str,
    title: String,
    moves: String,
    /// What to say at the last move, where the outcome does not say it.
    ending: Option<String>,
}

impl Replay {
    fn new(kind: &'static str, title: &str, moves: &[Move], ending: Option<String>) -> Self {
        Self { kind, title: title.into(), moves: write_moves(moves), ending }
    }
}

pub fn replays(level: &CompiledLevel, verdict: &Verdict) -> Vec<Replay> {
    let found = verdict.found.iter().map(|moves| Replay::new("found", "Found win", moves, None));
    let shortcuts = verdict.shortcuts.iter().zip(1..).map(|((skipping, moves), number)| {
        let title =
            if verdict.shortcuts.len() > 1 { format!("Shortcut {number}") } else { "Shortcut".into() };
        Replay::new("shortcut", &title, moves, Some(format!("It wins, but {skipping}.")))
    });
    stored(level).into_iter().chain(found).chain(shortcuts).collect()
}

/// The stored solution, up to where it wins or fails.
fn stored(level: &CompiledLevel) -> Option<Replay> {
    let moves = level.puzzle.solution.as_ref()?;
    match solving::stored(level) {
        Stored::None => None,
        Stored::Wins { at, .. } | Stored::Unplayed { at, .. } => {
            Some(Replay::new("stored", "Stored solution", &moves[..at], None))
        }
        Stored::Fails { at, story, .. } => {
            Some(Replay::new("broken", "Broken solution", &moves[..at], Some(format!("It fails: {story}."))))
        }
    }
}
