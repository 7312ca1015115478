//! One level of a file, with its rules.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::engine::{Board, Game, Move, Rulebook};
use crate::format::{Notes, SourceMap};
use crate::lint::LevelView;
use crate::lint::story::{Failure, Replay};
use crate::settings::Puzzle;

#[derive(Debug)]
pub struct CompiledLevel {
    pub index: usize,
    pub book: Rulebook,
    pub notes: Notes,
    pub map: SourceMap,
    pub puzzle: Puzzle,
    /// Reading met no fault, allowed or not. Any other level would play as something that it is not.
    pub is_whole: bool,
}

/// One entry of `rules --format json`.
#[derive(Serialize)]
pub struct RulesEntry {
    pub path: String,
    pub level: usize,
    pub rules: Vec<String>,
    pub cancelled: Vec<String>,
}

impl CompiledLevel {
    pub fn view(&self) -> LevelView<'_> {
        LevelView::new(&self.book, &self.notes, &self.map, &self.puzzle)
    }

    /// The board with its level icons, which play takes for objects.
    pub fn board_to_play(&self) -> Cow<'_, Board> {
        self.view().board_to_play()
    }

    /// None for a level whose physics is `none`.
    pub fn game(&self) -> Option<Game> {
        self.view().game()
    }

    /// Where some moves go wrong, and why. None unless they surely fail.
    pub fn failure(&self, moves: &[Move]) -> Option<Failure> {
        let start = self.game()?;
        Failure::of(self.view().narrator(), &start, moves, &Replay::new(start.clone(), moves))
    }

    pub fn rules_entry(&self, path: &Path) -> RulesEntry {
        let path = path.to_string_lossy().into_owned();
        RulesEntry {
            path,
            level: self.index,
            rules: self.book.rule_texts(),
            cancelled: self.book.cancelled_texts(),
        }
    }
}
