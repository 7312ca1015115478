//! The handlers of the protocol's standard methods.
//!
//! Each must post its event, or ask for its context, in its first `await`. Otherwise a later edit
//! could get ahead of it.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::request::RegisterCapability;
use tower_lsp::lsp_types::*;

use super::context::Backend;
use super::handshake::RawInitializeParams;
use super::pool::Lane;
use super::snapshot::DocumentKey;
use super::{code_actions, commands, completions, convert, handshake, workspace};
use crate::project::Signal;
use crate::text::escape;

/// How long `shutdown` waits for the diagnostics of the last edits, and for a long search to answer.
const LAST_CHECKS: Duration = Duration::from_secs(1);

/// Notifications that `LanguageServer` has no method for.
impl Backend {
    pub async fn set_trace(&self, params: SetTraceParams) {
        self.events.post(move |state| state.set_trace(params.value != TraceValue::Off));
    }

    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.events.post(move |state| drop(state.searches.long.take_if(|long| long.token == params.token)));
    }
}

/// Ends the server once the client's process has. A process that cannot be seen at the start, as
/// from inside a container, is not watched. Elsewhere than on Unix, the end of the input must do.
#[cfg(unix)]
fn exit_after(process: u32) {
    use rustix::process::{Pid, test_kill_process};
    let Some(process) = process.try_into().ok().and_then(Pid::from_raw) else { return };
    let is_alive = move || test_kill_process(process) != Err(rustix::io::Errno::SRCH);
    if is_alive() {
        tokio::spawn(async move {
            while is_alive() {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            std::process::exit(1)
        });
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        // `middleware` has put all of the client's params there.
        let request = RawInitializeParams(params.initialization_options.unwrap_or_default());
        #[cfg(unix)]
        request.process().into_iter().for_each(exit_after);
        let session = request.session(&self.outbox);
        let result = handshake::result(&session);
        self.events.post(move |state| {
            state.session = Arc::new(session);
            state.roots = request.roots();
            state.set_trace(request.is_traced());
        });
        Ok(result)
    }

    async fn initialized(&self, _: InitializedParams) {
        self.events.post(move |state| {
            workspace::start(state);
            // Some clients offer to watch, and then report only their own saves.
            state.signal(if state.session.options.poll { Signal::Poll } else { Signal::Watch });
            state.signal(Signal::Roots(state.roots.clone()));
            if state.session.can_watch {
                let registrations = vec![handshake::watch_registration()];
                state.outbox.request_and_forget::<RegisterCapability>(RegistrationParams { registrations });
            }
        });
    }

    async fn shutdown(&self) -> Result<()> {
        let checks = self.events.ask(|state| {
            state.is_shut_down = true;
            state.searches.stop_all();
            let keys: Vec<DocumentKey> = state.documents.keys().cloned().collect();
            futures::future::join_all(keys.iter().filter_map(|key| Some(state.check(key)?.full.clone())))
        });
        let work = futures::future::join(checks.await, self.solve_requests.closed());
        let _ = tokio::time::timeout(LAST_CHECKS, work).await;
        // Any event that publishes diagnostics is ahead of this one in the queue.
        self.events.ask(|_| Ok(())).await
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.events.post(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.events.post(|state| state.change(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.events.post(move |state| state.touch(&DocumentKey::of(&params.text_document.uri)));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.events.post(move |state| state.close(DocumentKey::of(&params.text_document.uri)));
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

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let mut context = self.quick_context(&params.text_document.uri).await;
        context.lane = Lane::Hints;
        let key = context.key.clone();
        let hints = context.with_level(move |view| Some(view.hints(params.range))).await?;
        // Neovim keeps old hints on `null`, which would outlive a level that stops being one.
        let (hints, levels) = hints.unwrap_or_default();
        self.events.post(move |state| state.mark_permanent_rules(&key, levels));
        Ok(Some(hints))
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        self.context(&at.text_document.uri).await.with_level(move |view| view.hover(at.position)).await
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
        let context = self.quick_context(&at.text_document.uri).await;
        let Some((buffer, _)) = context.open.clone() else { return Ok(None) };
        let (resolver, session) = (context.resolver.clone(), context.session.clone());
        let starter = move || completions::starter(&buffer, &resolver, &session, at.position);
        match context.pool.run(Lane::Request, starter).await? {
            Some(starter) => Ok(Some(starter)),
            None => context.with_level(move |view| Some(completions::in_level(view, at.position))).await,
        }
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let context = self.context(&params.text_document.uri).await;
        context.with_level(move |view| Some(code_actions::actions(view, params.range, &params.context))).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.with_level(&params.text_document.uri, |view| Some(view.symbols())).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.with_level(&params.text_document.uri, |view| Some(view.lenses())).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(self, params).await
    }

    async fn prepare_rename(&self, at: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        let target =
            self.with_level(&at.text_document.uri, move |view| Some(view.prepare_rename(at.position)));
        target.await?.transpose().map_err(request_failed)
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let at = params.text_document_position;
        let edit = self
            .with_level(&at.text_document.uri, move |view| Some(view.rename(at.position, &params.new_name)));
        edit.await?.transpose().map_err(request_failed)
    }
}

fn request_failed(reason: String) -> Error {
    Error { message: escape::without_markdown(&reason).into(), ..Error::new((-32803).into()) }
}
