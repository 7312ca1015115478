//! The objects that a gesture is about.

use foldhash::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::shape::{Pair, Region, cell};
use crate::engine::{Board, Cell, Direction, ObjectId, Rulebook};

/// An object, named by its kind and tile. Unlike its index, these still find it after an edit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Occupant {
    pub kind: String,
    pub x: i64,
    pub y: i64,
    #[serde(default)]
    pub facing: FacingName,
}

#[derive(Clone, Copy, Default)]
pub struct FacingName(pub Direction);

impl Serialize for FacingName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for FacingName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let direction = Direction::from_name(&String::deserialize(deserializer)?);
        direction
            .map(FacingName)
            .ok_or_else(|| serde::de::Error::custom("a facing is right, down, left or up"))
    }
}

impl Occupant {
    pub fn new(kind: &str, Cell { x, y }: Cell, facing: Direction) -> Self {
        Self { kind: kind.to_owned(), x, y, facing: FacingName(facing) }
    }

    pub fn of(board: &Board, object: ObjectId) -> Self {
        Self::new(board.kind(object), board.cell(object), board.facing(object))
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Selection {
    Sentence {
        cell: Pair,
    },
    Things {
        things: Vec<Occupant>,
    },
    #[serde(untagged)]
    Shape(Region),
}

impl Selection {
    /// In the order of the file.
    pub fn objects(&self, book: &Rulebook) -> Result<Vec<ObjectId>, String> {
        let board = &book.board;
        let mut objects = match self {
            Selection::Sentence { cell: at } => sentence(book, cell(*at))?,
            Selection::Things { things } => find(board, things)?,
            Selection::Shape(shape) => {
                let covers = shape.covering()?;
                board.objects().filter(|&object| covers(board.cell(object))).collect()
            }
        };
        objects.sort_unstable();
        objects.dedup();
        Ok(objects)
    }
}

/// The words of the sentences through a tile, or else of the unfinished ones.
fn sentence(book: &Rulebook, at: Cell) -> Result<Vec<ObjectId>, String> {
    let through = |lines: &mut dyn Iterator<Item = &[ObjectId]>| {
        let lines = lines.filter(|words| words.iter().any(|&word| book.board.cell(word) == at));
        Some(lines.flatten().copied().collect::<Vec<_>>()).filter(|words| !words.is_empty())
    };
    through(&mut book.sentences.iter().map(|sentence| &sentence.objects[..]))
        .or_else(|| through(&mut book.fragments.iter().map(|fragment| &fragment.objects[..])))
        .ok_or_else(|| "No sentence runs through that tile.".into())
}

/// Finds each of `things`. Among equal objects on a tile, it prefers the same facing, then the last.
fn find(board: &Board, things: &[Occupant]) -> Result<Vec<ObjectId>, String> {
    let mut twins: HashMap<(Cell, &str), Vec<ObjectId>> =
        things.iter().map(|thing| ((thing.cell(), thing.kind.as_str()), Vec::new())).collect();
    for object in board.objects() {
        twins.entry((board.cell(object), board.kind(object))).and_modify(|found| found.push(object));
    }
    let objects = things.iter().map(|thing| {
        let found = twins.get_mut(&(thing.cell(), thing.kind.as_str()))?;
        let index = found.iter().rposition(|&object| board.facing(object) == thing.facing.0);
        index.map(|index| found.remove(index)).or_else(|| found.pop())
    });
    objects.collect::<Option<_>>().ok_or_else(|| "That is no longer there.".into())
}
