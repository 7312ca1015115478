//! Reads and writes the game's own pair of files: `NAME.l` holds the board, and `NAME.ld` its names.
//!
//! Start at `read_level`. `layers.rs` decodes the first file, `metadata.rs` the second, and `slots.rs` turns
//! tile ids into kinds. `write.rs` goes the other way: `cast.rs` lists what a level needs in the game, and
//! `assignment.rs` gives each of those a slot.

mod assignment;
mod cast;
mod layers;
mod metadata;
mod slots;
pub mod write;

use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;

use super::conflict::merge_conflict;
use super::reader::spellings;
use super::{Bytes, Damaged, Document, Fault, Format, Link, Loaded, ParsedLevel, Surroundings, Traits};
use crate::engine::{Cell, Dialect};
use crate::text::escape;
use layers::PlacedTile;
use metadata::Metadata;

const METADATA_ENDING: &str = "ld";

#[derive(Debug)]
pub struct GameFiles;

impl Format for GameFiles {
    fn companion_ending(&self) -> Option<&'static str> {
        Some(METADATA_ENDING)
    }

    fn has_links(&self) -> bool {
        true
    }

    fn load(&self, path: &Path, bytes: Bytes, around: &dyn Surroundings) -> Loaded {
        let metadata = read_metadata(path, around);
        let (Bytes::Whole(board) | Bytes::TooLarge(board)) = &bytes;
        let looks_like_level = layers::is_game_file(board) || metadata.is_ok();
        // A name with a folder in it is no level beside this one.
        let has_level =
            |name: &str| !name.contains(['/', '\\']) && around.has(&path.with_file_name(format!("{name}.l")));
        let read = match (&bytes, metadata) {
            (Bytes::TooLarge(_), _) => Err(Fault::too_large(None, "this file")),
            (_, Ok(Bytes::TooLarge(_))) => Err(Fault::too_large(None, &metadata_name(path))),
            (_, Ok(metadata)) => {
                let text = metadata.decode();
                let level = read_level(board, &Metadata::parse(text.content()), &has_level);
                let in_metadata =
                    |fault: Fault| Fault::unplaced(format!("`{}`: {}", metadata_name(path), fault.message));
                level.map(|mut document| {
                    let fault = text.fault().cloned().or_else(|| merge_conflict(text.content(), true));
                    document.faults.extend(fault.map(in_metadata));
                    document
                })
            }
            (_, Err(fault)) => Err(fault),
        };
        Loaded {
            document: Document { looks_like_level, ..read.unwrap_or_else(Document::failed) },
            text: None,
        }
    }
}

fn metadata_name(level: &Path) -> String {
    let path = level.with_extension(METADATA_ENDING);
    escape::plain(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

fn read_metadata(level: &Path, around: &dyn Surroundings) -> Result<Bytes, Fault> {
    match spellings(level, METADATA_ENDING).find_map(|path| around.read(&path).transpose()) {
        Some(Ok(bytes)) => Ok(bytes),
        Some(Err(cause)) => Err(Fault::unplaced(format!("cannot read `{}`: {cause}", metadata_name(level)))),
        None => Err(Fault::unplaced(format!(
            "`{}` is missing; the level's names and words are in that file",
            metadata_name(level)
        ))),
    }
}

fn read_level(
    bytes: &[u8],
    metadata: &Metadata,
    has_level: &dyn Fn(&str) -> bool,
) -> Result<Document, Fault> {
    let layers = layers::read(bytes)?;
    if metadata.is_empty() {
        return Err(Fault::unplaced("the .ld file has no settings, so it is empty or not the game's"));
    }
    let mut level = ParsedLevel::default();
    (level.board.width, level.board.height) = (layers.width as i64 - 2, layers.height as i64 - 2);
    let palette = slots::Palette::new(metadata);
    let mut placed: HashMap<u16, usize> = HashMap::default();
    let mut faults = Vec::new();
    for (cell, PlacedTile { id: tile, facing, .. }) in layers.tiles() {
        let order = placed.len();
        let is_first = *placed.entry(tile).or_insert(order) == order;
        if let Some(kind) = palette.kind(tile) {
            let object = level.board.place(kind, cell);
            level.board.turn(object, facing);
        } else if is_first {
            let message = format!("the tile id {tile} at {cell} is not one of the game's");
            faults.push(Fault { level: Some(0), cell: Some(cell), ..Fault::unplaced(message) });
            level.notes.damaged.push(Damaged::default());
        }
    }
    level.notes.traits = Traits { declares_objects: true, is_drawn: true, ..Traits::default() };
    level.notes.dialect = Some(Dialect::Game);
    level.notes.words = palette.words(|tile| placed.contains_key(&tile));
    level.notes.is_world_map = metadata.number("general", "leveltype") == Some(1);
    level.notes.links = links(metadata, has_level);
    let icon = |index| {
        let facing = layers::direction(metadata.number("levels", &format!("{index}dir")).unwrap_or(0));
        Some((cell_of(metadata, "levels", index).filter(|&cell| level.board.contains(cell))?, facing))
    };
    level.notes.icons = entries(metadata, "levels").filter_map(icon).collect();
    level.notes.name = metadata.get("general", "name").filter(|name| !name.is_empty()).map(str::to_owned);
    Ok(Document { levels: vec![level], faults, looks_like_level: true, is_set: false })
}

/// The indexes of a section's entries. `[general]` gives their number, under the section's name.
fn entries(metadata: &Metadata, section: &str) -> Range<i64> {
    0..metadata.number("general", section).unwrap_or(0).min(metadata.len() as i64)
}

/// An entry's tile. The file counts the border.
fn cell_of(metadata: &Metadata, section: &str, index: i64) -> Option<Cell> {
    let coordinate = |axis| Some(metadata.number(section, &format!("{index}{axis}"))?.saturating_sub(1));
    Some(Cell::new(coordinate('x')?, coordinate('y')?))
}

/// The levels that icons lead to, and those that doors do.
fn links(metadata: &Metadata, has_level: &dyn Fn(&str) -> bool) -> Vec<Link> {
    let link = |section, index, file: &str| {
        let cell = cell_of(metadata, section, index);
        (!file.is_empty()).then(|| Link {
            file: escape::name(file).into_owned(),
            cell,
            exists: has_level(file),
            is_door: section == "specials",
        })
    };
    let icon = |index| link("levels", index, metadata.get("levels", &format!("{index}file"))?);
    let door = |index| {
        let mut data = metadata.get("specials", &format!("{index}data"))?.split(',').map(str::trim);
        data.next().filter(|kind| kind.eq_ignore_ascii_case("level"))?;
        link("specials", index, data.next()?)
    };
    let icons = entries(metadata, "levels").filter_map(icon);
    icons.chain(entries(metadata, "specials").filter_map(door)).collect()
}
