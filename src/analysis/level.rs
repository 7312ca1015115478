//! One level of a file, with its rules.

use std::borrow::Cow;
use std::path::Path;
use std::sync::OnceLock;

use serde::Serialize;

use crate::engine::{Board, Bounds, Game, Move, Outcome, Reach, Rulebook};
use crate::format::{Notes, SourceMap};
use crate::lint::LevelView;
use crate::replay::{Recording, ReplayFailure, Standing};
use crate::settings::Puzzle;

#[derive(Debug)]
pub struct CompiledLevel {
    pub index: usize,
    pub book: Rulebook,
    pub notes: Notes,
    pub map: SourceMap,
    pub puzzle: Puzzle,
    /// The level was read without any fault, even a silenced one. Only such a level is played, since a
    /// damaged one would give misleading results.
    pub is_whole: bool,
    pub(super) bounds: OnceLock<Option<Bounds>>,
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

    /// Whether `moves` win, given the game `end` after them. A loss that involved chance counts as a failure
    /// unless other luck might have won.
    pub fn standing(&self, end: &Game, moves: &[Move]) -> Standing {
        let luck_may_win = || {
            Game::luck_may_matter(&self.board_to_play(), &self.book.lexicon, moves, false, &mut {
                Game::LUCK_WORK
            })
        };
        match (Standing::of(end), end.outcome()) {
            (Standing::Unplayed, Outcome::Playing | Outcome::Stuck | Outcome::Destroyed(_))
                if !luck_may_win() =>
            {
                Standing::Fails
            }
            (standing, _) => standing,
        }
    }

    /// Where some moves go wrong, and why. None unless they lose in babalint's replay.
    pub fn failure(&self, moves: &[Move]) -> Option<ReplayFailure> {
        let start = self.game()?;
        ReplayFailure::of(self.view().narrator(), &start, moves, &Recording::new(start.clone(), moves))
    }

    /// The limits on what a player can ever do. None if `reach` cannot tell. The first call takes up to a
    /// tenth of a second.
    pub fn bounds(&self) -> Option<&Bounds> {
        let work = if self.is_whole && !self.notes.is_world_map { Reach::WORK } else { 0 };
        self.bounds.get_or_init(|| self.view().reach(work).bounds(&self.book)).as_ref()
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
