//! What a picture of a board shows, before it is text or SVG.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet, HashSetExt};

use super::stacks::{Stacks, at};
use super::window::Window;
use crate::analysis::{CompiledLevel, LocatedFinding};
use crate::engine::{Axis, Cell, ObjectId, Role, word_name};
use crate::settings::Severity;
use crate::text::limits::BOARD_SIDE;
use crate::text::{escape, phrase};

/// A board up to this size is drawn whole. The largest published one is 39 × 25.
const WHOLE: i64 = 64;
/// How many things of a stack a scene holds.
const STACK: usize = 6;

pub struct Scene {
    pub window: Window,
    /// Row by row.
    pub tiles: Vec<Tile>,
}

#[derive(Debug)]
pub struct Tile {
    pub cell: Cell,
    pub is_on_board: bool,
    /// Words first.
    pub things: Vec<Thing>,
    /// The whole stack, of which `things` may be only the top.
    pub count: usize,
    /// For each axis, the tile's place in a sentence.
    pub outline: [Option<Outline>; 2],
    pub fault: Option<Severity>,
    /// A word is missing here.
    pub is_gap: bool,
    pub is_focus: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub starts: bool,
    pub ends: bool,
}

#[derive(Debug)]
pub struct Thing {
    pub object: ObjectId,
    pub label: CompactString,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Word(Role, Use),
    UnknownWord,
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    InRule,
    /// Every rule that ends in this word is overruled.
    Cancelled,
    Loose,
}

/// A level, indexed once for any number of pictures.
pub struct SceneBuilder<'a> {
    level: &'a CompiledLevel,
    pub size: Cell,
    stacks: Stacks<'a>,
    /// Tiles whose sentence goes on to the next tile along that axis.
    joined: HashSet<(Cell, Axis)>,
    cancelled: HashSet<ObjectId>,
}

impl<'a> SceneBuilder<'a> {
    pub fn new(level: &'a CompiledLevel) -> Self {
        let (book, board) = (&level.book, &level.book.board);
        let mut joined = HashSet::with_capacity(book.tiles.pieces().len());
        for sentence in &book.sentences {
            let cells = || sentence.objects.iter().map(|&object| board.cell(object));
            let last = cells().max();
            joined.extend(cells().filter(|&cell| Some(cell) != last).map(|cell| (cell, sentence.axis)));
        }
        let mut cancelled: HashSet<_> = book
            .rules
            .iter()
            .filter(|rule| rule.cancelled_by.is_some())
            .map(|rule| rule.argument.object)
            .collect();
        for rule in book.rules.iter().filter(|rule| rule.cancelled_by.is_none()) {
            cancelled.remove(&rule.argument.object);
        }
        Self { level, size: Self::size_of(level), stacks: Stacks::new(board), joined, cancelled }
    }

    /// The whole board, or what matters of a huge one: the focus, then faults, words and objects.
    pub fn whole(&self, findings: &[&LocatedFinding], focus: Option<Cell>) -> Scene {
        let (mut faults, mut gaps) = (HashMap::default(), HashSet::default());
        for finding in findings {
            if let Some(cell) =
                finding.main_cell(Some(self.level)).filter(|_| finding.severity > Severity::Info)
            {
                let worst = faults.entry(cell).or_insert(finding.severity);
                *worst = finding.severity.max(*worst);
            }
            gaps.extend(finding.gap.filter(|_| finding.objects.len() > 1));
        }
        let marked = findings
            .iter()
            .take(8)
            .flat_map(|finding| finding.cells.iter().copied().take(8).chain(finding.gap));
        let of = |is_object| {
            self.stacks
                .all()
                .iter()
                .filter(move |entry| entry.is_object == is_object)
                .map(|entry| self.level.book.board.cell(entry.object))
        };
        let cells = focus.into_iter().chain(marked).chain(of(false)).chain(of(true));
        let window = Window::around(self.size, cells, 1, WHOLE, Cell::new(WHOLE + 4, WHOLE + 4));
        self.scene(window, |tile| {
            tile.fault = faults.get(&tile.cell).copied();
            tile.is_gap = gaps.contains(&tile.cell);
            tile.is_focus = Some(tile.cell) == focus;
        })
    }

    /// The tiles that one finding concerns. None if it concerns none.
    pub fn of_finding(&self, finding: &LocatedFinding) -> Option<Scene> {
        let main = finding.main_cell(Some(self.level))?;
        let related = finding.related.iter().map(|&(object, _)| self.level.book.board.cell(object));
        let near = related.filter(|cell| cell.distance(finding.gap.unwrap_or(main)) <= 3);
        let cells = [main].into_iter().chain(finding.gap).chain(finding.cells.iter().copied()).chain(near);
        let margin = if finding.cells.len() == 1 { 2 } else { 1 };
        let mut window = Window::around(self.size, cells, margin, 0, Cell::new(9, 7));
        if margin > 1 {
            // The wider margin shows the word's sentence, and needs no empty rows.
            window.rows.retain(|&y| {
                y.abs_diff(main.y) <= 1
                    || !self.level.book.tiles.at(Cell::new(main.x, y)).is_empty()
                    || !self.level.book.board.contains(main)
            });
        }
        Some(self.scene(window, |tile| {
            tile.fault = (tile.cell == main && finding.severity > Severity::Info).then_some(finding.severity);
            tile.is_focus = tile.cell == main && tile.fault.is_none();
            tile.is_gap = Some(tile.cell) == finding.gap;
        }))
    }

    pub fn around(&self, cell: Cell) -> Scene {
        let window = Window::around(self.size, [cell].into_iter(), 2, 0, Cell::new(1, 1));
        self.scene(window, |tile| tile.is_focus = tile.cell == cell)
    }

    /// The board's size. While a side cannot be read, it is as long as the objects need.
    pub fn size_of(level: &CompiledLevel) -> Cell {
        let board = &level.book.board;
        let side = |length: i64, of: fn(Cell) -> i64| match length {
            1..=BOARD_SIDE => length,
            _ => {
                board.objects().map(|object| of(board.cell(object))).max().unwrap_or(0).clamp(0, BOARD_SIDE)
                    + 1
            }
        };
        Cell::new(side(board.width, |cell| cell.x), side(board.height, |cell| cell.y))
    }

    fn scene(&self, window: Window, mark: impl Fn(&mut Tile)) -> Scene {
        let entries = self.stacks.covering(&window);
        let mut tiles = Vec::with_capacity(window.rows.len() * window.columns.len());
        for cell in window.rows.iter().flat_map(|&y| window.columns.iter().map(move |&x| Cell::new(x, y))) {
            let stack = at(&entries, cell);
            let outline = |axis| {
                let (before, after) =
                    (self.joined.contains(&(cell.step(axis, -1), axis)), self.joined.contains(&(cell, axis)));
                (before || after).then_some(Outline { starts: !before, ends: !after })
            };
            let mut tile = Tile {
                cell,
                is_on_board: self.level.book.board.contains(cell),
                things: stack.iter().take(STACK).map(|entry| self.thing(entry.object)).collect(),
                count: stack.len(),
                outline: if stack.first().is_none_or(|top| top.is_object) {
                    [None; 2]
                } else {
                    Axis::BOTH.map(outline)
                },
                fault: None,
                is_gap: false,
                is_focus: false,
            };
            mark(&mut tile);
            tiles.push(tile);
        }
        Scene { window, tiles }
    }

    fn thing(&self, object: ObjectId) -> Thing {
        let book = &self.level.book;
        let look = match book.role(object) {
            Some(role) if book.is_loose(object) => Look::Word(role, Use::Loose),
            Some(role) if self.cancelled.contains(&object) => Look::Word(role, Use::Cancelled),
            Some(role) => Look::Word(role, Use::InRule),
            None if word_name(book.board.kind(object)).is_some() => Look::UnknownWord,
            None => Look::Object,
        };
        let label = match book.board.name(object) {
            "" => "\"\"".into(),
            name if name.len() <= 12 && name.bytes().all(|byte| byte.is_ascii_graphic()) => name.into(),
            name => phrase::shorten(&escape::name(name), 12).into(),
        };
        Thing { object, label, look }
    }
}
