//! Turns bytes into text, for every file that babalint reads, and text back into the same encoding.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::fault::Fault;
use crate::text::Span;

const BOM: &str = "\u{feff}";

/// Where reading starts. Decoding drops a file's byte order mark, but an editor may leave one in its buffer.
pub fn content_start(text: &str) -> usize {
    if text.starts_with(BOM) { BOM.len() } else { 0 }
}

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

/// Text that was decoded without loss, so that it can be edited and written back.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub content: String,
    /// The encoding that the byte order mark names. None is UTF-8 without a mark.
    marked: Option<&'static Encoding>,
}

impl Text {
    /// How much of a file is enough to tell its shape.
    pub const SHAPE_BYTES: usize = 1 << 20;

    /// An editor's buffer.
    pub fn new(content: String) -> Self {
        Self { content, marked: None }
    }

    pub fn with_content(&self, content: String) -> Self {
        Self { content, marked: self.marked }
    }

    /// The bytes to write, in the encoding that the file had.
    pub fn encode(&self) -> Vec<u8> {
        let text = [self.marked.map_or("", |_| BOM), &self.content].concat();
        // `encoding_rs` reads UTF-16, but does not write it.
        let Some(utf16) = self.marked.filter(|&encoding| encoding != UTF_8) else { return text.into() };
        text.encode_utf16()
            .flat_map(if utf16 == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes })
            .collect()
    }
}

/// A file's text, as an editor shows it. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Decoded {
    text: Arc<Text>,
    /// Set if the file does not decode, or is too large. `text` is then only its readable part, and is never written.
    fault: Option<Arc<Fault>>,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Self {
        let (content, encoding, has_errors) = UTF_8.decode(bytes);
        // A zero byte is valid UTF-8, but it is not text.
        if !has_errors && memchr::memchr(0, content.as_bytes()).is_none() {
            return Text { content: content.into(), marked: Encoding::for_bom(bytes).map(|_| encoding) }
                .into();
        }
        let span = Span::at(content.find(['\0', char::REPLACEMENT_CHARACTER]).unwrap_or(0));
        let fault = Fault::syntax(span, "this is not UTF-8 text; save the file as UTF-8");
        Self { fault: Some(fault.into()), ..Text::new(content.replace('\0', "")).into() }
    }

    /// The start of a file that is too large to read.
    pub fn too_large(start: &[u8]) -> Self {
        let content = Self::new(&start[..start.len().min(Text::SHAPE_BYTES)]).content().to_owned();
        Self {
            fault: Some(Fault::too_large(Some(Span::at(0)), "this file").into()),
            ..Text::new(content).into()
        }
    }

    pub fn content(&self) -> &str {
        &self.text.content
    }

    /// The text, if nothing of the file was lost.
    pub fn exact(&self) -> Option<&Text> {
        self.fault.is_none().then_some(&self.text)
    }

    /// Why part of the file was lost.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_deref()
    }
}

impl From<Text> for Decoded {
    fn from(text: Text) -> Self {
        Arc::new(text).into()
    }
}

impl From<Arc<Text>> for Decoded {
    fn from(text: Arc<Text>) -> Self {
        Self { text, fault: None }
    }
}
