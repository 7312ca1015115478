//! One state of a file, frozen so that any thread can analyse it.

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::convert::{self, Converter};
use super::session::Session;
use crate::analysis::{Analysis, Depth};
use crate::config::FileSettings;
use crate::format::{self, Text};
use crate::project::{Disk, Resolver, cannot_read, may_be_level, paths};

const EXCLUDED: &str = "This file is excluded in babalint.toml.";
const NO_LEVEL: &str = "This file is not a level.";

/// What a document goes by, however the client spells its URI.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum DocumentKey {
    File(PathBuf),
    /// Such as `untitled:Untitled-1`.
    Other(String),
}

impl DocumentKey {
    pub fn of(uri: &Url) -> Self {
        convert::path(uri).map_or_else(|| DocumentKey::Other(uri.to_string()), DocumentKey::File)
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            DocumentKey::File(path) => Some(path),
            DocumentKey::Other(_) => None,
        }
    }
}

/// One version of an open document.
#[derive(Clone)]
pub struct Buffer {
    pub key: DocumentKey,
    /// As the client spells it.
    pub uri: Url,
    pub version: i32,
    pub text: Arc<Text>,
}

/// A file that holds levels.
pub struct LevelFile {
    pub analysis: Analysis,
    pub settings: FileSettings,
}

/// All that a job needs to check an open document.
pub struct DocumentSnapshot {
    pub buffer: Arc<Buffer>,
    pub resolver: Arc<Resolver>,
    pub session: Arc<Session>,
    /// Whether it was a level when it last parsed, so that it stays one while it is broken.
    pub was_level: bool,
    /// The last version that was analysed.
    pub earlier: Option<Arc<LevelFile>>,
}

pub struct CheckedDocument {
    /// Or why the document is no level.
    pub file: Result<Arc<LevelFile>, &'static str>,
    /// None for a document that is none of the server's business.
    pub diagnostics: Option<Vec<Diagnostic>>,
    /// What `was_level` is from now on.
    pub was_level: bool,
}

impl DocumentSnapshot {
    pub fn check(mut self) -> CheckedDocument {
        let file = self.analyse().map(Arc::new);
        let Self { buffer, resolver, session, was_level, .. } = self;
        let diagnostics = match &file {
            Ok(file) => {
                // The editor's JSON service looks only at the files that it takes for JSON.
                let is_json = buffer.key.path().is_none_or(|path| paths::has_extension(path, "json"));
                let with_syntax = !(session.has_json_service() && is_json);
                let converter = Converter::new(&buffer.text.content, &session);
                Some(converter.diagnostics(&file.analysis, &buffer.uri, with_syntax))
            }
            Err(_) => {
                let path = buffer.key.path().filter(|path| resolver.depends_on(path));
                path.and_then(|path| convert::settings_diagnostics(&resolver, &session).remove(path))
            }
        };
        CheckedDocument { file, diagnostics, was_level }
    }

    fn analyse(&mut self) -> Result<LevelFile, &'static str> {
        let settings = self.resolver.settings(self.buffer.key.path().cloned().unwrap_or_default());
        if settings.is_excluded() {
            return Err(EXCLUDED);
        }
        if (paths::has_extension(&settings.path, "toml") || format::is_binary(&settings.path))
            && !settings.is_mapped()
        {
            return Err(NO_LEVEL);
        }
        let text = self.buffer.text.clone();
        let analysis = match &self.earlier {
            Some(earlier) => Analysis::after(&earlier.analysis, text, &settings.resolve()),
            None => settings.analyse_text(text, Depth::Findings),
        };
        let is_level = settings.is_level(&analysis) || analysis.has_syntax_fault && self.was_level;
        if analysis.looks_like_level || !analysis.has_syntax_fault {
            self.was_level = analysis.looks_like_level;
        }
        is_level.then_some(LevelFile { analysis, settings }).ok_or(NO_LEVEL)
    }
}

/// Whether the server has anything to do with a file's text, judging by its name.
pub fn is_read_as_text(settings: &FileSettings) -> bool {
    let path = &settings.path;
    path.ends_with(paths::CONFIG_NAME)
        || settings.is_word_list()
        || may_be_level(settings) && !format::is_binary(path)
        || settings.is_mapped()
}

/// Reads a file from the disk. The outer error is a failure to do so, and the inner one says why
/// the file is no level.
pub fn check_closed(settings: FileSettings) -> Result<Result<LevelFile, &'static str>, String> {
    if settings.is_excluded() || settings.is_word_list() {
        return Ok(Err(if settings.is_excluded() { EXCLUDED } else { NO_LEVEL }));
    }
    let analysis = read(&settings, Depth::Findings)?;
    Ok(settings.is_level(&analysis).then_some(LevelFile { analysis, settings }).ok_or(NO_LEVEL))
}

pub fn read(settings: &FileSettings, depth: Depth) -> Result<Analysis, String> {
    settings.analyse(&Disk, depth).map_err(|error| cannot_read(&settings.path, &error))
}
