//! The part of a source line to show with a finding.
//!
//! Snippet libraries take whole lines, and a minified level is one line of megabytes.

use unicode_width::UnicodeWidthStr;

use crate::text::{LineIndex, Span, escape};

/// How many bytes of a long line are shown on each side of the underline.
const CONTEXT: usize = 40;

pub struct Excerpt {
    pub line: usize,
    pub shown: String,
    /// Columns of the terminal, before the underline and in it.
    pub before: usize,
    pub underlined: usize,
}

impl Excerpt {
    pub fn new(lines: &LineIndex, span: Span) -> Self {
        let (text, line) = (lines.text(), lines.line_of(span.start()));
        let whole = lines.line(line);
        let start = span.start().min(whole.end());
        let end = text.floor_char_boundary(span.end().clamp(start, whole.end()).min(start + 3 * CONTEXT));
        let reach = if whole.end() - whole.start() <= 100 { 100 } else { CONTEXT };
        let from = text.ceil_char_boundary(start.saturating_sub(reach).max(whole.start()));
        let to = text.floor_char_boundary((end + reach).min(whole.end()));

        let piece =
            |from: usize, to: usize| escape::plain(&text[from..to].replace('\t', "    ")).into_owned();
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let (before, underlined) =
            (format!("{}{}", ellipsis(from > whole.start()), piece(from, start)), piece(start, end));
        Self {
            line,
            shown: format!("{before}{underlined}{}{}", piece(end, to), ellipsis(to < whole.end())),
            before: before.width(),
            underlined: underlined.width().max(1),
        }
    }
}
