//! The handlers of the protocol's methods.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::pool::Lane;
use super::server::{Server, Subject};
use super::snapshot::{self, Key};
use super::{convert, features, frames, handshake, workspace};
use crate::analysis::{Analysis, Depth};
use crate::project::Signal;

/// How long `shutdown` waits for the diagnostics of the last edits.
const LAST_CHECKS: Duration = Duration::from_secs(1);

impl Server {
    pub async fn set_trace(&self, params: SetTraceParams) {
        self.events.post(move |state| state.pool.is_traced = params.value != TraceValue::Off);
    }

    /// The rules of the open buffer, or else of the file on disk.
    async fn rules(&self, uri: Url) -> Result<Value> {
        let (subject, roots) = self.events.ask(|state| (Subject::new(state, uri), state.roots.clone())).await;
        let path = subject.key.path().cloned();
        let inside = path
            .as_ref()
            .map(|path| roots.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path));
        let shown = inside.map_or_else(|| subject.uri.as_str().into(), PathBuf::from);
        let entries = move |analysis: &Analysis| {
            json!(analysis.levels.iter().map(|level| level.rules_entry(&shown)).collect::<Vec<_>>())
        };
        if subject.open.is_some() {
            return Ok(subject.with_file(move |view| entries(view.analysis)).await?.unwrap_or(json!([])));
        }
        let path = path.ok_or(Error::invalid_params("that document is not open"))?;
        let Subject { pool, resolver, .. } = subject;
        let read = move || snapshot::read(&resolver.settings(path), Depth::Rules).map(|read| entries(&read));
        pool.run(Lane::Request, read).await?.map_err(Error::invalid_params)
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let session = handshake::session(&params);
        let result = handshake::result(&session);
        self.events.post(move |state| {
            state.session = Arc::new(session);
            state.roots = handshake::roots(&params);
            state.pool.is_traced = params.trace.is_some_and(|trace| trace != TraceValue::Off);
        });
        Ok(result)
    }

    async fn initialized(&self, _: InitializedParams) {
        let client = self.client.clone();
        self.events.post(|state| {
            workspace::start(state);
            // Some clients offer to watch, and then report only their own saves.
            state.signal(Signal::Watch);
            state.signal(Signal::Roots(state.roots.clone()));
            if state.session.can_watch {
                tokio::spawn(async move {
                    client.register_capability(vec![handshake::watch_registration()]).await
                });
            }
        });
    }

    async fn shutdown(&self) -> Result<()> {
        let checks = self.events.ask(|state| {
            let keys: Vec<Key> = state.documents.keys().cloned().collect();
            futures::future::join_all(keys.iter().filter_map(|key| state.check(key)))
        });
        let _ = tokio::time::timeout(LAST_CHECKS, checks.await).await;
        // Their diagnostics are events ahead of this one.
        self.events.ask(|_| Ok(())).await
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.events.post(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.events.post(|state| state.change(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.events.post(move |state| state.touch(&Key::of(&params.text_document.uri)));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.events.post(move |state| state.close(Key::of(&params.text_document.uri)));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let paths = params.changes.iter().filter_map(|change| convert::path(&change.uri)).collect();
        self.events.post(|state| state.signal(Signal::Changed(paths)));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let [added, removed]: [Vec<_>; 2] = [params.event.added, params.event.removed]
            .map(|folders| folders.iter().filter_map(|folder| convert::path(&folder.uri)).collect());
        self.events.post(move |state| {
            state.roots.retain(|root| !removed.contains(root));
            state.roots.extend(added);
            state.signal(Signal::Roots(state.roots.clone()));
        });
    }

    async fn did_change_configuration(&self, _: DidChangeConfigurationParams) {}

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let hints =
            self.with_level(&params.text_document.uri, move |view| Some(view.hints(params.range))).await?;
        // Neovim keeps old hints on `null`, which would outlive a level that stops being one.
        Ok(Some(hints.unwrap_or_default()))
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        self.with_level(&at.text_document.uri, move |view| view.hover(at.position)).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let at = params.text_document_position_params;
        self.with_level(&at.text_document.uri, move |view| {
            let highlights: Vec<_> = view
                .sentence_words(at.position, true)
                .map(|range| DocumentHighlight { range, kind: None })
                .collect();
            Some(highlights).filter(|highlights| !highlights.is_empty())
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = params.text_document_position;
        self.with_level(&at.text_document.uri, move |view| {
            let ranges = view.sentence_words(at.position, params.context.include_declaration);
            Some(ranges.map(|range| Location::new(view.uri.clone(), range)).collect())
        })
        .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position;
        let subject = self.subject(&at.text_document.uri).await;
        let starter = |(buffer, _): &(Arc<_>, _)| features::starter(buffer, &subject.session, at.position);
        match subject.open.as_ref().and_then(starter) {
            Some(starter) => Ok(Some(starter)),
            None => subject.with_level(move |view| Some(view.completions(at.position))).await,
        }
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.with_level(&params.text_document.uri, move |view| {
            Some(view.actions(params.range, params.context.only.as_deref()))
        })
        .await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.with_level(&params.text_document.uri, |view| Some(view.symbols())).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.with_level(&params.text_document.uri, |view| Some(view.lenses())).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.first().map(|argument| argument.get("uri").unwrap_or(argument));
        let uri = argument.and_then(Value::as_str).and_then(|uri| Url::parse(uri).ok());
        match (params.command.as_str(), uri) {
            (handshake::RULES_COMMAND, Some(uri)) => self.rules(uri).await.map(Some),
            (features::OPEN_BOARD, Some(_)) => {
                let advice = "The board needs the babalint plug-in for VS Code or Neovim. In a terminal, run `babalint show FILE`.";
                frames::show(MessageType::INFO, advice);
                Ok(None)
            }
            (handshake::RULES_COMMAND | features::OPEN_BOARD, None) => {
                Err(Error::invalid_params("the command takes a document's URI"))
            }
            _ => Err(Error::invalid_params("there is no such command")),
        }
    }
}
