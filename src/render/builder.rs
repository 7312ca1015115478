//! Makes the scenes of a board.

use std::cell::OnceCell;
use std::cmp::Reverse;

use foldhash::{HashMap, HashSet, HashSetExt};

use super::art::{Drawing, Sprite};
use super::roster::Roster;
use super::scene::{Appearance, Joins, Outline, Scene, SceneObject, SceneTile, WordUse};
use super::scenery::Relevance;
use super::stacks::{StackEntry, StackIndex, at};
use super::window::Window;
use super::{facings, scenery};
use crate::analysis::{CompiledLevel, LocatedFinding};
use crate::engine::{Axis, Board, Cell, Direction, Game, Known, ObjectId, Rulebook, word_name};
use crate::settings::Severity;
use crate::text::limits::BOARD_SIDE;

/// A board up to this size is drawn whole. The largest published one is 39 × 25.
const WHOLE: i64 = 64;
/// How many things of a stack a scene holds.
const STACK: usize = 6;

/// A board, indexed once for any number of pictures.
pub struct SceneBuilder<'a> {
    book: &'a Rulebook,
    /// The level that findings are about. None for a board in play.
    level: Option<&'a CompiledLevel>,
    pub size: Cell,
    stacks: StackIndex<'a>,
    /// Tiles whose sentence goes on to the next tile along that axis.
    joined: HashSet<(Cell, Axis)>,
    cancelled: HashSet<ObjectId>,
    top_number: Option<i64>,
    /// Objects that are drawn on top of their stacks, by how far up.
    raised: HashMap<ObjectId, u8>,
    roster: Roster<'a>,
    /// By kind. Most boards never need them.
    relevance: OnceCell<Vec<Relevance>>,
    facings_left_out: OnceCell<Vec<bool>>,
}

/// The scene of a game in progress. Stacks show what is YOU first, then what is PUSH. With no window, it
/// shows the whole board.
pub fn in_play(level: &CompiledLevel, game: &mut Game, window: Option<Window>) -> Scene {
    let (book, you) = (game.rulebook(), game.things_that_are(Known::You));
    let pushed = game.things_that_are(Known::Push).into_iter().map(|object| (object, 1));
    let raised = pushed.chain(you.iter().map(|&object| (object, 2))).collect();
    let scenes = SceneBuilder { raised, ..SceneBuilder::later(level, &book) };
    let window =
        window.unwrap_or_else(|| scenes.window_for(you.iter().map(|&object| book.board.cell(object))));
    scenes.scene(window, |_| {})
}

impl<'a> SceneBuilder<'a> {
    pub fn new(level: &'a CompiledLevel) -> Self {
        Self { level: Some(level), ..Self::later(level, &level.book) }
    }

    /// For the board of a level after some moves.
    pub fn later(level: &'a CompiledLevel, book: &'a Rulebook) -> Self {
        let top_number = level.notes.is_y_up.then(|| level.notes.as_typed(&book.board, Cell::new(0, 0)).y);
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
        Self {
            book,
            level: None,
            size: Self::size_of(board),
            stacks: StackIndex::new(board),
            joined,
            cancelled,
            top_number,
            raised: HashMap::default(),
            roster: Roster::new(&level.book, board),
            relevance: OnceCell::new(),
            facings_left_out: OnceCell::new(),
        }
    }

    /// The whole board, or what matters of a huge one: the focus, then faults, words and objects.
    pub fn whole(&self, findings: &[&LocatedFinding], focus: Option<Cell>) -> Scene {
        let (mut faults, mut gaps) = (HashMap::default(), HashSet::default());
        // The tiles of a finding about play are those of a later board.
        for finding in findings.iter().filter(|finding| finding.moment.is_none()) {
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
        self.scene(self.window_for(focus.into_iter().chain(marked)), |tile| {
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

    /// The whole board, with these tiles in focus.
    pub fn marking(&self, cells: &[Cell]) -> Scene {
        let marked = HashSet::from_iter(cells);
        self.scene(self.window_for(cells.iter().copied()), |tile| tile.is_focus = marked.contains(&tile.cell))
    }

    /// The whole board. A huge one is cropped to `first`, then as many words and objects as fit.
    fn window_for(&self, first: impl Iterator<Item = Cell>) -> Window {
        let of = |is_object| {
            let entries = self.stacks.all().iter().filter(move |entry| entry.is_object == is_object);
            entries.map(|entry| self.book.board.cell(entry.object))
        };
        Window::around(
            self.size,
            first.chain(of(false)).chain(of(true)),
            1,
            WHOLE,
            Cell::new(WHOLE + 4, WHOLE + 4),
        )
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

    fn scene(&self, window: Window, mark: impl Fn(&mut SceneTile)) -> Scene {
        let entries = self.stacks.covering(&window);
        let mut tiles = Vec::with_capacity(window.rows.len() * window.columns.len());
        for cell in window.rows.iter().flat_map(|&y| window.columns.iter().map(move |&x| Cell::new(x, y))) {
            let stack = at(&entries, cell);
            let outline = |axis| {
                let (before, after) =
                    (self.joined.contains(&(cell.step(axis, -1), axis)), self.joined.contains(&(cell, axis)));
                (before || after).then_some(Outline { starts: !before, ends: !after })
            };
            let mut tile = SceneTile {
                cell,
                is_on_board: self.book.board.contains(cell),
                things: self.things(stack),
                count: stack.len(),
                outline: if stack.is_empty() { [None; 2] } else { Axis::BOTH.map(outline) },
                fault: None,
                is_gap: false,
                is_focus: false,
            };
            mark(&mut tile);
            tiles.push(tile);
        }
        let mut scene = Scene { window: Window { top_number: self.top_number, ..window }, tiles };
        self.join(&mut scene);
        scene
    }

    fn join(&self, scene: &mut Scene) {
        let kind = |thing: &SceneObject| self.book.board.kind_id(thing.object);
        for place in 0..scene.tiles.len() {
            for depth in 0..scene.tiles[place].things.len() {
                let (cell, thing) = (scene.tiles[place].cell, &scene.tiles[place].things[depth]);
                if thing.sprite().is_some_and(|sprite| sprite.joins) {
                    let has_kind =
                        |tile: &SceneTile| tile.things.iter().any(|other| kind(other) == kind(thing));
                    scene.tiles[place].things[depth].joins =
                        Joins::around(cell, |near| scene.tile(near).is_some_and(has_kind));
                }
            }
        }
    }

    /// The top of a stack: what is raised, then words, then objects, and walls, liquids and scenery last.
    fn things(&self, stack: &[StackEntry]) -> Vec<SceneObject> {
        let raised =
            stack.iter().skip(STACK).filter(|entry| self.raised.contains_key(&entry.object)).take(STACK);
        let mut things =
            Vec::from_iter(stack.iter().take(STACK).chain(raised).map(|entry| self.thing(entry.object)));
        things.sort_by_key(|thing| {
            let is_object = thing.look == Appearance::Object;
            let depth = (thing.relevance, thing.is_mass(), thing.is_scenery());
            (Reverse(self.raised.get(&thing.object)), is_object, depth)
        });
        things.truncate(STACK);
        things
    }

    fn thing(&self, object: ObjectId) -> SceneObject {
        let book = self.book;
        let look = match book.role(object) {
            _ if word_name(book.board.kind(object)).is_none() => Appearance::Object,
            Some(role) if book.is_loose(object) => Appearance::Word(role, WordUse::Loose),
            Some(role) if self.cancelled.contains(&object) => Appearance::Word(role, WordUse::Cancelled),
            Some(role) => Appearance::Word(role, WordUse::InRule),
            None => Appearance::UnknownWord,
        };
        let kind = book.board.kind(object);
        let drawing = (look == Appearance::Object).then(|| self.roster.drawing(kind));
        let relevance = match drawing.as_ref().and_then(Drawing::sprite).is_some_and(Sprite::is_terrain) {
            true => {
                self.relevance.get_or_init(|| scenery::relevance(book))[book.board.kind_id(object).index()]
            }
            false => Relevance::Active,
        };
        let (label, facing) = (self.roster.label(kind), self.facing(object));
        SceneObject { object, label, look, facing, drawing, relevance, joins: Joins::default() }
    }

    fn facing(&self, object: ObjectId) -> Direction {
        let left_out =
            || self.facings_left_out.get_or_init(|| facings::left_out(self.book, self.level.is_none()));
        match self.book.board.facing(object) {
            facing if facing != Direction::Right && !left_out()[self.book.board.kind_id(object).index()] => {
                facing
            }
            _ => Direction::Right,
        }
    }
}
