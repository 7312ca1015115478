//! Code lenses: the links above a level that name it, review it, give its verdict, and list its rules.

use super::outline::{MAX_ENTRIES, rule_count};
use super::verdict::{LevelVerdict, Searched};
use super::{review, sentence};
use crate::analysis::{Analysis, CompiledLevel};
use crate::text::{LineIndex, Span, phrase};

/// More levels than this on one line share one lens, since theirs would not fit the screen.
const MAX_LEVELS_ON_LINE: usize = 3;
/// A level lists its rules at its top if one of them stands further down than this many lines.
const FIRST_SCREEN: usize = 25;
/// The characters in one row of that list.
const ROW_WIDTH: usize = 90;
const SEPARATOR: &str = " · ";

pub struct Lens {
    pub span: Span,
    pub title: String,
    pub kind: LensKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LensKind {
    OpenBoard,
    /// A row of the level's rules. It opens the board too.
    Rules,
    PickLevel,
    /// Searches the level with this index, or stores the win that was found.
    Search(usize),
    /// Reviews the level with this index, or shows the review that it has.
    Review(usize),
    StopSearch,
}

/// A verdict takes a replay, so levels get one only while `has_time` says so.
pub fn lenses(
    analysis: &Analysis,
    lines: &LineIndex,
    searched: &Searched,
    has_time: impl Fn() -> bool,
) -> Vec<Lens> {
    let line_of = |level: &CompiledLevel| lines.line_of(level.map.anchor.start());
    let mut lenses = Vec::new();
    for on_line in analysis.levels.chunk_by(|a, b| line_of(a) == line_of(b)) {
        if on_line.len() > MAX_LEVELS_ON_LINE {
            let title = format!("{}{SEPARATOR}Go to a level…", phrase::count(on_line.len(), "level"));
            lenses.push(Lens { span: on_line[0].map.anchor, title, kind: LensKind::PickLevel });
            continue;
        }
        for level in on_line.iter().filter(|level| level.index < MAX_ENTRIES) {
            let lens = |title, kind| Lens { span: level.map.anchor, title, kind };
            let name = analysis.title_of(level).filter(|_| analysis.is_set);
            let parts = Vec::from_iter(name.into_iter().chain([rule_count(level), "Open the board".into()]));
            lenses.push(lens(parts.join(SEPARATOR), LensKind::OpenBoard));
            if let Some(verdict) = has_time().then(|| LevelVerdict::of(level, searched)).flatten() {
                let LevelVerdict { text, offer, is_searching, .. } = verdict;
                let stop = |text| lens(format!("{text}{SEPARATOR}Stop"), LensKind::StopSearch);
                // A verdict can be long, and would push this out of sight.
                lenses.push(if searched.reviews.is_running_on(level) {
                    stop("Reviewing…".into())
                } else {
                    let title = searched.reviews.of(level).as_ref().map_or("Review".into(), review::title);
                    lens(title, LensKind::Review(level.index))
                });
                lenses.push(match offer {
                    Some(offer) => {
                        lens(format!("{text}{SEPARATOR}{}", offer.short), LensKind::Search(level.index))
                    }
                    None if is_searching => stop(text),
                    None => lens(text, LensKind::OpenBoard),
                });
            }
            lenses.extend(rule_rows(level, lines));
        }
    }
    lenses
}

/// A line holds one row of lenses, so the list takes the lines above the level's objects.
fn rule_rows(level: &CompiledLevel, lines: &LineIndex) -> Vec<Lens> {
    let (sentences, top) = (&level.book.sentences, lines.line_of(level.map.whole.start()));
    let last_verb =
        sentences.iter().filter_map(|sentence| Some(level.map.of(sentence.verb)?.kind.start())).max();
    if last_verb.is_none_or(|offset| lines.line_of(offset) < top + FIRST_SCREEN) {
        return Vec::new();
    }
    let max_rows = lines.line_of(level.map.anchor.start()).saturating_sub(top).clamp(1, 5);
    let mut rows: Vec<String> = Vec::new();
    for index in 0..sentences.len() {
        let (label, is_last_row) =
            (sentence::label(&level.book, index, ROW_WIDTH / 2), rows.len() == max_rows);
        match rows.last_mut() {
            Some(row) if row.chars().count() + label.chars().count() < ROW_WIDTH => {
                *row += &format!("  {label}")
            }
            Some(row) if is_last_row => {
                *row += &format!("  +{} more", phrase::thousands(sentences.len() - index));
                break;
            }
            _ => rows.push(label),
        }
    }
    let start = |line: usize| lines.line(line).start().max(level.map.whole.start());
    let lens = |(line, title)| Lens { span: Span::at(start(line)), title, kind: LensKind::Rules };
    (top..).zip(rows).map(lens).collect()
}
