//! One state of a file, frozen so that any thread can analyse it.

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::carried::CarriedFindings;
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

/// The version of a document whose diagnostics are showing.
#[derive(Clone)]
pub struct ShownVersion {
    pub file: Arc<LevelFile>,
    pub carried: Arc<CarriedFindings>,
}

/// All that a job needs to check an open document.
pub struct DocumentSnapshot {
    pub buffer: Arc<Buffer>,
    pub resolver: Arc<Resolver>,
    pub session: Arc<Session>,
    /// Whether it was a level when it last parsed, so that it stays one while it is broken.
    pub was_level: bool,
    pub earlier: Option<ShownVersion>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CheckStage {
    /// Quick, and some findings of play and reach could not be carried over from an earlier version.
    Partial,
    /// The findings of play and reach are those of an earlier version.
    Quick,
    /// The findings are those of `babalint check`.
    Full,
}

pub struct CheckedDocument {
    pub stage: CheckStage,
    /// Or why the document is no level.
    pub version: Result<ShownVersion, &'static str>,
    /// None for a document that is none of the server's business.
    pub diagnostics: Option<Vec<Diagnostic>>,
}

impl CheckedDocument {
    pub fn file(&self) -> Result<Arc<LevelFile>, &'static str> {
        self.version.clone().map(|version| version.file)
    }
}

/// Runs the lints that a quick check left out.
pub fn check_fully(quick: &LevelFile, buffer: &Buffer, session: &Session) -> CheckedDocument {
    let settings = quick.settings.clone();
    let analysis = quick.analysis.completed(&settings.resolve());
    let converter = Converter::new(&buffer.text.content, session);
    let diagnostics = converter.diagnostics(&analysis, &buffer.uri, shows_syntax(buffer, session));
    let carried = Arc::new(CarriedFindings::of(&analysis, &converter, &buffer.uri));
    let version = Ok(ShownVersion { file: Arc::new(LevelFile { analysis, settings }), carried });
    CheckedDocument { stage: CheckStage::Full, version, diagnostics: Some(diagnostics) }
}

/// The editor's JSON service looks only at the files that it takes for JSON.
fn shows_syntax(buffer: &Buffer, session: &Session) -> bool {
    let is_json = buffer.key.path().is_none_or(|path| paths::has_extension(path, "json"));
    !(session.has_json_service() && is_json)
}

impl DocumentSnapshot {
    /// Checks with neither play nor reach. Also returns what `was_level` is from now on.
    pub fn check_quickly(mut self) -> (CheckedDocument, bool) {
        let file = self.analyse().map(Arc::new);
        let Self { buffer, resolver, session, was_level, earlier } = self;
        let checked = match file {
            Ok(file) => {
                let text = &buffer.text.content;
                let (carried, is_partial) = match earlier {
                    Some(earlier) => earlier.carried.follow(earlier.file.analysis.text(), text),
                    None => (CarriedFindings::default(), true),
                };
                let (converter, with_syntax) =
                    (Converter::new(text, &session), shows_syntax(&buffer, &session));
                CheckedDocument {
                    stage: if is_partial { CheckStage::Partial } else { CheckStage::Quick },
                    diagnostics: Some(carried.beside(&file.analysis, &converter, &buffer.uri, with_syntax)),
                    version: Ok(ShownVersion { file, carried: Arc::new(carried) }),
                }
            }
            Err(reason) => {
                let path = buffer.key.path().filter(|path| resolver.depends_on(path));
                let diagnostics =
                    path.and_then(|path| convert::settings_diagnostics(&resolver, &session).remove(path));
                CheckedDocument { stage: CheckStage::Full, version: Err(reason), diagnostics }
            }
        };
        (checked, was_level)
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
            Some(earlier) => Analysis::after(&earlier.file.analysis, text, &settings.resolve()),
            None => settings.analyse_text(text, Depth::Quick),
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
