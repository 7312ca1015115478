//! What a lint says about a level.

use std::sync::Arc;

use crate::engine::{Axis, Cell, ObjectId, Rulebook};
use crate::format::Repair;
use crate::format::edit::Change;
use crate::replay::Moment;
use crate::text::Span;

/// A sentence can be as long as the board; a finding names its first words.
const MAX_OBJECTS: usize = 64;

/// What to underline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    Object(ObjectId),
    X(ObjectId),
    Y(ObjectId),
    #[default]
    Level,
    /// The value of the level's `solution`, or of its `expect`.
    Solution,
    Expect,
    /// An entry of the level's `marks`.
    Mark(usize),
    /// The `[[allow]]` whose `file` stands here in the config.
    Allowance(Span),
    /// Where the reader of the file found a fault.
    File(Option<Span>),
}

#[derive(Debug, Default)]
pub struct Finding {
    /// Another lint whose mark also silences this finding. Which of two lints reports a gap depends on how
    /// far a word can be pushed, and a mark should not go stale when that changes.
    pub twin: Option<&'static str>,
    pub place: Place,
    pub message: String,
    /// The objects concerned. A mark on any of them silences the finding.
    pub objects: Vec<ObjectId>,
    /// The tile that lacks a word, or that a word should move to. It may be off the board.
    pub gap: Option<Cell>,
    /// The tiles concerned.
    pub cells: Vec<Cell>,
    /// Other objects worth a look, each with a label.
    pub related: Vec<(ObjectId, &'static str)>,
    pub fixes: Vec<Fix>,
    /// The object that a new mark goes on. None for a mark on the level.
    pub object_to_mark: Option<ObjectId>,
    /// The board to show in place of the start, for a finding about play.
    pub moment: Option<Arc<Moment>>,
    pub(super) status: FindingStatus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum FindingStatus {
    #[default]
    Holds,
    /// The level shows that this is meant. It is not reported, yet a mark on it is not stale.
    Explained,
    /// The lint cannot tell in this level, so none of its marks there is stale.
    Undecided,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Only one reading is possible, so `--fix` may apply it.
    pub safe: bool,
    pub changes: Vec<Change>,
}

impl From<Repair> for Fix {
    fn from(Repair { title, safe, edits }: Repair) -> Self {
        Self { title, safe, changes: edits.into_iter().map(Change::Text).collect() }
    }
}

impl Finding {
    pub(super) fn new(place: Place, message: String) -> Self {
        let mut finding = Self { place, message, ..Self::default() };
        finding.objects.extend(finding.object());
        finding
    }

    pub(super) fn on(object: ObjectId, message: String) -> Self {
        Self::new(Place::Object(object), message)
    }

    pub fn also_marked_as(self, code: &'static str) -> Self {
        Self { twin: Some(code), ..self }
    }

    pub(super) fn undecided() -> Self {
        Self { status: FindingStatus::Undecided, ..Self::default() }
    }

    /// The object that is underlined.
    pub fn object(&self) -> Option<ObjectId> {
        match self.place {
            Place::Object(object) | Place::X(object) | Place::Y(object) => Some(object),
            _ => None,
        }
    }

    /// Names all the objects concerned, in their order.
    pub(super) fn among(mut self, objects: &[ObjectId]) -> Self {
        self.objects = objects[..objects.len().min(MAX_OBJECTS)].to_vec();
        self.objects.extend(self.object().filter(|object| !self.objects.contains(object)));
        self
    }

    pub(super) fn with_gap(self, gap: Cell) -> Self {
        Self { gap: Some(gap), ..self }
    }

    pub(super) fn explained_if(mut self, is_explained: bool) -> Self {
        if is_explained && self.status == FindingStatus::Holds {
            self.status = FindingStatus::Explained;
        }
        self
    }

    pub(super) fn showing(self, moment: impl Into<Arc<Moment>>) -> Self {
        let moment = moment.into();
        Self { cells: moment.cells.clone(), moment: Some(moment), ..self }
    }

    pub(super) fn see(mut self, objects: impl IntoIterator<Item = ObjectId>, label: &'static str) -> Self {
        self.related.extend(objects.into_iter().take(MAX_OBJECTS).map(|object| (object, label)));
        self
    }

    /// Offers a fix in the editor.
    pub(super) fn offer(self, title: String, changes: impl IntoIterator<Item = Change>) -> Self {
        self.fix(title, false, changes)
    }

    pub(super) fn fix(
        mut self,
        title: String,
        safe: bool,
        changes: impl IntoIterator<Item = Change>,
    ) -> Self {
        self.fixes.reserve_exact(1);
        self.fixes.push(Fix { title, safe, changes: changes.into_iter().collect() });
        self
    }

    pub(super) fn locate_on(&mut self, book: &Rulebook) {
        let board = &book.board;
        let gap = self.gap.filter(|&gap| board.contains(gap));
        self.cells.reserve_exact(self.objects.len() + usize::from(gap.is_some()));
        self.cells.extend(self.objects.iter().map(|&object| board.cell(object)).chain(gap));
        self.cells.dedup();
        self.object_to_mark = self.object().and_then(|underlined| {
            let least_shared = || {
                self.objects
                    .iter()
                    .copied()
                    .min_by_key(|&object| (sharing(book, object), object != underlined))
            };
            if self.objects.len() == 1 || sharing(book, underlined) == 0 {
                Some(underlined)
            } else {
                least_shared()
            }
        });
    }
}

/// How much a word has to do with other lines. A mark on a shared word would also hide their mistakes.
fn sharing(book: &Rulebook, object: ObjectId) -> usize {
    let cell = book.board.cell(object);
    let is_in_line = |axis| [-1, 1].into_iter().any(|side| !book.tiles.at(cell.step(axis, side)).is_empty());
    let sentences = Axis::BOTH.into_iter().filter(|&axis| book.serves(object, axis)).count();
    sentences + usize::from(Axis::BOTH.into_iter().all(is_in_line))
}
