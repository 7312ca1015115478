//! Works out the edits that store a solution or an `expect`: in the level if it can hold them, and
//! otherwise in the config.

use std::path::{Path, PathBuf};

use super::{ConfigChange, FileSettings, name_for};
use crate::analysis::Analysis;
use crate::analysis::intent::Intent;
use crate::analysis::update::PuzzleUpdate;
use crate::engine::write_moves;
use crate::format::keys::values;
use crate::text::{self, Edit, limits};

/// The edits that make an update, for an editor to apply.
pub enum SolutionEdits {
    InLevel(Vec<Edit>),
    /// The config may not exist yet; its text is then empty.
    InConfig {
        path: PathBuf,
        edits: Vec<Edit>,
    },
}

/// For an update of one key. A new config lies in `folder`, if that is above the level.
pub fn plan(
    file: &FileSettings,
    analysis: &Analysis,
    level: usize,
    update: &PuzzleUpdate,
    folder: &Path,
) -> Result<SolutionEdits, String> {
    let path = file.config_to_write(folder);
    let UpdateParts { in_level, edits, in_config } = place(file, analysis, level, update, &path)?;
    if let Some(change) = in_config {
        return Ok(SolutionEdits::InConfig { path, edits: file.config.edits(&[change])? });
    }
    let old = &analysis.exact_text().ok_or("it cannot be written back as it was")?.content;
    Intent::Updates(&[(level, in_level)]).check(&*file.format(), old, &text::apply(old, edits.clone()))?;
    Ok(SolutionEdits::InLevel(edits))
}

/// Where the parts of an update go.
pub struct UpdateParts {
    pub in_level: PuzzleUpdate,
    /// The edits of the level's text that make that part.
    pub edits: Vec<Edit>,
    pub in_config: Option<ConfigChange>,
}

/// A value replaces the one in force, wherever that stands. A new one goes where the other key is.
pub fn place(
    file: &FileSettings,
    analysis: &Analysis,
    index: usize,
    update: &PuzzleUpdate,
    config: &Path,
) -> Result<UpdateParts, String> {
    let level = analysis.level(index).ok_or("it has no such level")?;
    let (notes, PuzzleUpdate { solutions, expect }) = (&level.notes, update);
    let entry =
        file.config.solutions(&file.path).iter().find(|entry| entry.solution.level.unwrap_or(0) == index);
    if solutions.iter().flatten().any(Vec::is_empty) {
        return Err("a solution needs at least one move".into());
    }
    if solutions.iter().flatten().count().max(expect.iter().flatten().count()) > limits::ALTERNATIVES {
        return Err(format!(
            "a level may list at most {} solutions, and as many ways to win",
            limits::ALTERNATIVES
        ));
    }
    let goes_in_level = |key, part: PuzzleUpdate, has_own: bool, is_in_config: bool| {
        if part.is_empty() || is_in_config && !has_own {
            return Ok(false);
        } else if notes.is_unread(key) {
            return Err(format!(
                "its {key} cannot be read, and a second one would hide that; mend it, or list its key under `own-keys` in babalint.toml"
            ));
        }
        match analysis.try_edits(level, &part.changes()) {
            // The level's own key would beat the config's.
            Err(cause) if has_own => Err(cause),
            edits => Ok(edits.is_ok() && (has_own || entry.is_none())),
        }
    };
    let listed = entry.map(|entry| &entry.solution);
    let solutions_in_level = goes_in_level(
        "solution",
        PuzzleUpdate { solutions: solutions.clone(), expect: None },
        !notes.solutions.is_empty(),
        listed.is_some_and(|entry| !entry.solutions.is_empty()),
    )?;
    let expect_in_level = goes_in_level(
        "expect",
        PuzzleUpdate { solutions: None, expect: expect.clone() },
        !notes.expect.is_empty(),
        listed.is_some_and(|entry| !entry.expect.is_empty()),
    )?;
    let in_level = PuzzleUpdate {
        solutions: solutions.clone().filter(|_| solutions_in_level),
        expect: expect.clone().filter(|_| expect_in_level),
    };
    let edits =
        if in_level.is_empty() { Vec::new() } else { analysis.try_edits(level, &in_level.changes())? };

    let moves = solutions
        .as_ref()
        .filter(|_| !solutions_in_level)
        .map(|all| ("moves", values::solutions(all, write_moves)));
    let tables = expect.as_ref().filter(|_| !expect_in_level).map(|all| ("expect", values::expect(all)));
    let keys = Vec::from_iter(moves.into_iter().chain(tables));
    let in_config = match (entry, file.config.no_additions) {
        _ if keys.is_empty() => None,
        (Some(entry), _) => Some(ConfigChange::SetSolution(entry.span, keys)),
        (None, Some(obstacle)) => return Err(obstacle.into()),
        (None, None) => Some(ConfigChange::AddSolution {
            file: name_for(config.parent().unwrap_or(config), &file.path)?,
            level: analysis.is_set.then_some(index),
            keys,
        }),
    };
    Ok(UpdateParts { in_level, edits, in_config })
}
