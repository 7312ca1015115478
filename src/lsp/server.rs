//! The handlers of the protocol's methods.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::convert::{self, Converter};
use super::documents::{Document, Key, Snapshot};
use super::features::{self, View};
use super::state::State;
use super::{handshake, publisher, workspace};
use crate::analysis::{Analysis, Depth};
use crate::engine::Cell;
use crate::ide::{board, completion};
use crate::project::{Disk, Signal, Tracker, describe, paths};
use crate::render::Theme;

pub struct Server {
    state: Arc<State>,
    roots: Mutex<Vec<PathBuf>>,
}

#[derive(Deserialize)]
pub struct BoardParams {
    uri: Url,
    position: Option<Position>,
    /// With a theme the picture is SVG, and without one it is text.
    theme: Option<Theme>,
}

#[derive(Deserialize)]
pub struct OffersParams {
    uri: Url,
    x: i64,
    y: i64,
}

#[derive(Deserialize)]
pub struct EditParams {
    uri: Url,
    /// The version that the board was drawn from.
    version: i32,
    gesture: board::Gesture,
}

impl Server {
    pub fn new(client: Client, runtime: Handle, shared: &mut Option<Arc<State>>) -> Self {
        let (sender, signals) = std::sync::mpsc::channel();
        let state = Arc::new(State::new(client, runtime, sender.clone()));
        let (for_open, for_closed) = (state.clone(), state.clone());
        std::thread::spawn(move || publisher::run(&for_open));
        std::thread::spawn(move || workspace::run(&for_closed, Tracker::new(sender, signals)));
        *shared = Some(state.clone());
        Self { state, roots: Mutex::default() }
    }

    /// Works on the document as it is now, off the thread that reads messages.
    async fn with_snapshot<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&State, &Snapshot) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.state.snapshot(&Key::of(uri)) else { return Ok(None) };
        let state = self.state.clone();
        off_thread(move || work(&state, &snapshot)).await
    }

    /// Answers `None` for a document that is no level.
    async fn with_level<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.with_snapshot(uri, |state, snapshot| {
            let converter = Converter::new(&snapshot.text.content, state.session().unit);
            work(&View { state, snapshot, checked: snapshot.checked()?, converter })
        })
        .await
    }

    pub async fn board(&self, params: BoardParams) -> Result<Option<Value>> {
        self.with_level(&params.uri, move |View { snapshot, checked, converter, .. }| {
            let cursor = params.position.map(|position| converter.offset(position));
            let mut board =
                json!(board::board(&checked.analysis, cursor, params.theme, |span| converter.range(span))?);
            board["version"] = snapshot.version.into();
            Some(board)
        })
        .await
    }

    pub async fn offers(
        &self,
        OffersParams { uri, x, y }: OffersParams,
    ) -> Result<Option<Vec<completion::Offer>>> {
        self.with_level(&uri, move |view| {
            Some(completion::offers(view.checked.analysis.levels.first()?, Some(Cell::new(x, y))))
        })
        .await
    }

    pub async fn edit(&self, EditParams { uri, version, gesture }: EditParams) -> Result<Vec<TextEdit>> {
        let edits = self.with_level(&uri, move |view| {
            (view.snapshot.version == version).then(|| {
                board::edit(&view.checked.analysis, gesture).map(|edits| view.converter.edits(edits))
            })
        });
        edits.await?.ok_or(Error::new(ErrorCode::ContentModified))?.map_err(Error::invalid_params)
    }

    /// The rules of the open buffer, or else of the file on disk.
    async fn rules(&self, uri: &Url) -> Result<Value> {
        let path = convert::path(uri);
        let roots = self.roots.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let inside = path
            .as_ref()
            .map(|path| roots.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path));
        let shown = inside.map_or_else(|| uri.as_str().into(), PathBuf::from);
        let (snapshot, resolver) = (self.state.snapshot(&Key::of(uri)), self.state.lock().resolver.clone());
        let entries = move |analysis: &Analysis| {
            json!(analysis.levels.iter().map(|level| level.rules_entry(&shown)).collect::<Vec<_>>())
        };
        off_thread(move || match (snapshot, path) {
            (Some(snapshot), _) => {
                Ok(snapshot.checked().map_or(json!([]), |checked| entries(&checked.analysis)))
            }
            (None, Some(path)) => resolver
                .settings(path.clone())
                .analyse(&Disk, Depth::Rules)
                .map(|analysis| entries(&analysis))
                .map_err(|error| {
                    Error::invalid_params(format!(
                        "cannot read {}: {}",
                        paths::shown(&path),
                        describe(&error)
                    ))
                }),
            (None, None) => Err(Error::invalid_params("that document is not open")),
        })
        .await?
    }

    fn change_roots(&self, change: impl FnOnce(&mut Vec<PathBuf>)) -> Signal {
        let mut roots = self.roots.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut roots);
        Signal::Roots(roots.clone())
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.change_roots(|roots| *roots = handshake::roots(&params));
        Ok(handshake::result(self.state.session.get_or_init(|| handshake::session(&params))))
    }

    async fn initialized(&self, _: InitializedParams) {
        let state = self.state.clone();
        if state.session().can_watch {
            tokio::spawn(async move {
                let refused =
                    state.client.register_capability(vec![handshake::watch_registration()]).await.is_err();
                state.signal(if refused { Signal::Watch } else { Signal::Rescan });
            });
        } else {
            state.signal(Signal::Watch);
        }
        self.state.signal(self.change_roots(|_| {}));
    }

    async fn shutdown(&self) -> Result<()> {
        let state = self.state.clone();
        off_thread(move || publisher::flush(&state)).await
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        let key = Key::of(&uri);
        self.state.lock().documents.insert(key.clone(), Document::new(uri, version, text));
        self.state.touch(key);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let key = Key::of(&params.text_document.uri);
        if let Some(document) = self.state.lock().documents.get_mut(&key) {
            document.change(params.text_document.version, params.content_changes, self.state.session().unit);
        }
        self.state.touch(key);
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.state.touch(Key::of(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let key = Key::of(&params.text_document.uri);
        self.state.lock().documents.remove(&key);
        self.state.touch(key);
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.state.signal(Signal::Changed(
            params.changes.iter().filter_map(|change| convert::path(&change.uri)).collect(),
        ));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let [added, removed]: [Vec<_>; 2] = [params.event.added, params.event.removed]
            .map(|folders| folders.iter().filter_map(|folder| convert::path(&folder.uri)).collect());
        self.state.signal(self.change_roots(|roots| {
            roots.retain(|root| !removed.contains(root));
            roots.extend(added);
        }));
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
            Some(ranges.map(|range| Location::new(view.snapshot.uri.clone(), range)).collect())
        })
        .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position;
        self.with_snapshot(&at.text_document.uri, move |state, snapshot| {
            features::completions(state, snapshot, at.position)
        })
        .await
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
            (handshake::RULES_COMMAND, Some(uri)) => self.rules(&uri).await.map(Some),
            (features::OPEN_BOARD, Some(_)) => {
                let advice = "The board needs the babalint plug-in for VS Code or Neovim. In a terminal, run `babalint show FILE`.";
                self.state.client.show_message(MessageType::INFO, advice).await;
                Ok(None)
            }
            (handshake::RULES_COMMAND | features::OPEN_BOARD, None) => {
                Err(Error::invalid_params("the command takes a document's URI"))
            }
            _ => Err(Error::invalid_params("there is no such command")),
        }
    }
}
