//! The moves that are worth watching. A plug-in steps through them by playing ever more of them.

use serde::{Deserialize, Serialize};

use crate::analysis::CompiledLevel;
use crate::analysis::review::Review;
use crate::analysis::solving::{self, Shortcut, Stored};
use crate::engine::{Expect, Move, write_moves};
use crate::ide::verdict::{LevelVerdict, Searched};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReplayView {
    kind: ReplayKind,
    title: String,
    pub(super) moves: String,
    /// What to say at the last move, where the outcome does not say it.
    ending: Option<String>,
    /// Its way can be accepted into the level's `expect`.
    #[serde(default)]
    pub(super) can_accept: bool,
    /// Its place among those of its kind.
    #[serde(default)]
    index: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ReplayKind {
    Stored,
    Broken,
    Found,
    Shortcut,
    Way,
}

impl ReplayView {
    fn new(kind: ReplayKind, name: &str, (index, count): (usize, usize), moves: &[Move]) -> Self {
        let title = if count > 1 { format!("{name} {}", index + 1) } else { name.into() };
        Self { kind, title, moves: write_moves(moves), ending: None, can_accept: false, index }
    }

    /// This replay for the level as it is now. If it is no longer on offer, its moves stay and its claims go.
    pub(super) fn judged_again(self, level: &CompiledLevel, searched: &Searched) -> Self {
        let is_same = |other: &Self| other.kind == self.kind && other.moves == self.moves;
        let current = match self.kind {
            ReplayKind::Stored | ReplayKind::Broken => stored(level).find(|other| other.index == self.index),
            ReplayKind::Found | ReplayKind::Shortcut => {
                LevelVerdict::of(level, searched).and_then(|verdict| from_search(&verdict).find(is_same))
            }
            ReplayKind::Way => searched.reviews.of(level).and_then(|review| of_ways(&review).find(is_same)),
        };
        let title = "Moves from before the edit".into();
        current.unwrap_or(Self { title, ending: None, can_accept: false, ..self })
    }
}

pub fn replays(level: &CompiledLevel, verdict: &LevelVerdict, review: Option<&Review>) -> Vec<ReplayView> {
    stored(level).chain(from_search(verdict)).chain(review.into_iter().flat_map(of_ways)).collect()
}

fn from_search(verdict: &LevelVerdict) -> impl Iterator<Item = ReplayView> {
    let found =
        verdict.found.iter().map(|moves| ReplayView::new(ReplayKind::Found, "Found win", (0, 1), moves));
    found.chain(of_shortcuts(&verdict.shortcuts))
}

pub fn of_shortcuts(shortcuts: &[Shortcut]) -> impl Iterator<Item = ReplayView> {
    shortcuts.iter().enumerate().map(|(index, shortcut)| ReplayView {
        ending: Some(skips_idea(shortcut)),
        can_accept: shortcut.can_be_accepted(),
        ..ReplayView::new(ReplayKind::Shortcut, "Shortcut", (index, shortcuts.len()), &shortcut.moves)
    })
}

pub fn skips_idea(shortcut: &Shortcut) -> String {
    format!("This skips your idea: {}.", shortcut.story)
}

pub fn of_ways(review: &Review) -> impl Iterator<Item = ReplayView> {
    review.ways.iter().enumerate().map(|(index, way)| ReplayView {
        can_accept: way.is_expected != Some(true) && way.expect != Expect::default(),
        ..ReplayView::new(ReplayKind::Way, "Way", (index, review.ways.len()), &way.moves)
    })
}

/// Each stored solution, up to where it wins or fails.
fn stored(level: &CompiledLevel) -> impl Iterator<Item = ReplayView> {
    let solutions = &level.puzzle.solutions;
    solving::replay_all(level).into_iter().enumerate().filter_map(|(index, result)| {
        let (kind, name, at, ending) = match result {
            Stored::None => return None,
            Stored::Wins { at, .. } | Stored::Unplayed { at, .. } => {
                (ReplayKind::Stored, "Stored solution", at, None)
            }
            Stored::Fails { at, story, .. } => {
                (ReplayKind::Broken, "Broken solution", at, Some(format!("It fails: {story}.")))
            }
        };
        Some(ReplayView {
            ending,
            ..ReplayView::new(kind, name, (index, solutions.len()), &solutions[index][..at])
        })
    })
}
