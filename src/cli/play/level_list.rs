//! Lays out the list of a pack's levels.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::terminal::Size;
use crate::cli::boards::Printer;
use crate::cli::output::{BAD, BOLD, DIM, GOOD};
use crate::text::phrase;

const KEYS: [&str; 3] = ["↑↓ choose", "enter play", "q quit"];
const WIDEST_TITLE: usize = 40;

pub struct ListEntry {
    pub title: String,
    /// The length of the player's shortest win.
    pub win: Option<usize>,
}

pub struct ListState<'a> {
    pub entries: &'a [ListEntry],
    pub current: usize,
    /// A line about the current level.
    pub about: Option<String>,
    pub troubles: &'a [String],
}

/// At most `size.rows` lines, and how many levels they have room for.
pub fn draw(state: &ListState, mut printer: Printer, size: Size) -> (Vec<String>, usize) {
    let &ListState { entries, current, .. } = state;
    printer.room.width = Some(size.columns);
    let (paint, about) = (printer.paint, state.about.as_deref().unwrap_or(" "));
    let troubles = state.troubles.iter().map(|trouble| printer.fill(BAD, &[trouble], ""));
    let footer =
        String::from_iter(troubles) + &printer.fill(BOLD, &[about], "") + &printer.fill(DIM, &KEYS, "   ");
    let won = entries.iter().filter(|entry| entry.win.is_some()).count();
    let heading = format!("{won} of {} won", phrase::count(entries.len(), "level"));

    // The heading and the list each have an empty line after them.
    let page = size.rows.saturating_sub(footer.lines().count() + 3).max(1);
    let first = current.saturating_sub(page / 2).min(entries.len().saturating_sub(page));
    let digits = entries.len().to_string().len();
    let widest = entries.iter().map(|entry| entry.title.width()).max().unwrap_or(0).min(WIDEST_TITLE);
    let row = |(index, entry): (usize, &ListEntry)| {
        let (cursor, style) = if index == current { ("»", BOLD) } else { (" ", Style::new()) };
        let (mark, moves) =
            entry.win.map_or((" ", String::new()), |length| ("✓", phrase::count(length, "move")));
        let title = phrase::shorten(&entry.title, WIDEST_TITLE);
        let gap = " ".repeat(widest.saturating_sub(title.width()));
        let name = paint.with(style, format!("{:>digits$}  {title}", index + 1));
        format!("{cursor} {} {name}{gap}  {}", paint.with(GOOD, mark), paint.with(DIM, moves))
    };
    let mut lines = vec![paint.with(BOLD, heading).to_string(), String::new()];
    lines.extend(entries.iter().enumerate().skip(first).take(page).map(row));
    lines.push(String::new());
    lines.extend(footer.lines().map(str::to_owned));
    lines.truncate(size.rows);
    (lines, page)
}
