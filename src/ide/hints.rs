//! Inlay hints: each sentence beside its verb.

use std::sync::Arc;

use super::permanence::{Permanence, PermanenceByLevel};
use super::sentence;
use crate::analysis::{Analysis, CompiledLevel};
use crate::format::ObjectSpans;
use crate::text::{LineIndex, Span};

/// VS Code shows this many characters of hints on one line, and drops the rest.
pub const LINE_WIDTH: usize = 43;

/// An editor's padding around the hints of one line, at most.
const PADDING: usize = 3;

/// Of the levels in one request, only this many have their permanent rules marked.
const MAX_MARKED_LEVELS: usize = 500;

#[derive(Clone, Copy)]
pub struct HintSpace {
    /// How many characters the hints of one line share.
    pub line_width: usize,
    /// How many columns are in sight, in an editor that may be narrow.
    pub columns: Option<usize>,
}

pub struct Hint {
    pub offset: usize,
    /// It stands before what it describes, not after.
    pub is_leading: bool,
    pub label: String,
    /// Plain text.
    pub tooltip: String,
}

/// Where one hint goes. Stacked words can spell several sentences at one verb, which share it.
struct HintSite<'a> {
    offset: usize,
    is_leading: bool,
    level: &'a CompiledLevel,
    permanent: Arc<Permanence>,
    sentences: std::ops::Range<usize>,
}

/// The hints in a range, and the indices of the levels whose marks were taken from `known`.
pub fn hints(
    analysis: &Analysis,
    known: &PermanenceByLevel,
    lines: &LineIndex,
    range: Span,
    room: HintSpace,
) -> (Vec<Hint>, Vec<usize>) {
    let whole_lines = Span::new(
        lines.line(lines.line_of(range.start())).start(),
        lines.line(lines.line_of(range.end())).end(),
    );
    let levels = analysis.levels.iter().filter(|level| level.map.whole.meets(whole_lines));
    let marked: Vec<usize> = levels.clone().take(MAX_MARKED_LEVELS).map(|level| level.index).collect();
    let permanent = |index| known.get(&index).filter(|_| Some(&index) <= marked.last()).cloned();
    let mut sites: Vec<HintSite> = levels
        .flat_map(|level| sites(level, permanent(level.index).unwrap_or_default(), lines, room))
        .filter(|site| whole_lines.touches(site.offset))
        .collect();
    sites.sort_by_key(|site| site.offset);
    let by_line = sites.chunk_by(|a, b| lines.line_of(a.offset) == lines.line_of(b.offset));
    let hints = by_line.flat_map(|sites| line_hints(sites, lines, room));
    (hints.filter(|hint| range.touches(hint.offset)).collect(), marked)
}

fn sites<'a>(
    level: &'a CompiledLevel,
    permanent: Arc<Permanence>,
    lines: &LineIndex,
    room: HintSpace,
) -> impl Iterator<Item = HintSite<'a>> {
    let mut next = 0;
    let verbs = level.book.sentences.chunk_by(|a, b| (a.verb, a.axis) == (b.verb, b.axis));
    verbs.enumerate().filter_map(move |(rank, same_verb)| {
        next += same_verb.len();
        let (offset, is_leading) = match (level.notes.traits.is_one_string, room.columns) {
            (false, _) => (after_object(level, level.map.of(same_verb[0].verb)?, lines), false),
            // Before the board, whose string would push the hint out of sight.
            (true, None) => (level.map.content?.start(), true),
            // A narrow line holds two sentences, so they spread over all the lines of the level.
            (true, Some(_)) => {
                let [first, last] =
                    [level.map.whole.start(), level.map.whole.end()].map(|end| lines.line_of(end));
                (lines.line(last.min(first + rank / 2)).end(), false)
            }
        };
        let sentences = next - same_verb.len()..next;
        Some(HintSite { offset, is_leading, level, permanent: permanent.clone(), sentences })
    })
}

/// The end of the verb's line, unless other entries follow on it: then just after its comma.
fn after_object(level: &CompiledLevel, verb: ObjectSpans, lines: &LineIndex) -> usize {
    let line = lines.line(lines.line_of(verb.kind.start()));
    let rest = lines.text().get(verb.whole.end()..line.end()).unwrap_or_default();
    if is_grid(level) || rest.chars().all(|next| next.is_whitespace() || ",]}".contains(next)) {
        return line.end();
    }
    line.end() - rest.trim_start().strip_prefix(',').unwrap_or(rest).len()
}

/// The text shows the board as it is, and a hint within a row would push its tiles out of their columns.
fn is_grid(level: &CompiledLevel) -> bool {
    !level.notes.traits.has_coordinates && !level.notes.traits.is_one_string
}

/// The hints of one line. If they would be out of sight where they belong, they go before its text.
fn line_hints(sites: &[HintSite], lines: &LineIndex, room: HintSpace) -> Vec<Hint> {
    let Some(columns) = room.columns.filter(|_| !is_grid(sites[0].level)) else {
        return fit(sites, room.line_width);
    };
    let mut hints = fit(sites, room.line_width.min(columns - PADDING));
    let start = lines.line(lines.line_of(sites[0].offset)).start();
    let before = &lines.text()[start..sites[sites.len() - 1].offset];
    let left = columns.saturating_sub(hints.iter().map(|hint| hint.label.chars().count() + 1).sum());
    let fits =
        |text: &str| text.len() <= 4 * left && text.chars().count() + 3 * text.matches('\t').count() <= left;
    if !fits(before) {
        let indent = &before[..before.len() - before.trim_start().len()];
        let offset = start + if fits(indent) { indent.len() } else { 0 };
        hints.iter_mut().for_each(|hint| (hint.offset, hint.is_leading) = (offset, true));
    }
    hints
}

fn fit(sites: &[HintSite], line_width: usize) -> Vec<Hint> {
    let length = |hints: &[Hint]| hints.iter().map(|hint| hint.label.chars().count()).sum::<usize>();
    // Two sentences that cross at one verb both deserve a label, if a shorter one.
    let widths = [LINE_WIDTH.min(line_width), line_width / 2];
    for width in widths.into_iter().filter(|_| sites.len() <= line_width / 8) {
        let hints: Vec<Hint> = sites.iter().map(|site| site.hint(width.min(LINE_WIDTH))).collect();
        if length(&hints) <= line_width {
            return hints;
        }
    }
    let room = line_width.saturating_sub(format!("+{} more", sites.len()).len());
    let mut hints: Vec<Hint> = Vec::new();
    let mut used = 0;
    for site in &sites[..sites.len() - 1] {
        let hint = site.hint(room.min(LINE_WIDTH));
        used += hint.label.chars().count();
        if used > room {
            break;
        }
        hints.push(hint);
    }
    let rest = &sites[hints.len()..];
    let mut tooltip: Vec<String> = rest.iter().flat_map(HintSite::rule_lines).take(201).collect();
    if let Some(last) = tooltip.get_mut(200) {
        *last = "…".into();
    }
    hints.push(rest[0].with(format!("+{} more", rest.len()), &tooltip));
    hints
}

impl HintSite<'_> {
    fn hint(&self, width: usize) -> Hint {
        let book = &self.level.book;
        let mut end =
            if self.sentences.len() > 1 { format!(" /+{}", self.sentences.len() - 1) } else { String::new() };
        if !self.rules().is_empty() && self.rules().all(|rule| self.permanent.has(book, rule)) {
            end += sentence::PERMANENT_MARK;
        }
        let label =
            sentence::label(book, self.sentences.start, width.saturating_sub(end.chars().count())) + &end;
        self.with(label, &self.rule_lines())
    }

    fn with(&self, label: String, tooltip: &[String]) -> Hint {
        Hint { offset: self.offset, is_leading: self.is_leading, label, tooltip: tooltip.join("\n") }
    }

    fn rules(&self) -> std::ops::Range<usize> {
        let book = &self.level.book;
        book.rules_of(self.sentences.start).start..book.rules_of(self.sentences.end - 1).end
    }

    fn rule_lines(&self) -> Vec<String> {
        sentence::rule_lines(&self.level.book, self.rules(), &self.permanent)
    }
}
