//! What the server and the client agree on at the start.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

use super::outbox::Outbox;
use super::session::{COMMANDS, InitializationOptions, Session};
use crate::format;
use crate::project::ignores::IGNORE_FILES;
use crate::text::Unit;

const ENCODINGS: [(PositionEncodingKind, Unit); 3] = [
    (PositionEncodingKind::UTF8, Unit::Byte),
    (PositionEncodingKind::UTF16, Unit::Utf16),
    (PositionEncodingKind::UTF32, Unit::Char),
];

/// The params of `initialize`. They stay JSON, since one value that lsp-types does not know, such as
/// `"rootUri": ""`, would fail the whole request.
pub struct RawInitializeParams(pub Value);

impl RawInitializeParams {
    pub fn session(&self, outbox: &Outbox) -> Session {
        let has = |pointer: &str| *self.capability(pointer) == true;
        let lists = |pointer: &str, value: Value| items(self.capability(pointer)).contains(&value);
        let unit = items(self.capability("/general/positionEncodings"))
            .iter()
            .find_map(|offer| ENCODINGS.into_iter().find(|(kind, _)| offer == kind.as_str()))
            .map(|(_, unit)| unit);
        // The client lists the formats in the order of its preference.
        let markup = items(self.capability("/textDocument/hover/contentFormat"))
            .iter()
            .find_map(|format| MarkupKind::deserialize(format).ok());
        Session {
            options: self.options(outbox),
            unit: unit.unwrap_or_default(),
            can_watch: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            can_apply_edits: has("/workspace/applyEdit"),
            can_prepare_rename: has("/textDocument/rename/prepareSupport"),
            has_markdown: markup == Some(MarkupKind::Markdown),
            keeps_snippet_indentation: *self.capability("/textDocument/completion/insertTextMode")
                == json!(InsertTextMode::AS_IS),
            has_action_literals: self
                .capability("/textDocument/codeAction/codeActionLiteralSupport")
                .is_object(),
            has_preferred_actions: has("/textDocument/codeAction/isPreferredSupport"),
            has_related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            has_unnecessary_tag: lists(
                "/textDocument/publishDiagnostics/tagSupport/valueSet",
                json!(DiagnosticTag::UNNECESSARY),
            ),
            has_operator_symbols: lists(
                "/textDocument/documentSymbol/symbolKind/valueSet",
                json!(SymbolKind::OPERATOR),
            ),
            has_enum_member_completions: lists(
                "/textDocument/completion/completionItemKind/valueSet",
                json!(CompletionItemKind::ENUM_MEMBER),
            ),
            has_progress: has("/window/workDoneProgress"),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            has_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            has_nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
        }
    }

    pub fn roots(&self) -> Vec<std::path::PathBuf> {
        let url = |uri: &Value| Url::parse(uri.as_str()?).ok();
        let mut uris: Vec<Url> =
            items(self.get("workspaceFolders")).iter().filter_map(|folder| url(&folder["uri"])).collect();
        if uris.is_empty() {
            uris.extend(url(self.get("rootUri")));
        }
        uris.iter().filter_map(super::convert::path).collect()
    }

    #[cfg(unix)]
    pub fn process(&self) -> Option<u32> {
        self.get("processId").as_u64()?.try_into().ok()
    }

    pub fn is_traced(&self) -> bool {
        matches!(self.get("trace").as_str(), Some("messages" | "verbose"))
    }

    fn options(&self, outbox: &Outbox) -> InitializationOptions {
        let mut given = self.get("initializationOptions").as_object().cloned().unwrap_or_default();
        // One wrong value must not cost the others.
        given.retain(|key, value| {
            let read = InitializationOptions::deserialize(&json!({ key: value }));
            read.map_err(|error| outbox.log(format!("the option {key} is ignored: {error}"))).is_ok()
        });
        InitializationOptions::deserialize(&Value::Object(given)).unwrap_or_default()
    }

    fn capability(&self, pointer: &str) -> &Value {
        self.get("capabilities").pointer(pointer).unwrap_or(&Value::Null)
    }

    fn get(&self, key: &str) -> &Value {
        &self.0[key]
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn result(session: &Session) -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..TextDocumentSyncOptions::default()
    };
    let action_kinds =
        vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR, CodeActionKind::SOURCE_FIX_ALL];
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
        code_action_provider: Some(match session.has_action_literals {
            true => CodeActionOptions { code_action_kinds: Some(action_kinds), ..Default::default() }.into(),
            false => true.into(),
        }),
        rename_provider: Some(match session.can_prepare_rename {
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            }),
            false => OneOf::Left(true),
        }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: COMMANDS
                .into_iter()
                .filter(|command| !session.client_runs(command))
                .map(String::from)
                .collect(),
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

/// The server watches too, but a client may see what it cannot, as on a network drive.
/// A folder that is moved or deleted is reported by its own name alone.
pub fn watch_registration() -> Registration {
    let files = format!("**/*.{{{},toml}}", format::endings().collect::<Vec<_>>().join(","));
    let ignore_files = format!("**/{{{}}}", IGNORE_FILES.join(","));
    Registration {
        id: "babalint-watch".into(),
        method: "workspace/didChangeWatchedFiles".into(),
        register_options: Some(
            json!({ "watchers": [{ "globPattern": files }, { "globPattern": ignore_files }, { "globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete }] }),
        ),
    }
}
