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
pub struct Position {
    pub line: usize,
    pub column: usize,
}

const BLOCK: usize = 256;

pub struct LineIndex<'a> {
    text: &'a str,
    unit: Unit,
    starts: Vec<u32>,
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
        let mut starts = Vec::with_capacity(1 + memchr::memchr_iter(b'\n', text.as_bytes()).count());
        starts.extend(line_starts(text).map(|start| start as u32));
        Self { text, unit, starts, units_before }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let column = self.units_up_to(offset) - self.units_up_to(self.starts[line] as usize);
        Position { line, column }
    }

    /// A line without its ending.
    pub fn line(&self, line: usize) -> Span {
        let start = self.starts[line] as usize;
        let end = self.starts.get(line + 1).map_or(self.text.len(), |&end| end as usize);
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    fn units_up_to(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.units_before
            .get(block)
            .map_or(offset, |before| before + self.unit.count(&self.text.as_bytes()[block * BLOCK..offset]))
    }
}

/// The offset of a position. One past the end of its line, or of the text, means that end.
pub fn offset_at(text: &str, position: Position, unit: Unit) -> usize {
    let Some(start) = line_starts(text).nth(position.line) else {
        return text.len();
    };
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
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_round_trip_in_every_unit() {
        let text = format!("a\r\n{}\rb\n", "é😀x".repeat(200));
        for (unit, width) in [(Unit::Byte, 1400), (Unit::Utf16, 800), (Unit::Char, 600)] {
            let index = LineIndex::new(&text, unit);
            assert_eq!(index.position(1403), Position { line: 1, column: width });
            for (offset, _) in text.char_indices().filter(|&(offset, _)| offset != 2) {
                assert_eq!(offset_at(&text, index.position(offset), unit), offset);
            }
        }
    }

    #[test]
    fn positions_past_an_end_or_inside_a_character_are_clamped() {
        let at = |line, column| offset_at("😀\r\nb", Position { line, column }, Unit::Utf16);
        assert_eq!([at(0, 1), at(0, 99), at(1, 99), at(9, 0)], [0, 4, 7, 7]);
    }
}
