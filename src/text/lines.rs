//! Converts between byte offsets and lines and columns.

use super::Span;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    Byte,
    #[default]
    Utf16,
    Char,
}

impl Unit {
    fn count(self, bytes: &[u8]) -> usize {
        bytes.iter().map(|&byte| self.weight(byte)).sum()
    }

    fn weight(self, byte: u8) -> usize {
        match (self, byte) {
            (Unit::Byte, _) => 1,
            (_, 0x80..=0xBF) => 0,
            (Unit::Utf16, 0xF0..) => 2,
            _ => 1,
        }
    }
}

/// A line and a column, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct LineColumn {
    pub line: usize,
    pub column: usize,
}

const BLOCK: usize = 256;

pub struct LineIndex<'a> {
    text: &'a str,
    unit: Unit,
    /// Line endings before each block. Counting them is far quicker than finding each one.
    lines_before: Vec<u32>,
    /// Units before each block, so that a column on a minified line costs no more than any other.
    /// Empty when every byte is one unit.
    units_before: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str, unit: Unit) -> Self {
        let mut units_before = Vec::new();
        if unit != Unit::Byte && !text.is_ascii() {
            units_before.push(0);
            for (index, block) in text.as_bytes().chunks(BLOCK).enumerate() {
                units_before.push(units_before[index] + unit.count(block));
            }
        }
        let mut lines_before = Vec::with_capacity(text.len() / BLOCK + 1);
        lines_before.push(0);
        for block in 0..text.len() / BLOCK {
            lines_before
                .push(lines_before[block] + count_endings(text, block * BLOCK, (block + 1) * BLOCK) as u32);
        }
        Self { text, unit, lines_before, units_before }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn line_of(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let block = offset / BLOCK;
        self.lines_before[block] as usize + count_endings(self.text, block * BLOCK, offset)
    }

    pub fn position(&self, offset: usize) -> LineColumn {
        let line = self.line_of(offset);
        LineColumn { line, column: self.units_up_to(offset) - self.units_up_to(self.start_of(line)) }
    }

    /// The start and the end of a span, counting from 1.
    pub fn range_from_one(&self, span: Span) -> [LineColumn; 2] {
        [span.start(), span.end()].map(|offset| {
            let LineColumn { line, column } = self.position(offset);
            LineColumn { line: line + 1, column: column + 1 }
        })
    }

    /// A line without its ending.
    pub fn line(&self, line: usize) -> Span {
        let (start, end) = (self.start_of(line), self.start_of(line + 1));
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// The end of the text, for a line past it.
    fn start_of(&self, line: usize) -> usize {
        let block = self.lines_before.partition_point(|&before| (before as usize) < line).saturating_sub(1);
        skip_lines(self.text, block * BLOCK, line - self.lines_before[block] as usize)
    }

    fn units_up_to(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.units_before
            .get(block)
            .map_or(offset, |before| before + self.unit.count(&self.text.as_bytes()[block * BLOCK..offset]))
    }
}

/// The offset of a position. One past the end of its line, or of the text, means that end.
pub fn offset_at(text: &str, position: LineColumn, unit: Unit) -> usize {
    const STRIDE: usize = 4096;
    let (mut from, mut lines) = (0, position.line);
    while let Some(passed) = (from + STRIDE <= text.len()).then(|| count_endings(text, from, from + STRIDE))
        && passed < lines
    {
        (from, lines) = (from + STRIDE, lines - passed);
    }
    let start = skip_lines(text, from, lines);
    let rest = &text.as_bytes()[start..];
    let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
    let head = &line[..position.column.min(line.len())];
    if head.is_ascii() {
        return start + head.len();
    }
    let mut units = 0;
    let fitting = line.iter().take_while(|&&byte| {
        units += unit.weight(byte);
        units <= position.column
    });
    text.floor_char_boundary(start + fitting.count())
}

/// Lines end in LF, CRLF or a lone CR, as they do in LSP.
fn ends_line(text: &str, at: usize) -> bool {
    text.as_bytes()[at] == b'\n' || text.as_bytes().get(at + 1) != Some(&b'\n')
}

fn count_endings(text: &str, from: usize, to: usize) -> usize {
    let bytes = &text.as_bytes()[from..to];
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|at| ends_line(text, from + at));
    memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()
}

/// The offset after that many line endings from `from` on, or the end of the text.
fn skip_lines(text: &str, from: usize, lines: usize) -> usize {
    let Some(last) = lines.checked_sub(1) else { return from };
    let marks = memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[from..]).map(|at| from + at);
    marks.filter(|&at| ends_line(text, at)).nth(last).map_or(text.len(), |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_round_trip_in_every_unit() {
        let text = format!("a\r\n{}\rb\n", "é😀x".repeat(200));
        for (unit, width) in [(Unit::Byte, 1400), (Unit::Utf16, 800), (Unit::Char, 600)] {
            let index = LineIndex::new(&text, unit);
            assert_eq!(index.position(1403), LineColumn { line: 1, column: width });
            for (offset, _) in text.char_indices().filter(|&(offset, _)| offset != 2) {
                assert_eq!(offset_at(&text, index.position(offset), unit), offset);
            }
        }
    }

    #[test]
    fn lines_are_found_wherever_their_endings_fall_in_a_block() {
        let line = |number: usize| {
            "x".repeat(number % 7 + number / 1500 * 600) + ["\n", "\r\n", "y\r"][number % 3] + "z"
        };
        let text: String = (0..1510).map(line).collect();
        let (index, mut start) = (LineIndex::new(&text, Unit::Utf16), 0);
        for (line, content) in text.split_inclusive('z').enumerate() {
            start += content.len();
            let position = LineColumn { line: line + 1, column: 0 };
            assert_eq!((index.position(start - 1), index.line(line + 1).start()), (position, start - 1));
            assert_eq!(
                (offset_at(&text, position, Unit::Utf16), index.line_of(start - 2)),
                (start - 1, line)
            );
        }
    }

    #[test]
    fn positions_past_an_end_or_inside_a_character_are_clamped() {
        let at = |line, column| offset_at("😀\r\nb", LineColumn { line, column }, Unit::Utf16);
        assert_eq!([at(0, 1), at(0, 99), at(1, 99), at(9, 0)], [0, 4, 7, 7]);
    }
}
