//! Picks the most readable text picture that fits a width.

use unicode_width::UnicodeWidthStr;

use super::compact;
use super::scene::Scene;
use super::symbols::ShortNames;
use super::text::{self, InkLine};

/// The longest symbols worth trying where whole names do not fit, and where a compact board is asked for.
const LONGEST: usize = 4;
const LONGEST_IF_ASKED: usize = 2;

/// The width of text where nothing gives one.
const PAGE: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct FitOptions {
    /// In columns of the terminal. None for no limit.
    pub width: Option<usize>,
    pub wants_compact: bool,
}

pub struct TextPicture<'a> {
    pub lines: Vec<InkLine<'a>>,
    /// The lines that a compact board needs. None for a board of whole names.
    pub legend: Option<Vec<String>>,
}

impl FitOptions {
    /// What is left beside something `columns` wide.
    pub fn beside(self, columns: usize) -> Self {
        Self { width: self.width.map(|width| width.saturating_sub(columns)), ..self }
    }

    /// For a board among other text, which should not run far past it even in a pipe.
    pub fn or_page(self) -> Self {
        Self { width: self.width.or(Some(PAGE)), ..self }
    }

    fn holds(self, lines: &[InkLine]) -> bool {
        self.width.is_none_or(|most| lines.iter().all(|line| width_of(line) <= most))
    }

    /// Fills lines with `items`. One that is too long for a line is parted at its spaces.
    pub fn wrap(self, items: &[impl AsRef<str>], between: &str) -> Vec<String> {
        let (most, mut lines) = (self.width.unwrap_or(PAGE), Vec::<String>::new());
        for item in items.iter().map(AsRef::as_ref) {
            match lines.last_mut() {
                Some(line) if line.width() + between.width() + item.width() <= most => {
                    line.extend([between, item])
                }
                _ if self.width.is_some() && item.width() > most && item.contains(' ') => {
                    lines.extend(self.wrap(&Vec::from_iter(item.split(' ')), " "));
                }
                _ => lines.push(item.to_owned()),
            }
        }
        lines
    }
}

pub fn width_of(line: &InkLine) -> usize {
    line.iter().map(|stroke| stroke.text.width()).sum()
}

pub fn picture(scene: &Scene, room: FitOptions) -> TextPicture<'_> {
    if let Some(lines) = (!room.wants_compact).then(|| text::lines(scene)).filter(|lines| room.holds(lines)) {
        return TextPicture { lines, legend: None };
    }
    let drawn = |length| {
        let mut symbols = ShortNames::new(length);
        symbols.learn(scene);
        (compact::lines(scene, &symbols), symbols)
    };
    let longest = if room.wants_compact { LONGEST_IF_ASKED } else { LONGEST };
    let (lines, symbols) =
        (1..=longest).rev().map(drawn).find(|(lines, _)| room.holds(lines)).unwrap_or_else(|| {
            let (_, symbols) = drawn(1);
            (bands(scene, &symbols, room), symbols)
        });
    let parts = compact::legend(scene, &symbols);
    TextPicture { lines, legend: Some(parts.iter().flat_map(|items| room.wrap(items, "   ")).collect()) }
}

/// The board in as few even bands of columns as fit, one below the other.
fn bands(scene: &Scene, symbols: &ShortNames, room: FitOptions) -> Vec<InkLine<'static>> {
    let columns = scene.window.columns.len();
    let drawn = |count: usize| {
        let each = columns.div_ceil(count);
        let band = |start: usize| compact::lines(&scene.band(start..columns.min(start + each)), symbols);
        let mut lines: Vec<_> = (0..columns)
            .step_by(each)
            .flat_map(|start| [band(start), vec![InkLine::new()]])
            .flatten()
            .collect();
        lines.pop();
        lines
    };
    (2..columns).map(drawn).find(|lines| room.holds(lines)).unwrap_or_else(|| drawn(columns))
}
