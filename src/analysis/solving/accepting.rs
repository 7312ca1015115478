//! Holds one win against a level's `expect`, and widens that to let it pass.

use super::expectation::Requirement;
use super::shortcuts::shortcuts_of;
use super::stored::{Stored, replay_all};
use super::trace::Trace;
use super::verdict::Shortcut;
use crate::analysis::CompiledLevel;
use crate::analysis::update::PuzzleUpdate;
use crate::engine::{Expect, Move};

/// None unless the win skips something that the level expects.
pub fn as_shortcut(level: &CompiledLevel, win: &[Move]) -> Option<Shortcut> {
    let requirements = Some(Requirement::all_of(&level.puzzle.expect)).filter(|all| !all.is_empty())?;
    shortcuts_of(level, &[Trace::of(level, win)], &requirements, None).0.pop()
}

impl Shortcut {
    pub fn can_be_accepted(&self) -> bool {
        self.way != Expect::default()
    }
}

/// Adds the way of a win to the level's `expect`. The error is a sentence for the author.
pub fn accept(level: &CompiledLevel, win: &[Move]) -> Result<PuzzleUpdate, &'static str> {
    let mut tables = level.puzzle.expect.clone();
    tables.retain(|table| *table != Expect::default());
    let mut wins = vec![win];
    if tables.is_empty() {
        // The level's first `expect` must not turn the author's own solutions into shortcuts.
        let stored = level.puzzle.solutions.iter().zip(replay_all(level));
        wins.extend(
            stored.filter(|(_, result)| matches!(result, Stored::Wins { .. })).map(|(moves, _)| &moves[..]),
        );
    } else if as_shortcut(level, win).is_none() {
        return Err("The level's expect lets that win pass already.");
    }
    for win in wins.into_iter().map(|moves| Trace::of(level, moves)) {
        if !tables.is_empty() && Requirement::all_of(&tables).iter().all(|it| win.way_in(it).is_some()) {
            continue;
        }
        let way = win.as_way(level);
        if way == Expect::default() {
            return Err(
                "A win this short changes no rule, so an expect that lets it pass would check nothing.",
            );
        }
        // A table that asks for the same in more moves would add nothing.
        tables.retain(|table| Expect { moves: way.moves, ..table.clone() } != way);
        tables.push(way);
    }
    Ok(PuzzleUpdate { solutions: None, expect: Some(tables) })
}
