//! Keeps the config's marks on the tiles of the findings that they are about.

use foldhash::HashSet;

use super::gesture::{Motion, shifted};
use crate::analysis::{Analysis, CompiledLevel};
use crate::config::{FileSettings, marks};
use crate::engine::{Cell, ObjectId};
use crate::settings::Settings;
use crate::text::Edit;

/// The edits of the config.
pub fn follow(
    analysis: &Analysis,
    file: &FileSettings,
    level: &CompiledLevel,
    motion: &Motion,
) -> Result<Vec<Edit>, String> {
    let is_alone = analysis.levels.len() == 1;
    match motion {
        Motion::Tiles(moved) => marks::moved_allows(file, is_alone, level.index, moved),
        Motion::Objects { objects, by } => {
            let carried = carried(analysis, file.resolve(), level, &objects.iter().copied().collect());
            let moved = |tile| Some(if carried.contains(&tile) { shifted(tile, *by) } else { tile });
            marks::moved_allows(file, is_alone, level.index, &moved)
        }
    }
}

/// The marked tiles whose finding is about the moving objects. Other objects on such a tile do not move its mark.
fn carried(
    analysis: &Analysis,
    mut settings: Settings,
    level: &CompiledLevel,
    moving: &HashSet<ObjectId>,
) -> HashSet<Cell> {
    let board = &level.book.board;
    let marks: Vec<(&str, Cell)> = std::mem::take(&mut settings.allowed)
        .iter()
        .filter(|mark| mark.level.is_none_or(|index| index == level.index))
        .filter_map(|mark| Some((mark.code, mark.cell?)))
        .collect();
    let Some(source) = analysis.source.clone().filter(|_| !marks.is_empty()) else {
        return HashSet::default();
    };
    let unmarked = Analysis::of_text(source, &settings);
    let is_carried = |&(code, tile): &(&str, Cell)| {
        let finding = unmarked.findings.iter().find(|finding| {
            let is_there = finding.cells.contains(&tile) || finding.gap == Some(tile);
            is_there && finding.lint.code == code && finding.level == Some(level.index)
        });
        let is_here = |object: &ObjectId| board.cell(*object) == tile;
        // The finding may be gone for a moment, as when a half sentence passes a word that completes it.
        let concerned: Vec<ObjectId> = match finding {
            Some(finding) if finding.objects.iter().any(is_here) => {
                finding.objects.iter().copied().filter(is_here).collect()
            }
            Some(finding) => finding.objects.to_vec(),
            None => board.objects().filter(is_here).collect(),
        };
        !concerned.is_empty() && concerned.iter().all(|object| moving.contains(object))
    };
    marks.into_iter().filter(is_carried).map(|(_, tile)| tile).collect()
}
