//! What a format must provide, and what it is handed. No format does I/O of its own.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::document::Document;
use super::encoding::{Bytes, Decoded};
use super::fault::FaultKind;
use super::source_map::SourceMap;
use crate::engine::Board;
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

/// A level as it was read before an edit.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub map: &'a SourceMap,
}

/// One way to keep levels in files.
pub trait Format: Debug + Send + Sync {
    /// Reads a file's text, whose size and encoding are dealt with.
    fn parse(&self, text: &str) -> Document;

    /// Gives what `parse` would, and may save work by what it gave before.
    fn parse_again(&self, text: &str, _earlier: Earlier) -> Document {
        self.parse(text)
    }

    /// Whether a level is one file of text, and so can come from an editor or a pipe.
    fn is_text(&self) -> bool {
        true
    }

    /// The ending of a second file that is part of each level.
    fn companion_ending(&self) -> Option<&'static str> {
        None
    }

    /// Whether levels name each other, so that their findings depend on which lie beside them.
    fn has_links(&self) -> bool {
        false
    }

    /// A new file's text for a native level, where the format can be written from nothing.
    fn new_file(&self, _native: &str) -> Result<String, String> {
        Err("babalint makes no new file in this format; copy a level, or end the name in .json or .baba"
            .into())
    }

    fn load(&self, _path: &Path, bytes: Bytes, _around: &dyn Surroundings) -> Loaded {
        let text = bytes.decode();
        Loaded { document: self.read(&text), text: Some(text) }
    }

    fn read(&self, text: &Decoded) -> Document {
        self.read_after(text, None)
    }

    fn read_after(&self, text: &Decoded, earlier: Option<Earlier>) -> Document {
        if text.content().len() > limits::FILE_BYTES && text.fault().is_none() {
            return self.read(&Decoded::too_large(text.content().as_bytes()));
        }
        let mut document = earlier
            .map_or_else(|| self.parse(text.content()), |earlier| self.parse_again(text.content(), earlier));
        match text.fault().cloned() {
            Some(fault) if fault.kind == FaultKind::Limit => {
                return Document { looks_like_level: document.looks_like_level, ..Document::failed(fault) };
            }
            // With the wrong encoding, other syntax faults are only its echo.
            Some(fault) => {
                document.faults.retain(|fault| fault.kind != FaultKind::Syntax);
                document.faults.insert(0, fault);
            }
            None => {}
        }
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
