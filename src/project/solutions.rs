//! Stores solutions: in the level where it can carry one, and otherwise in the config.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::{self, Config, ConfigChange};
use super::settings::FileSettings;
use super::sharing::Sharing;
use super::write::{Draft, Intent};
use crate::analysis::Analysis;
use crate::engine::{Move, write_moves};
use crate::format::edit::Change;
use crate::text::{self, Edit};

/// The edits that store a solution, for an editor to apply.
pub enum Storing {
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
) -> Result<Storing, String> {
    let path = file.config_to_write(folder);
    Ok(match place(file, analysis, level, moves, &path)? {
        Place::Level(edits) => {
            revised(file, analysis, edits.clone(), &[(level, moves)])?;
            Storing::InLevel(edits)
        }
        Place::Config(change) => Storing::InConfig { path, edits: file.config.edits(&[change])? },
    })
}

/// Writes one solution, and returns the file that holds it.
pub fn store(
    file: &FileSettings,
    analysis: &Analysis,
    level: usize,
    moves: &[Move],
    folder: &Path,
) -> Result<PathBuf, String> {
    let mut batch = Batch::default();
    batch.add(file, analysis, &[(level, moves)], folder);
    let Written { path, result, .. } = batch.write().pop().ok_or("there is nothing to store")?;
    result.map(|()| path)
}

/// Solutions for many files, written so that each file and each config changes once.
#[derive(Default)]
pub struct Batch {
    levels: Vec<(PathBuf, Vec<LevelId>, Result<Draft, String>)>,
    configs: BTreeMap<PathBuf, ForConfig>,
}

/// A level's file, and its place in that.
pub type LevelId = (PathBuf, usize);

struct ForConfig {
    config: Arc<Config>,
    changes: Vec<ConfigChange>,
    levels: Vec<LevelId>,
}

pub struct Written {
    /// The level file or the config.
    pub path: PathBuf,
    pub levels: Vec<LevelId>,
    pub result: Result<(), String>,
}

impl Batch {
    /// Takes all the solutions of one file.
    pub fn add(
        &mut self,
        file: &FileSettings,
        analysis: &Analysis,
        solutions: &[(usize, &[Move])],
        folder: &Path,
    ) {
        let (config, id) = (file.config_to_write(folder), |level| (file.path.clone(), level));
        let (mut edits, mut in_level) = (Vec::new(), Vec::new());
        for &(level, moves) in solutions {
            match place(file, analysis, level, moves, &config) {
                Ok(Place::Level(own)) => {
                    edits.extend(own);
                    in_level.push((level, moves));
                }
                Ok(Place::Config(change)) => {
                    let empty =
                        || ForConfig { config: file.config.clone(), changes: Vec::new(), levels: Vec::new() };
                    let gathered = self.configs.entry(config.clone()).or_insert_with(empty);
                    gathered.changes.push(change);
                    gathered.levels.push(id(level));
                }
                Err(cause) => self.levels.push((file.path.clone(), vec![id(level)], Err(cause))),
            }
        }
        if !in_level.is_empty() {
            let levels = in_level.iter().map(|&(level, _)| id(level)).collect();
            self.levels.push((file.path.clone(), levels, revised(file, analysis, edits, &in_level)));
        }
    }

    pub fn write(self) -> Vec<Written> {
        let configs = self.configs.into_iter().map(|(path, ForConfig { config, changes, levels })| {
            let draft = Draft::of_config(&path, config.text(), changes);
            (path, levels, draft)
        });
        let drafts = self.levels.into_iter().chain(configs);
        drafts
            .map(|(path, levels, draft)| Written {
                path,
                levels,
                result: draft.and_then(|draft| draft.write()),
            })
            .collect()
    }
}

enum Place {
    Level(Vec<Edit>),
    Config(ConfigChange),
}

/// A solution replaces the one in force, wherever that stands.
fn place(
    file: &FileSettings,
    analysis: &Analysis,
    index: usize,
    moves: &[Move],
    config: &Path,
) -> Result<Place, String> {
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
            Ok(edits) => return Ok(Place::Level(edits)),
            // The level's own key would beat the config's.
            Err(cause) if has_own => return Err(cause),
            Err(_) => {}
        }
    }
    let moves = write_moves(moves);
    if let Some(entry) = entry {
        return Ok(Place::Config(ConfigChange::SetMoves(entry.span, moves)));
    }
    if let Some(obstacle) = Sharing::of(config, |_| false).no_additions() {
        return Err(obstacle.into());
    }
    let name = config::name_for(config.parent().unwrap_or(config), &file.path)?;
    Ok(Place::Config(ConfigChange::AddSolution {
        file: name,
        level: analysis.is_set.then_some(index),
        moves,
    }))
}

fn revised(
    file: &FileSettings,
    analysis: &Analysis,
    edits: Vec<Edit>,
    solutions: &[(usize, &[Move])],
) -> Result<Draft, String> {
    let text = analysis.exact_text().ok_or("it cannot be written back as it was")?;
    let mut draft = Draft::of_level(&file.path, text);
    draft.revise(&*file.format(), &text::apply(&text.content, edits), Intent::Solutions(solutions))?;
    Ok(draft)
}
