//! Works out the edits that store a solution: in the level if it can hold one, and otherwise in the config.

use std::path::{Path, PathBuf};

use super::{ConfigChange, FileSettings, name_for};
use crate::analysis::Analysis;
use crate::analysis::intent::Intent;
use crate::engine::{Move, write_moves};
use crate::format::edit::Change;
use crate::text::{self, Edit};

/// The edits that store a solution, for an editor to apply.
pub enum SolutionEdits {
    InLevel(Vec<Edit>),
    /// The config may not exist yet; its text is then empty.
    InConfig {
        path: PathBuf,
        edits: Vec<Edit>,
    },
}

/// A new config lies in `folder`, if that is above the level.
pub fn plan(
    file: &FileSettings,
    analysis: &Analysis,
    level: usize,
    moves: &[Move],
    folder: &Path,
) -> Result<SolutionEdits, String> {
    let path = file.config_to_write(folder);
    Ok(match place(file, analysis, level, moves, &path)? {
        SolutionChange::Level(edits) => {
            let old = &analysis.exact_text().ok_or("it cannot be written back as it was")?.content;
            Intent::Solutions(&[(level, moves)]).check(
                &*file.format(),
                old,
                &text::apply(old, edits.clone()),
            )?;
            SolutionEdits::InLevel(edits)
        }
        SolutionChange::Config(change) => {
            SolutionEdits::InConfig { path, edits: file.config.edits(&[change])? }
        }
    })
}

pub enum SolutionChange {
    Level(Vec<Edit>),
    Config(ConfigChange),
}

/// A solution replaces the one in force, wherever that stands.
pub fn place(
    file: &FileSettings,
    analysis: &Analysis,
    index: usize,
    moves: &[Move],
    config: &Path,
) -> Result<SolutionChange, String> {
    let level = analysis.level(index).ok_or("it has no such level")?;
    if moves.is_empty() {
        return Err("a solution needs at least one move".into());
    }
    let entry =
        file.config.solutions(&file.path).iter().find(|entry| entry.solution.level.unwrap_or(0) == index);
    if level.notes.has_unread_solution() && entry.is_none_or(|entry| entry.solution.moves.is_empty()) {
        return Err("its solution cannot be read, and a second one would hide that; mend it, or list its key under `own-keys` in babalint.toml".into());
    }
    let has_own = level.notes.solution.is_some();
    if has_own || entry.is_none() {
        match analysis.try_edits(level, &[Change::SetSolution(moves.to_vec())]) {
            Ok(edits) => return Ok(SolutionChange::Level(edits)),
            // The level's own key would beat the config's.
            Err(cause) if has_own => return Err(cause),
            Err(_) => {}
        }
    }
    let moves = write_moves(moves);
    if let Some(entry) = entry {
        return Ok(SolutionChange::Config(ConfigChange::SetMoves(entry.span, moves)));
    }
    if let Some(obstacle) = file.config.no_additions {
        return Err(obstacle.into());
    }
    let name = name_for(config.parent().unwrap_or(config), &file.path)?;
    Ok(SolutionChange::Config(ConfigChange::AddSolution {
        file: name,
        level: analysis.is_set.then_some(index),
        moves,
    }))
}
