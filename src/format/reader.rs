//! What a format must provide, and what it is handed. No format does I/O of its own.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::conflict::merge_conflict;
use super::document::Document;
use super::edit::LevelText;
use super::encoding::{Bytes, Decoded};
use super::fault::FaultKind;
use crate::text::limits;

/// The files around a level.
pub trait Surroundings {
    /// None for a file that is not there. An error is its cause, in words.
    fn read(&self, path: &Path) -> Result<Option<Bytes>, String>;

    /// Whether there is a file of this name, in any letter case.
    fn has(&self, path: &Path) -> bool;
}

pub struct Loaded {
    pub document: Document,
    /// None for a binary file.
    pub text: Option<Decoded>,
}

/// A file format for levels. It reads bytes; one that is text implements `TextFormat` instead.
pub trait Format: Debug + Send + Sync {
    fn load(&self, path: &Path, bytes: Bytes, around: &dyn Surroundings) -> Loaded;

    fn as_text(&self) -> Option<&dyn TextFormat> {
        None
    }

    /// The ending of a second file that is part of each level.
    fn companion_ending(&self) -> Option<&'static str> {
        None
    }

    /// Whether levels name each other, so that their findings depend on which lie beside them.
    fn has_links(&self) -> bool {
        false
    }
}

/// A format that is one file of text, so that a level can also come from an editor or a pipe.
pub trait TextFormat: Debug + Send + Sync {
    /// Parses text that is decoded and within the size limit.
    fn parse(&self, text: &str) -> Document;

    /// The same result as `parse`, for which it may reuse the parse from before an edit.
    fn reparse(&self, text: &str, _earlier: LevelText) -> Document {
        self.parse(text)
    }

    /// Whether broken syntax is reported as `invalid-json`, and not as `invalid-level`.
    fn is_json(&self) -> bool {
        false
    }

    /// A native level as the text of a new file. None if the format has no writer for whole files.
    fn write_new(&self, _native: &str) -> Option<Result<String, String>> {
        None
    }
}

impl<T: TextFormat> Format for T {
    fn load(&self, _: &Path, bytes: Bytes, _: &dyn Surroundings) -> Loaded {
        let text = bytes.decode();
        Loaded { document: (self as &dyn Format).read(&text), text: Some(text) }
    }

    fn as_text(&self) -> Option<&dyn TextFormat> {
        Some(self)
    }
}

/// For callers that hold text. A binary format finds no level in it.
impl dyn Format + '_ {
    pub fn is_text(&self) -> bool {
        self.as_text().is_some()
    }

    pub fn parse(&self, text: &str) -> Document {
        self.as_text().map_or_else(Document::default, |format| format.parse(text))
    }

    pub fn new_file(&self, native: &str) -> Result<String, String> {
        let refusal =
            "babalint makes no new file in this format; copy a level, or end the name in .json or .baba";
        self.as_text().and_then(|format| format.write_new(native)).ok_or(refusal)?
    }

    pub fn read(&self, text: &Decoded) -> Document {
        self.read_after(text, None)
    }

    pub fn read_after(&self, text: &Decoded, earlier: Option<LevelText>) -> Document {
        let (Some(format), content) = (self.as_text(), text.content()) else { return Document::default() };
        if content.len() > limits::FILE_BYTES
            && text.fault().is_none_or(|fault| fault.kind != FaultKind::Limit)
        {
            return self.read(&Decoded::too_large(content.as_bytes()));
        }
        let mut document =
            earlier.map_or_else(|| format.parse(content), |earlier| format.reparse(content, earlier));
        let conflict = merge_conflict(content, !document.faults.is_empty());
        let is_conflicted = conflict.is_some();
        let Some(mut fault) = text.fault().cloned().or(conflict) else { return document };
        if fault.kind == FaultKind::Syntax && !format.is_json() {
            fault.kind = FaultKind::Shape;
        }
        // The start of a huge file is no level, and nor is a mix of the two sides of a merge.
        if fault.kind == FaultKind::Limit || is_conflicted {
            return Document { looks_like_level: document.looks_like_level, ..Document::failed(fault) };
        }
        // The other syntax faults are only caused by the wrong encoding.
        document.faults.retain(|fault| fault.kind != FaultKind::Syntax);
        document.faults.insert(0, fault);
        document
    }
}

/// `path` with `ending` in each mix of letter cases, small letters first.
pub fn spellings(path: &Path, ending: &'static str) -> impl Iterator<Item = PathBuf> {
    (0..1_usize << ending.len()).map(move |capitals| {
        let spell = |(index, letter): (usize, char)| match capitals >> index & 1 {
            1 => letter.to_ascii_uppercase(),
            _ => letter,
        };
        path.with_extension(ending.chars().enumerate().map(spell).collect::<String>())
    })
}
