//! Turns a gesture into edits of the level's text and of its config.

use std::path::{Path, PathBuf};

use super::gesture::{self, Gesture};
use super::selection::Occupant;
use super::{marks, play};
use crate::analysis::update::PuzzleUpdate;
use crate::analysis::{Analysis, CompiledLevel, solving};
use crate::config::FileSettings;
use crate::config::storing::{self, SolutionEdits};
use crate::text::{Edit, phrase};

/// One undoable step.
pub struct GestureEdits {
    pub edits: Vec<Edit>,
    /// The edits of the config, which may not exist yet.
    pub config: Option<(PathBuf, Vec<Edit>)>,
    /// What was placed, moved or turned, as it is afterwards.
    pub selection: Vec<Occupant>,
    pub note: Option<String>,
}

/// The error tells the author why nothing can be done. A new config goes in `root`.
pub fn edit(
    analysis: &Analysis,
    settings: &FileSettings,
    level: &CompiledLevel,
    gesture: &Gesture,
    root: &Path,
) -> Result<GestureEdits, String> {
    if let Gesture::Store { moves } | Gesture::Accept { moves } = gesture {
        let win = play::winning(level, moves)?;
        let length = phrase::count(win.len(), "move");
        let (update, what, done) = match gesture {
            Gesture::Store { .. } => {
                (PuzzleUpdate::with_solution(level, &win), "solution", format!("Stored a win in {length}"))
            }
            _ => (solving::accept(level, &win)?, "way", format!("Accepted the way of {length} into expect")),
        };
        let storing = storing::plan(settings, analysis, level.index, &update, root)
            .map_err(|cause| format!("The {what} cannot be stored: {}.", cause.trim_end_matches('.')))?;
        let (edits, config, place) = match storing {
            SolutionEdits::InLevel(edits) => (edits, None, ""),
            SolutionEdits::InConfig { .. } if !settings.path.has_root() => Err("Save the level first.")?,
            SolutionEdits::InConfig { path, edits } => (Vec::new(), Some((path, edits)), " in babalint.toml"),
        };
        return Ok(GestureEdits {
            edits,
            config,
            note: Some(format!("{done}{place}.")),
            selection: Vec::new(),
        });
    }
    if let Some(reason) = analysis.read_only_reason(level) {
        return Err(reason);
    }
    let plan = gesture::plan(level, gesture)?;
    let edits = analysis.try_edits(level, &plan.changes)?;
    let marks = plan.motion.map(|motion| marks::follow(analysis, settings, level, &motion)).transpose()?;
    let config_path = settings.config.file.as_ref().map(|file| file.path.clone());
    let config = config_path.zip(marks.filter(|edits| !edits.is_empty()));
    Ok(GestureEdits { edits, config, selection: plan.selection, note: plan.note })
}
