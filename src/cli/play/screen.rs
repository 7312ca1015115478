//! Lays out the game: a title, the board with the rules beside it, and what to do next.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::session::PlaySession;
use super::terminal::Size;
use crate::analysis::CompiledLevel;
use crate::cli::boards::{self, Printer};
use crate::cli::output::{BAD, BOLD, DIM, GOOD, ink_style};
use crate::engine::{Cell, Known, Outcome};
use crate::render::fit::{self, FitOptions};
use crate::render::text::{Ink, InkLine};
use crate::render::{self, Relevance, Scene, SceneObject, ShortNames, Window, compact};
use crate::replay::{self, Standing};
use crate::text::{escape, phrase};

/// The longest symbols, which spell most names in full.
const LONGEST: usize = 6;
/// The width of the rules beside the board, from that of `FLAG IS DEFEAT` up.
const LIST: [usize; 2] = [15, 24];
const GAP: usize = 2;
/// A board that does not fit scrolls when what is YOU comes this near to its edge.
const LOOKAHEAD: i64 = 3;

pub struct Footer<'a> {
    pub remarks: &'a [String],
    pub keys: &'a [&'a str],
}

pub struct Screen<'a> {
    pub shows_legend: bool,
    name: &'a str,
    level: &'a CompiledLevel,
    printer: Printer,
    symbols: ShortNames,
    /// The tile at the top left.
    corner: Cell,
}

impl<'a> Screen<'a> {
    pub fn new(name: &'a str, level: &'a CompiledLevel, printer: Printer) -> Self {
        Self {
            shows_legend: false,
            name,
            level,
            printer,
            symbols: ShortNames::new(1),
            corner: Cell::new(0, 0),
        }
    }

    /// At most `size.rows` lines.
    pub fn draw(&mut self, session: &mut PlaySession, footer: &Footer, size: Size) -> Vec<String> {
        self.printer.room.width = Some(size.columns);
        let (remarks, keys) = (footer.remarks, footer.keys);
        let footer = self.footer(session, footer);
        // The title and the numbers of the columns take a row each.
        let rows = size.rows.saturating_sub(footer.len() + 1).max(2);
        let (length, has_list) = self.layout(size.columns);
        if self.symbols.length != length {
            self.symbols = ShortNames::new(length);
        }
        let board = session.game.board();
        let you =
            Vec::from_iter(session.game.things_that_are(Known::You).into_iter().map(|you| board.cell(you)));
        let columns = size.columns.saturating_sub(self.margin()) / (length + 1);
        let window = self.window(you.first().copied(), columns.max(1), rows - 1);
        let scene = render::in_play(self.level, &mut session.game, Some(window));
        self.symbols.learn(&scene);

        let (rules, mut body) = (rules(session), Vec::new());
        let legend = compact::legend(&scene, &self.symbols);
        let mut below = Vec::new();
        if !self.shows_legend {
            body = self.board(&scene, &you, if has_list { &rules } else { &[] }, rows);
        }
        if self.shows_legend || !has_list {
            below = self.flow(&rules);
        }
        for items in &legend[..if self.shows_legend { 3 } else { 1 }] {
            below.extend(self.lines(DIM, items, "  "));
        }
        let scrolls = (scene.window.columns.len() as i64) < board.width;
        if body.len() + below.len() > rows && !(has_list || scrolls || body.is_empty()) {
            // The legend matters more than numbers that never change.
            body.remove(0);
        }
        if body.len() + below.len() > rows
            && !(remarks.is_empty() || keys.is_empty() || session.game.outcome().is_over())
        {
            // A hint is of no use without the legend, so it takes the place of the keys.
            return self.draw(session, &Footer { remarks, keys: &[] }, size);
        }
        // Empty lines set the parts off where there is room for them.
        let spare = rows.saturating_sub(body.len() + below.len());
        let gap = |needs: usize| Vec::from_iter((spare >= needs).then(String::new));
        let mut lines = [
            gap(if body.is_empty() { usize::MAX } else { 3 }),
            body,
            gap(if below.is_empty() { usize::MAX } else { 2 }),
            below,
            gap(1),
        ]
        .concat();
        lines.truncate(rows);
        lines = [vec![self.title(session, size.columns)], lines, footer].concat();
        lines.truncate(size.rows);
        lines
    }

    fn lines(&self, style: Style, items: &[impl AsRef<str>], between: &str) -> Vec<String> {
        self.printer.fill(style, items, between).lines().map(str::to_owned).collect()
    }

    fn title(&self, session: &PlaySession, columns: usize) -> String {
        let (paint, count) = (self.printer.paint, format!("move {}", session.moves.len()));
        let name = phrase::shorten(self.name, columns.saturating_sub(count.len() + 2));
        format!("{}  {}", paint.with(BOLD, name), paint.with(DIM, count))
    }

    fn footer(&self, session: &PlaySession, Footer { remarks, keys }: &Footer) -> Vec<String> {
        let game = &session.game;
        let style = if Standing::of(game) == Standing::Wins { GOOD } else { BAD };
        let ending = (game.outcome() != Outcome::Playing)
            .then(|| self.lines(style.bold(), &[replay::ending(game)], ""));
        let remarks = remarks.iter().map(|remark| self.lines(BOLD, &[remark], ""));
        // The keys move closer together before they take a second row from the board.
        let keys =
            ["   ", "  "].map(|between| self.lines(DIM, keys, between)).into_iter().min_by_key(Vec::len);
        ending.into_iter().chain(remarks).chain(keys).flatten().collect()
    }

    fn margin(&self) -> usize {
        (self.level.book.board.height - 1).to_string().len() + 1
    }

    /// The length of the symbols, and whether the rules fit beside the board. Play changes neither.
    fn layout(&self, columns: usize) -> (usize, bool) {
        let book = &self.level.book;
        let longest = book.board.objects().map(|object| book.board.name(object).width()).max().unwrap_or(0);
        let longest = if self.printer.room.wants_compact { 2 } else { longest.clamp(2, LONGEST) };
        let list =
            book.rule_texts().iter().map(|rule| rule.width()).max().unwrap_or(0).clamp(LIST[0], LIST[1]);
        let length_beside = |taken: usize| {
            let pitch = columns.saturating_sub(self.margin() + taken) / book.board.width.max(1) as usize;
            pitch.saturating_sub(1).min(longest)
        };
        match (length_beside(GAP + list), length_beside(0)) {
            (beside, alone) if beside >= 2 || beside == 1 && alone == 1 => (beside, true),
            (_, alone) => (alone.max(1), false),
        }
    }

    fn window(&mut self, you: Option<Cell>, columns: usize, rows: usize) -> Window {
        let board = &self.level.book.board;
        let side = |start: &mut i64, length: i64, room: usize, you: Option<i64>| {
            let shown = length.min(room as i64).max(1);
            let ahead = LOOKAHEAD.min((shown - 1) / 2);
            let following = you.map_or(*start, |you| (*start).clamp(you + ahead + 1 - shown, you - ahead));
            *start = following.min(length - shown).max(0);
            Vec::from_iter(*start..*start + shown)
        };
        let columns = side(&mut self.corner.x, board.width, columns, you.map(|you| you.x));
        Window::new(columns, side(&mut self.corner.y, board.height, rows, you.map(|you| you.y)))
    }

    /// The board, with `rules` beside it, in at most `rows` lines.
    fn board(&self, scene: &Scene, you: &[Cell], rules: &[(Style, String)], rows: usize) -> Vec<String> {
        let (paint, board) = (self.printer.paint, compact::lines(scene, &self.symbols));
        let width = compact::margin(scene) + scene.window.columns.len() * (self.symbols.length + 1) + GAP;
        let room: FitOptions = self.printer.room.beside(width);
        let wrapped = rules.iter().flat_map(|(style, rule)| {
            room.wrap(&[rule], "").into_iter().map(|line| paint.with(*style, line).to_string())
        });
        let mut list = Vec::from_iter([String::new()].into_iter().chain(wrapped));
        if list.len() > rows {
            list.truncate(rows - 1);
            list.push(paint.with(DIM, "… ? shows all").to_string());
        }
        let line = |row: usize| {
            let (text, taken) = board
                .get(row)
                .map_or((String::new(), 0), |line| (self.painted(scene, you, line), fit::width_of(line)));
            match list.get(row).filter(|entry| !entry.is_empty()) {
                Some(entry) => format!("{text}{}{entry}", " ".repeat(width.saturating_sub(taken))),
                None => text,
            }
        };
        (0..board.len().max(list.len())).map(line).collect()
    }

    /// Objects get the colours of their sprites, and what is YOU stands out.
    fn painted(&self, scene: &Scene, you: &[Cell], line: &InkLine) -> String {
        let mut text = String::new();
        for stroke in line {
            let top = stroke.cell.and_then(|cell| scene.tile(cell)?.things.first());
            let style = match top.filter(|_| stroke.ink == Ink::Object) {
                Some(_) if stroke.cell.is_some_and(|cell| you.contains(&cell)) => BOLD.invert(),
                Some(object) => object_style(object),
                None => ink_style(stroke.ink),
            };
            text += &self.printer.paint.with(style, &stroke.text).to_string();
        }
        text
    }

    /// The rules one after the other, for where they do not fit beside the board.
    fn flow(&self, rules: &[(Style, String)]) -> Vec<String> {
        let lines = self.printer.room.wrap(&Vec::from_iter(rules.iter().map(|(_, rule)| rule)), ", ");
        let style_of = |text: &str| {
            rules.iter().find(|(_, rule)| rule == text).map_or(Style::new(), |&(style, _)| style)
        };
        let painted = |rule: &str| self.printer.paint.with(style_of(rule), rule).to_string();
        lines.iter().map(|line| Vec::from_iter(line.split(", ").map(painted)).join(", ")).collect()
    }
}

/// The terminal's colour that is nearest to the drawing's. Scenery is dim, and mere decoration has no colour.
fn object_style(object: &SceneObject) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let channels = object
        .colour()
        .filter(|_| object.relevance != Relevance::Decoration)
        .unwrap_or_default()
        .map(u16::from);
    let (least, most) =
        channels.iter().fold((255, 0), |(least, most), &value| (value.min(least), value.max(most)));
    let colour = match channels.map(|value| 5 * (value - least) > 2 * (most - least)) {
        _ if most - least < 60 => None,
        [true, false, false] => Some(Red),
        [true, true, _] => Some(Yellow),
        [false, true, false] => Some(Green),
        [false, true, true] if channels[1] + 40 > channels[2] => Some(Cyan),
        [true, false, true] => Some(Magenta),
        _ => Some(Blue),
    };
    (if object.is_scenery() { DIM } else { Style::new() }).fg_color(colour.map(Into::into))
}

/// The rules, with those that the last move made and broke marked.
fn rules(session: &PlaySession) -> Vec<(Style, String)> {
    let (listed, change) = (boards::rules_in_play(&session.game), &session.change);
    let marked = |(rule, is_cancelled): &(String, bool)| match escape::plain(rule) {
        shown if *is_cancelled => (BAD, format!("✗ {shown}")),
        shown if change.gained.contains(rule) => (GOOD.bold(), format!("+ {shown}")),
        shown => (Style::new(), shown.into_owned()),
    };
    let broken = change.lost.iter().filter(|lost| !listed.iter().any(|(rule, _)| rule == *lost));
    let broken = broken.take(listed.len().max(8)).map(|rule| (BAD, format!("- {}", escape::rule(rule))));
    listed.iter().map(marked).chain(broken).collect()
}
