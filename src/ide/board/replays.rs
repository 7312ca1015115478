//! The moves that are worth watching. A plug-in steps through them by playing ever more of them.

use serde::{Deserialize, Serialize};

use crate::analysis::CompiledLevel;
use crate::analysis::solving::{self, Stored};
use crate::engine::{Move, write_moves};
use crate::ide::verdict::{Searched, Verdict};

#[derive(Serialize, Deserialize)]
pub struct Replay {
    kind: ReplayKind,
    title: String,
    pub(super) moves: String,
    /// What to say at the last move, where the outcome does not say it.
    ending: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ReplayKind {
    Stored,
    Broken,
    Found,
    Shortcut,
}

impl Replay {
    fn new(kind: ReplayKind, title: &str, moves: &[Move], ending: Option<String>) -> Self {
        Self { kind, title: title.into(), moves: write_moves(moves), ending }
    }

    /// This replay for the level as it is now. If it is no longer on offer, its moves stay and its claims go.
    pub(super) fn judged_again(self, level: &CompiledLevel, searched: &Searched) -> Self {
        let is_same = |other: &Self| other.kind == self.kind && other.moves == self.moves;
        let current = match self.kind {
            ReplayKind::Stored | ReplayKind::Broken => stored(level),
            ReplayKind::Found | ReplayKind::Shortcut => {
                Verdict::of(level, searched).and_then(|verdict| from_search(&verdict).find(is_same))
            }
        };
        current.unwrap_or(Self { title: "Moves from before the edit".into(), ending: None, ..self })
    }
}

pub fn replays(level: &CompiledLevel, verdict: &Verdict) -> Vec<Replay> {
    stored(level).into_iter().chain(from_search(verdict)).collect()
}

fn from_search(verdict: &Verdict) -> impl Iterator<Item = Replay> {
    let found = verdict.found.iter().map(|moves| Replay::new(ReplayKind::Found, "Found win", moves, None));
    found.chain(verdict.shortcuts.iter().zip(1..).map(|((skipping, moves), number)| {
        let title =
            if verdict.shortcuts.len() > 1 { format!("Shortcut {number}") } else { "Shortcut".into() };
        Replay::new(ReplayKind::Shortcut, &title, moves, Some(format!("This skips your idea: {skipping}.")))
    }))
}

/// The stored solution, up to where it wins or fails.
fn stored(level: &CompiledLevel) -> Option<Replay> {
    let moves = level.puzzle.solution.as_ref()?;
    match solving::stored(level) {
        Stored::None => None,
        Stored::Wins { at, .. } | Stored::Unplayed { at, .. } => {
            Some(Replay::new(ReplayKind::Stored, "Stored solution", &moves[..at], None))
        }
        Stored::Fails { at, story, .. } => Some(Replay::new(
            ReplayKind::Broken,
            "Broken solution",
            &moves[..at],
            Some(format!("It fails: {story}.")),
        )),
    }
}
