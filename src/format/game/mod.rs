//! Reads the game's own pair of files: `NAME.l` holds the board, and `NAME.ld` its names.

mod layers;
mod metadata;
mod slots;

use foldhash::HashMap;

use super::{Damaged, Document, Fault, FaultKind, Link, ParsedLevel, Text, Traits};
use crate::engine::{Cell, Dialect};
use crate::text::{escape, limits};
use metadata::Metadata;

/// `has_level` says whether a level of that name lies beside this one.
pub fn read(board: &[u8], metadata: &Text, has_level: &dyn Fn(&str) -> bool) -> Document {
    let metadata = Metadata::parse(&metadata.content);
    let name = metadata.get("general", "name").filter(|name| !name.is_empty());
    match read_level(board, &metadata, has_level) {
        Ok((mut level, faults)) => {
            level.notes.name = name.map(str::to_owned);
            Document { levels: vec![level], faults, looks_like_level: true, is_set: false }
        }
        Err(fault) => Document::failed(fault),
    }
}

/// Whether a `.l` file is the game's, and not, say, a Lex source. One cut off early counts.
pub fn is_game_file(start: &[u8]) -> bool {
    start.starts_with(layers::MAGIC) || !start.is_empty() && layers::MAGIC.starts_with(start)
}

/// The document of a level that cannot be read at all.
pub fn unreadable(message: String) -> Document {
    Document::failed(invalid(message))
}

pub fn too_large(what: &str) -> Document {
    Document::failed(Fault::too_large(None, what))
}

fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Shape, None, message)
}

fn read_level(
    bytes: &[u8],
    metadata: &Metadata,
    has_level: &dyn Fn(&str) -> bool,
) -> Result<(ParsedLevel, Vec<Fault>), Fault> {
    let layers = layers::read(bytes)?;
    if metadata.is_empty() {
        return Err(invalid("the .ld file has no settings, so it is empty or not the game's"));
    }
    let mut level = ParsedLevel::default();
    (level.board.width, level.board.height) = (layers.width as i64 - 2, layers.height as i64 - 2);
    let palette = slots::Palette::new(metadata);
    let mut placed: HashMap<u16, usize> = HashMap::default();
    let mut faults = Vec::new();
    for (cell, tile) in layers.tiles() {
        let order = placed.len();
        let is_first = *placed.entry(tile).or_insert(order) == order;
        if let Some(kind) = palette.kind(tile) {
            level.board.place(kind, cell);
        } else if is_first {
            let message = format!("the tile id {tile} at {cell} is not one of the game's");
            faults.push(Fault { level: Some(0), cell: Some(cell), ..invalid(message) });
            level.notes.damaged.push(Damaged::default());
        }
        if level.board.object_count() > limits::OBJECTS {
            return Err(Fault::too_many(None, limits::OBJECTS, "objects"));
        }
    }
    level.notes.traits = Traits { declares_objects: true, is_drawn: true, ..Traits::default() };
    level.notes.dialect = Some(Dialect::Game);
    level.notes.words = palette.words(|tile| placed.contains_key(&tile));
    level.notes.is_world_map = metadata.number("general", "leveltype") == Some(1);
    level.notes.links = links(metadata, has_level);
    Ok((level, faults))
}

fn links(metadata: &Metadata, has_level: &dyn Fn(&str) -> bool) -> Vec<Link> {
    let count = metadata.number("general", "levels").unwrap_or(0).min(metadata.len() as i64);
    let link = |index: i64| {
        let file = metadata.get("levels", &format!("{index}file")).filter(|file| !file.is_empty())?;
        let coordinate =
            |axis: &str| Some(metadata.number("levels", &format!("{index}{axis}"))?.saturating_sub(1));
        let cell = coordinate("x").zip(coordinate("y")).map(|(x, y)| Cell::new(x, y));
        Some(Link { file: escape::name(file).into_owned(), cell, exists: has_level(file) })
    };
    (0..count).filter_map(link).collect()
}
