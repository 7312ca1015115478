//! What the server and the client agree on at the start.

use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

use super::session::Session;
use crate::text::Unit;

pub const RULES_COMMAND: &str = "babalint.rules";

const ENCODINGS: [(PositionEncodingKind, Unit); 3] = [
    (PositionEncodingKind::UTF8, Unit::Byte),
    (PositionEncodingKind::UTF16, Unit::Utf16),
    (PositionEncodingKind::UTF32, Unit::Char),
];

pub fn session(params: &InitializeParams) -> Session {
    let capabilities = json!(params.capabilities);
    let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
    let mut offered =
        params.capabilities.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
    let unit =
        offered.find_map(|offer| ENCODINGS.into_iter().find(|(kind, _)| kind == offer)).map(|(_, unit)| unit);
    Session {
        options: params
            .initialization_options
            .clone()
            .and_then(|options| serde_json::from_value(options).ok())
            .unwrap_or_default(),
        unit: unit.unwrap_or_default(),
        can_watch: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
        has_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
        has_nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
        refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
        refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
    }
}

pub fn roots(params: &InitializeParams) -> Vec<std::path::PathBuf> {
    let folders: Vec<&Url> = params.workspace_folders.iter().flatten().map(|folder| &folder.uri).collect();
    let uris = if folders.is_empty() { params.root_uri.iter().collect() } else { folders };
    uris.into_iter().filter_map(super::convert::path).collect()
}

pub fn result(session: &Session) -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..TextDocumentSyncOptions::default()
    };
    let action_kinds = vec![CodeActionKind::QUICKFIX, CodeActionKind::SOURCE_FIX_ALL];
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let capabilities = ServerCapabilities {
        position_encoding: ENCODINGS
            .into_iter()
            .find(|(_, unit)| *unit == session.unit)
            .map(|(kind, _)| kind),
        text_document_sync: Some(sync.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        document_highlight_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Right(DocumentSymbolOptions {
            label: Some("babalint".into()),
            work_done_progress_options: Default::default(),
        })),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec!["\"".into(), ":".into()]),
            ..Default::default()
        }),
        code_action_provider: Some(
            CodeActionOptions { code_action_kinds: Some(action_kinds), ..Default::default() }.into(),
        ),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![RULES_COMMAND.into()],
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..ServerCapabilities::default()
    };
    let server_info =
        ServerInfo { name: env!("CARGO_PKG_NAME").into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}

/// A folder that is moved or deleted is reported by its own name alone.
pub fn watch_registration() -> Registration {
    Registration {
        id: "babalint-watch".into(),
        method: "workspace/didChangeWatchedFiles".into(),
        register_options: Some(
            json!({ "watchers": [{ "globPattern": "**/*.{json,l,ld,toml}" }, { "globPattern": "**/.gitignore" }, { "globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete }] }),
        ),
    }
}
