//! Inlay hints: each sentence beside its verb.

use super::sentence;
use crate::analysis::{Analysis, CompiledLevel};
use crate::text::{LineIndex, Span};

/// VS Code shows this many characters of hints on one line, and drops the rest.
pub const LINE_WIDTH: usize = 43;

pub struct Hint {
    pub offset: usize,
    /// It stands before what it describes, not after.
    pub is_leading: bool,
    pub label: String,
    /// Plain text.
    pub tooltip: String,
}

/// A sentence, with the others that stacks make at the same verb.
struct Spot<'a> {
    offset: usize,
    level: &'a CompiledLevel,
    sentences: std::ops::Range<usize>,
}

/// The hints in `range`. Those of one line share `line_width` characters.
pub fn hints(analysis: &Analysis, lines: &LineIndex, range: Span, line_width: usize) -> Vec<Hint> {
    let whole_lines = Span::new(
        lines.line(lines.line_of(range.start())).start(),
        lines.line(lines.line_of(range.end())).end(),
    );
    let levels = analysis.levels.iter().filter(|level| level.map.whole.meets(whole_lines));
    let mut spots: Vec<Spot> = levels
        .flat_map(|level| spots(level, lines))
        .filter(|spot| whole_lines.touches(spot.offset))
        .collect();
    spots.sort_by_key(|spot| spot.offset);
    let by_line = spots.chunk_by(|a, b| lines.line_of(a.offset) == lines.line_of(b.offset));
    by_line.flat_map(|spots| fit(spots, line_width)).filter(|hint| range.touches(hint.offset)).collect()
}

fn spots<'a>(level: &'a CompiledLevel, lines: &LineIndex) -> impl Iterator<Item = Spot<'a>> {
    let mut next = 0;
    level.book.sentences.chunk_by(|a, b| (a.verb, a.axis) == (b.verb, b.axis)).filter_map(move |same_verb| {
        next += same_verb.len();
        let spans = level.map.of(same_verb[0].verb)?;
        let offset = match level.notes.traits.is_one_string {
            // Before the board, whose string would push the hint out of sight.
            true => level.map.content?.start(),
            _ if spans.whole.of(lines.text()).contains('\n') => spans.kind.end(),
            _ => spans.whole.end(),
        };
        Some(Spot { offset, level, sentences: next - same_verb.len()..next })
    })
}

fn fit(spots: &[Spot], line_width: usize) -> Vec<Hint> {
    let length = |hints: &[Hint]| hints.iter().map(|hint| hint.label.chars().count()).sum::<usize>();
    // Two sentences that cross at one verb both deserve a label, if a shorter one.
    let widths = [LINE_WIDTH.min(line_width), line_width / 2];
    for width in widths.into_iter().filter(|_| spots.len() <= line_width / 8) {
        let hints: Vec<Hint> = spots.iter().map(|spot| spot.hint(width.min(LINE_WIDTH))).collect();
        if length(&hints) <= line_width {
            return hints;
        }
    }
    let room = line_width.saturating_sub(format!("+{} more", spots.len()).len());
    let mut hints: Vec<Hint> = Vec::new();
    let mut used = 0;
    for spot in &spots[..spots.len() - 1] {
        let hint = spot.hint(room.min(LINE_WIDTH));
        used += hint.label.chars().count();
        if used > room {
            break;
        }
        hints.push(hint);
    }
    let rest = &spots[hints.len()..];
    let mut tooltip: Vec<String> = rest.iter().flat_map(Spot::rule_lines).take(201).collect();
    if let Some(last) = tooltip.get_mut(200) {
        *last = "…".into();
    }
    hints.push(rest[0].with(format!("+{} more", rest.len()), &tooltip));
    hints
}

impl Spot<'_> {
    fn hint(&self, width: usize) -> Hint {
        let others =
            if self.sentences.len() > 1 { format!(" /+{}", self.sentences.len() - 1) } else { String::new() };
        let label =
            sentence::label(&self.level.book, self.sentences.start, width.saturating_sub(others.len()))
                + &others;
        self.with(label, &self.rule_lines())
    }

    fn with(&self, label: String, tooltip: &[String]) -> Hint {
        Hint {
            offset: self.offset,
            is_leading: self.level.notes.traits.is_one_string,
            label,
            tooltip: tooltip.join("\n"),
        }
    }

    fn rule_lines(&self) -> Vec<String> {
        let book = &self.level.book;
        sentence::rule_lines(
            book,
            book.rules_of(self.sentences.start).start..book.rules_of(self.sentences.end - 1).end,
        )
    }
}
