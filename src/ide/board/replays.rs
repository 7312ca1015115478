//! The moves that are worth watching. A plug-in steps through them by playing ever more of them.

use serde::{Deserialize, Serialize};

use crate::analysis::CompiledLevel;
use crate::analysis::solving::{self, Shortcut, Stored};
use crate::engine::{Move, write_moves};
use crate::ide::verdict::{LevelVerdict, Searched};

#[derive(Serialize, Deserialize)]
pub struct ReplayView {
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

impl ReplayView {
    fn new(kind: ReplayKind, title: &str, moves: &[Move], ending: Option<String>) -> Self {
        Self { kind, title: title.into(), moves: write_moves(moves), ending }
    }

    /// This replay for the level as it is now. If it is no longer on offer, its moves stay and its claims go.
    pub(super) fn judged_again(self, level: &CompiledLevel, searched: &Searched) -> Self {
        let is_same = |other: &Self| other.kind == self.kind && other.moves == self.moves;
        let current = match self.kind {
            ReplayKind::Stored | ReplayKind::Broken => stored(level),
            ReplayKind::Found | ReplayKind::Shortcut => {
                LevelVerdict::of(level, searched).and_then(|verdict| from_search(&verdict).find(is_same))
            }
        };
        current.unwrap_or(Self { title: "Moves from before the edit".into(), ending: None, ..self })
    }
}

pub fn replays(level: &CompiledLevel, verdict: &LevelVerdict) -> Vec<ReplayView> {
    stored(level).into_iter().chain(from_search(verdict)).collect()
}

fn from_search(verdict: &LevelVerdict) -> impl Iterator<Item = ReplayView> {
    let found =
        verdict.found.iter().map(|moves| ReplayView::new(ReplayKind::Found, "Found win", moves, None));
    found.chain(verdict.shortcuts.iter().zip(1..).map(|(Shortcut { story, moves, .. }, number)| {
        let title =
            if verdict.shortcuts.len() > 1 { format!("Shortcut {number}") } else { "Shortcut".into() };
        let ending = Some(format!("This skips your idea: {story}."));
        ReplayView::new(ReplayKind::Shortcut, &title, moves, ending)
    }))
}

/// The stored solution, up to where it wins or fails.
fn stored(level: &CompiledLevel) -> Option<ReplayView> {
    let (result, moves) = solving::telling_solution(level)?;
    let (kind, title, at, ending) = match result {
        Stored::None => return None,
        Stored::Wins { at, .. } | Stored::Unplayed { at, .. } => {
            (ReplayKind::Stored, "Stored solution", at, None)
        }
        Stored::Fails { at, story, .. } => {
            (ReplayKind::Broken, "Broken solution", at, Some(format!("It fails: {story}.")))
        }
    };
    Some(ReplayView::new(kind, title, &moves[..at], ending))
}
