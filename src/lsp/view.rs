//! What a request's job sees: one version of one file of levels.

use std::sync::Arc;

use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit, Url,
    WorkspaceEdit,
};

use super::convert::{self, Converter};
use super::session::Session;
use super::snapshot::Buffer;
use crate::analysis::Analysis;
use crate::config::{FileSettings, SettingsFile};
use crate::ide::permanence::PermanenceByLevel;
use crate::ide::verdict::Searched;
use crate::text::Edit;

pub struct FileView<'a> {
    pub session: &'a Session,
    pub uri: &'a Url,
    /// None for a file that is not open.
    pub version: Option<i32>,
    pub analysis: &'a Analysis,
    pub settings: &'a FileSettings,
    pub converter: Converter<'a>,
    pub searched: &'a Searched,
    pub permanent: &'a PermanenceByLevel,
    pub open_buffers: &'a [Arc<Buffer>],
}

/// Edits, and the text that they apply to.
pub struct FileEdits {
    pub uri: Url,
    /// None for a file that is not open.
    pub version: Option<i32>,
    pub edits: Vec<TextEdit>,
}

impl FileEdits {
    pub fn for_client(self, session: &Session) -> WorkspaceEdit {
        workspace_edit(vec![self], session)
    }
}

pub fn workspace_edit(files: Vec<FileEdits>, session: &Session) -> WorkspaceEdit {
    if !session.has_versioned_edits {
        return WorkspaceEdit::new(files.into_iter().map(|file| (file.uri, file.edits)).collect());
    }
    let versioned = |FileEdits { uri, version, edits }| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(OneOf::Left).collect(),
    };
    let changes = DocumentChanges::Edits(files.into_iter().map(versioned).collect());
    WorkspaceEdit { document_changes: Some(changes), ..WorkspaceEdit::default() }
}

impl FileView<'_> {
    pub fn own_edits(&self, edits: Vec<Edit>) -> FileEdits {
        FileEdits { uri: self.uri.clone(), version: self.version, edits: self.converter.edits(edits) }
    }

    /// Edits to the config or the word list. None while the settings lag behind a buffer that is broken.
    pub fn settings_edits(&self, file: &SettingsFile, edits: Vec<Edit>) -> Option<FileEdits> {
        let open = self.open_buffers.iter().find(|buffer| buffer.key.path() == Some(&file.path));
        if open.is_some_and(|open| open.text.content != file.text.content()) {
            return None;
        }
        Some(FileEdits {
            uri: open.map(|open| open.uri.clone()).or_else(|| convert::uri(&file.path))?,
            version: open.map(|open| open.version),
            edits: Converter::new(file.text.content(), self.session).edits(edits),
        })
    }
}
