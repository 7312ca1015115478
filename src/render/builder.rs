//! Makes the scenes of a board.

use foldhash::{HashMap, HashSet, HashSetExt};

use super::scene::{Look, Outline, Scene, Thing, Tile, Use};
use super::stacks::{Stacks, at};
use super::window::Window;
use crate::analysis::{CompiledLevel, LocatedFinding};
use crate::engine::{Axis, Board, Cell, ObjectId, Rulebook, word_name};
use crate::settings::Severity;
use crate::text::limits::BOARD_SIDE;
use crate::text::{escape, phrase};

/// A board up to this size is drawn whole. The largest published one is 39 × 25.
const WHOLE: i64 = 64;
/// How many things of a stack a scene holds.
const STACK: usize = 6;

/// A board, indexed once for any number of pictures.
pub struct SceneBuilder<'a> {
    book: &'a Rulebook,
    /// The level that findings are about.
    level: Option<&'a CompiledLevel>,
    pub size: Cell,
    stacks: Stacks<'a>,
    /// Tiles whose sentence goes on to the next tile along that axis.
    joined: HashSet<(Cell, Axis)>,
    cancelled: HashSet<ObjectId>,
}

impl<'a> SceneBuilder<'a> {
    pub fn new(level: &'a CompiledLevel) -> Self {
        Self { level: Some(level), ..Self::of(&level.book) }
    }

    /// For a board that is no level's own, such as one in play.
    pub fn of(book: &'a Rulebook) -> Self {
        let board = &book.board;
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
        Self { book, level: None, size: Self::size_of(board), stacks: Stacks::new(board), joined, cancelled }
    }

    /// The whole board, or what matters of a huge one: the focus, then faults, words and objects.
    pub fn whole(&self, findings: &[&LocatedFinding], focus: Option<Cell>) -> Scene {
        let (mut faults, mut gaps) = (HashMap::default(), HashSet::default());
        for finding in findings {
            if let Some(cell) = finding.main_cell(self.level).filter(|_| finding.severity > Severity::Info) {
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
                .map(|entry| self.book.board.cell(entry.object))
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
        let main = finding.main_cell(self.level)?;
        let related = finding.related.iter().map(|&(object, _)| self.book.board.cell(object));
        let near = related.filter(|cell| cell.distance(finding.gap.unwrap_or(main)) <= 3);
        let cells = [main].into_iter().chain(finding.gap).chain(finding.cells.iter().copied()).chain(near);
        let margin = if finding.cells.len() == 1 { 2 } else { 1 };
        let mut window = Window::around(self.size, cells, margin, 0, Cell::new(9, 7));
        if margin > 1 {
            // The wider margin shows the word's sentence, and needs no empty rows.
            window.rows.retain(|&y| {
                y.abs_diff(main.y) <= 1
                    || !self.book.tiles.at(Cell::new(main.x, y)).is_empty()
                    || !self.book.board.contains(main)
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

    pub fn within(&self, window: Window) -> Scene {
        self.scene(window, |_| {})
    }

    /// The board's size. While a side cannot be read, it is as long as the objects need.
    fn size_of(board: &Board) -> Cell {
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
                is_on_board: self.book.board.contains(cell),
                things: stack.iter().take(STACK).map(|entry| self.thing(entry.object)).collect(),
                count: stack.len(),
                outline: if stack.is_empty() { [None; 2] } else { Axis::BOTH.map(outline) },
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
        let book = self.book;
        let look = match book.role(object) {
            _ if word_name(book.board.kind(object)).is_none() => Look::Object,
            Some(role) if book.is_loose(object) => Look::Word(role, Use::Loose),
            Some(role) if self.cancelled.contains(&object) => Look::Word(role, Use::Cancelled),
            Some(role) => Look::Word(role, Use::InRule),
            None => Look::UnknownWord,
        };
        let label = match book.board.name(object) {
            "" => "\"\"".into(),
            name if name.len() <= 12 && name.bytes().all(|byte| byte.is_ascii_graphic()) => name.into(),
            name => phrase::shorten(&escape::name(name), 12).into(),
        };
        Thing { object, label, look, facing: book.board.facing(object) }
    }
}
