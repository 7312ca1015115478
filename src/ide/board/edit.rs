//! Turns a gesture into edits of the level's text and of its config.

use std::path::{Path, PathBuf};

use super::gesture::{self, Gesture};
use super::selection::Thing;
use super::{marks, play};
use crate::analysis::{Analysis, CompiledLevel};
use crate::project::FileSettings;
use crate::project::solutions::{self, Storing};
use crate::text::{Edit, phrase};

/// One undoable step.
#[derive(Default)]
pub struct Edited {
    pub edits: Vec<Edit>,
    /// A config, which may not exist yet, and its part of the step.
    pub config: Option<(PathBuf, Vec<Edit>)>,
    /// What was placed, moved or turned, as it is afterwards.
    pub selection: Vec<Thing>,
    pub note: Option<String>,
}

/// The error tells the author why nothing can be done. A new config goes in `root`.
pub fn edit(
    analysis: &Analysis,
    settings: &FileSettings,
    level: &CompiledLevel,
    gesture: &Gesture,
    root: &Path,
) -> Result<Edited, String> {
    if let Gesture::Store { moves } = gesture {
        let win = play::winning(level, moves)?;
        let stored = |place| Some(format!("Stored a win in {}{place}.", phrase::count(win.len(), "move")));
        return match solutions::plan(settings, analysis, level.index, &win, root)
            .map_err(|cause| format!("The solution cannot be stored: {}.", cause.trim_end_matches('.')))?
        {
            Storing::InLevel(edits) => Ok(Edited { edits, note: stored(""), ..Edited::default() }),
            Storing::InConfig { .. } if !settings.path.is_absolute() => Err("Save the level first.".into()),
            Storing::InConfig { path, edits } => Ok(Edited {
                config: Some((path, edits)),
                note: stored(" in babalint.toml"),
                ..Edited::default()
            }),
        };
    }
    if let Some(reason) = analysis.read_only_reason(level) {
        return Err(reason);
    }
    let plan = gesture::plan(level, gesture)?;
    let edits = analysis.try_edits(level, &plan.changes)?;
    let marks = plan.motion.map(|motion| marks::follow(analysis, settings, level, &motion)).transpose()?;
    let config = settings
        .config
        .file
        .as_ref()
        .map(|file| file.path.clone())
        .zip(marks.filter(|edits| !edits.is_empty()));
    Ok(Edited { edits, config, selection: plan.selection, note: plan.note })
}
