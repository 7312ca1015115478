//! Turns a file's bytes into text, and tells text that is the file from text that only resembles it.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::fault::Fault;
use crate::text::Span;

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// A file as it was read.
pub enum Bytes {
    Whole(Vec<u8>),
    /// The start of a file that is past the limit.
    TooLarge(Vec<u8>),
}

impl Bytes {
    pub fn decode(self) -> Decoded {
        match self {
            Bytes::Whole(bytes) => Decoded::new(&bytes),
            Bytes::TooLarge(start) => Decoded::too_large(&start),
        }
    }
}

/// A file's text byte for byte, less its byte order mark. Only this can be changed and stored again.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub content: String,
    has_bom: bool,
}

impl Text {
    /// How much of a file is enough to tell its shape.
    pub const SHAPE_BYTES: usize = 1 << 20;

    /// An editor's buffer.
    pub fn new(content: String) -> Self {
        Self { content, has_bom: false }
    }

    pub fn with_content(&self, content: String) -> Self {
        Self { content, has_bom: self.has_bom }
    }

    /// The bytes to store.
    pub fn encode(&self) -> Vec<u8> {
        [if self.has_bom { BOM } else { &[] }, self.content.as_bytes()].concat()
    }
}

/// What could be made out of a file that is not UTF-8, or is too large. It can be shown, but not stored.
#[derive(Debug)]
pub struct LossyText {
    content: String,
    fault: Fault,
}

/// A file's text, as an editor shows it. It is cheap to clone.
#[derive(Clone, Debug)]
pub enum Decoded {
    Exact(Arc<Text>),
    Lossy(Arc<LossyText>),
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Self {
        let (content, encoding, has_errors) = UTF_8.decode(bytes);
        let lossy = |content, span, cause: &str| {
            let fault = Fault::syntax(span, format!("{cause}; save it as UTF-8"));
            Self::Lossy(Arc::new(LossyText { content, fault }))
        };
        if content.chars().take(2).any(|character| character == '\0') {
            // What is left without the zeros still shows whether the file is a level.
            let content = content.replace(['\0', char::REPLACEMENT_CHARACTER], "");
            return lossy(content, Span::at(0), "this file has zero bytes, as UTF-16 and UTF-32 have");
        }
        if encoding != UTF_8 {
            return lossy(content.into_owned(), Span::at(0), "this file is saved as UTF-16");
        }
        let after_bom = bytes.strip_prefix(BOM).unwrap_or(bytes);
        if has_errors {
            let at = Encoding::utf8_valid_up_to(after_bom);
            let cause = format!(
                "the byte 0x{:02X} is not UTF-8, so the file may be in Windows-1252 or Latin-1",
                after_bom[at]
            );
            let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
            return lossy(content.into_owned(), span, &cause);
        }
        Text { content: content.into_owned(), has_bom: after_bom.len() < bytes.len() }.into()
    }

    /// The start of a file that is too large to read.
    pub fn too_large(start: &[u8]) -> Self {
        let content = Self::new(&start[..start.len().min(Text::SHAPE_BYTES)]).content().to_owned();
        Self::Lossy(Arc::new(LossyText { content, fault: Fault::too_large(Some(Span::at(0)), "this file") }))
    }

    pub fn content(&self) -> &str {
        match self {
            Self::Exact(text) => &text.content,
            Self::Lossy(text) => &text.content,
        }
    }

    /// The text, if it is the file byte for byte.
    pub fn exact(&self) -> Option<&Text> {
        match self {
            Self::Exact(text) => Some(text),
            Self::Lossy(_) => None,
        }
    }

    /// Why the text is not the file byte for byte.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Exact(_) => None,
            Self::Lossy(text) => Some(&text.fault),
        }
    }
}

impl Default for Decoded {
    fn default() -> Self {
        Text::default().into()
    }
}

impl From<Text> for Decoded {
    fn from(text: Text) -> Self {
        Self::Exact(Arc::new(text))
    }
}

impl From<Arc<Text>> for Decoded {
    fn from(text: Arc<Text>) -> Self {
        Self::Exact(text)
    }
}
