//! Decodes a file's bytes, and names the encoding when it is not UTF-8.

use super::Fault;
use crate::text::Span;

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// A file's text, without its byte order mark, as an editor shows it.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub content: String,
    has_bom: bool,
    /// Why `content` is not the file byte for byte.
    pub fault: Option<Fault>,
}

impl Text {
    /// How much of a file is enough to tell its shape.
    pub const SHAPE_BYTES: usize = 1 << 20;

    /// An editor's buffer.
    pub fn new(content: String) -> Self {
        Self { content, ..Self::default() }
    }

    pub fn decode(mut bytes: Vec<u8>) -> Self {
        if let Some((name, content)) = decode_wide(&bytes) {
            let mut text = Self::new(content);
            text.fault =
                Some(Fault::syntax(Span::at(0), format!("this file is saved as {name}; save it as UTF-8")));
            return text;
        }
        let has_bom = bytes.starts_with(BOM);
        if has_bom {
            bytes.drain(..BOM.len());
        }
        match String::from_utf8(bytes) {
            Ok(content) => Self { content, has_bom, fault: None },
            Err(error) => {
                let at = error.utf8_error().valid_up_to();
                let message = format!(
                    "the byte 0x{:02X} is not UTF-8, so the file may be in Windows-1252 or Latin-1; save it as UTF-8",
                    error.as_bytes()[at]
                );
                let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
                let content = String::from_utf8_lossy(error.as_bytes()).into_owned();
                Self { content, has_bom, fault: Some(Fault::syntax(span, message)) }
            }
        }
    }

    /// The start of a file that is too large to read.
    pub fn too_large(mut start: Vec<u8>) -> Self {
        start.truncate(Self::SHAPE_BYTES);
        Self { fault: Some(Fault::too_large(Some(Span::at(0)), "this file")), ..Self::decode(start) }
    }

    pub fn with_content(&self, content: String) -> Self {
        Self { content, has_bom: self.has_bom, fault: None }
    }

    /// The bytes to store. They are the file's own only where there is no fault.
    pub fn encode(&self) -> Vec<u8> {
        [if self.has_bom { BOM } else { &[] }, self.content.as_bytes()].concat()
    }
}

/// UTF-16 and UTF-32 show in a byte order mark, or in the zeros around the first characters.
fn decode_wide(bytes: &[u8]) -> Option<(&'static str, String)> {
    let (width, big_endian) = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=255, 0, 0, 0, 1..=255, 0, ..] => (4, false),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=255, ..] => (4, true),
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => (2, false),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => (2, true),
        _ => return None,
    };
    let push = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
    let units = bytes
        .chunks_exact(width)
        .map(|unit| if big_endian { unit.iter().fold(0, push) } else { unit.iter().rev().fold(0, push) })
        .skip_while(|&unit| unit == 0xFEFF);
    let lost = char::REPLACEMENT_CHARACTER;
    Some(match width {
        2 => {
            ("UTF-16", char::decode_utf16(units.map(|unit| unit as u16)).map(|c| c.unwrap_or(lost)).collect())
        }
        _ => ("UTF-32", units.map(|unit| char::from_u32(unit).unwrap_or(lost)).collect()),
    })
}
