//! Reads again only what an edit has touched. How a plain object reads depends on its own text
//! alone, so one in text that has not changed is copied from the earlier reading.

use crate::format::edit::LevelText;
use crate::format::{ObjectSpans, ParsedLevel};
use crate::text::{Span, common_ends};

#[derive(Clone, Copy)]
pub struct Unchanged<'a> {
    earlier: LevelText<'a>,
    /// The two texts agree before this offset.
    head_end: usize,
    /// And from this offset of the new text on.
    tail_start: usize,
    growth: isize,
}

impl<'a> Unchanged<'a> {
    pub fn between(earlier: LevelText<'a>, text: &str) -> Self {
        let (old, new) = (earlier.text.as_bytes(), text.as_bytes());
        let (head, tail) = common_ends(old, new);
        Self {
            earlier,
            head_end: head,
            tail_start: new.len() - tail,
            growth: new.len() as isize - old.len() as isize,
        }
    }

    /// Copies the plain objects that followed each other from `start` on, as far as the text is the
    /// same, and returns where the last one ends. None if none started there.
    pub fn copy_run(&self, start: usize, level: &mut ParsedLevel) -> Option<usize> {
        let LevelText { text, board, map } = self.earlier;
        let (shift, old_limit) = match start {
            _ if start < self.head_end => (0, self.head_end),
            _ if start >= self.tail_start => (self.growth, text.len()),
            _ => return None,
        };
        let old_start = start.wrapping_add_signed(-shift);
        let first = map.objects.binary_search_by_key(&old_start, |spans| spans.whole.start()).ok()?;
        let run = map.plain_runs.get(map.plain_runs.partition_point(|run| run.end <= first))?;
        let spans = map.objects.get(first..run.end).filter(|_| run.contains(&first))?;
        let spans = &spans[..spans.partition_point(|spans| spans.whole.end() <= old_limit)];
        let moved = |span: Span| {
            Span::new(span.start().wrapping_add_signed(shift), span.end().wrapping_add_signed(shift))
        };
        let end = moved(spans.last()?.whole).end();

        level.board.append(board, first..first + spans.len());
        level.map.objects.extend(spans.iter().map(|&ObjectSpans { whole, kind, x, y }| ObjectSpans {
            whole: moved(whole),
            kind: moved(kind),
            x: moved(x),
            y: moved(y),
        }));
        Some(end)
    }
}
