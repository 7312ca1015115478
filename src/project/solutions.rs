//! Writes solutions and `expect` to the disk. `config::storing` decides where each one goes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::write::FileDraft;
use crate::analysis::Analysis;
use crate::analysis::intent::Intent;
use crate::analysis::update::PuzzleUpdate;
use crate::config::storing::{UpdateParts, place};
use crate::config::{Config, ConfigChange, FileSettings};
use crate::text::{self, Edit};

/// Writes an update of one key, and returns the file that holds it.
pub fn store(
    file: &FileSettings,
    analysis: &Analysis,
    level: usize,
    update: &PuzzleUpdate,
    folder: &Path,
) -> Result<PathBuf, String> {
    let mut batch = Batch::default();
    batch.add(file, analysis, &[(level, update)], folder);
    let WriteResult { path, result, .. } = batch.write().pop().ok_or("there is nothing to store")?;
    result.map(|()| path)
}

/// Updates for many files, written so that each file and each config changes once.
#[derive(Default)]
pub struct Batch {
    levels: Vec<(PathBuf, Vec<LevelId>, Result<FileDraft, String>)>,
    configs: BTreeMap<PathBuf, ForConfig>,
}

/// A level's file, and its place in that.
pub type LevelId = (PathBuf, usize);

struct ForConfig {
    config: Arc<Config>,
    changes: Vec<ConfigChange>,
    levels: Vec<LevelId>,
}

pub struct WriteResult {
    /// The level file or the config.
    pub path: PathBuf,
    pub levels: Vec<LevelId>,
    pub result: Result<(), String>,
}

impl Batch {
    /// Takes all the updates of one file.
    pub fn add(
        &mut self,
        file: &FileSettings,
        analysis: &Analysis,
        updates: &[(usize, &PuzzleUpdate)],
        folder: &Path,
    ) {
        let (config, id) = (file.config_to_write(folder), |level| (file.path.clone(), level));
        let (mut edits, mut in_level) = (Vec::new(), Vec::new());
        for &(level, update) in updates {
            let UpdateParts { in_level: part, edits: own, in_config } =
                match place(file, analysis, level, update, &config) {
                    Ok(placement) => placement,
                    Err(cause) => {
                        self.levels.push((file.path.clone(), vec![id(level)], Err(cause)));
                        continue;
                    }
                };
            edits.extend(own);
            in_level.extend((!part.is_empty()).then_some((level, part)));
            if let Some(change) = in_config {
                let empty =
                    || ForConfig { config: file.config.clone(), changes: Vec::new(), levels: Vec::new() };
                let gathered = self.configs.entry(config.clone()).or_insert_with(empty);
                gathered.changes.push(change);
                gathered.levels.push(id(level));
            }
        }
        if !in_level.is_empty() {
            let levels = in_level.iter().map(|&(level, _)| id(level)).collect();
            self.levels.push((file.path.clone(), levels, revised(file, analysis, edits, &in_level)));
        }
    }

    pub fn write(self) -> Vec<WriteResult> {
        let configs = self.configs.into_iter().map(|(path, ForConfig { config, changes, levels })| {
            let draft = FileDraft::of_config(&path, config.text(), changes);
            (path, levels, draft)
        });
        let drafts = self.levels.into_iter().chain(configs);
        drafts
            .map(|(path, levels, draft)| WriteResult {
                path,
                levels,
                result: draft.and_then(|draft| draft.write()),
            })
            .collect()
    }
}

fn revised(
    file: &FileSettings,
    analysis: &Analysis,
    edits: Vec<Edit>,
    updates: &[(usize, PuzzleUpdate)],
) -> Result<FileDraft, String> {
    let text = analysis.exact_text().ok_or("it cannot be written back as it was")?;
    let mut draft = FileDraft::of_level(&file.path, text);
    draft.revise(&*file.format(), &text::apply(&text.content, edits), Intent::Updates(updates))?;
    Ok(draft)
}
