//! The `babalint/…` requests, which serve the plug-ins. A new one is a function and a `custom_method` line in `mod.rs`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{Position, TextDocumentIdentifier, Url};

use super::context::Backend;
use super::convert::{self, Converter};
use super::pool::Lane;
use super::snapshot;
use super::view::{FileEdits, FileView};
use crate::analysis::CompiledLevel;
use crate::ide::board::{self, Gesture, Look, Pair, Selection, Thing};
use crate::text::Edit;

/// What every request names: a level, by its index or by a place in the text, and what is asked about it.
#[derive(Deserialize)]
pub struct LevelParams<T> {
    uri: Url,
    level: Option<usize>,
    position: Option<Position>,
    #[serde(flatten)]
    asked: T,
}

/// One level, and the place in the text that was asked about.
struct RequestedLevel<'a, 'v> {
    view: &'a FileView<'v>,
    level: &'a CompiledLevel,
    cursor: Option<usize>,
    roots: &'a [PathBuf],
}

impl<T: Send + 'static> LevelParams<T> {
    /// The inner error tells the author why there is no level.
    async fn find(
        self,
        backend: &Backend,
        takes_last: bool,
        work: fn(RequestedLevel, T) -> Result<Value>,
    ) -> Result<std::result::Result<Value, String>> {
        let Self { uri, level, position, asked } = self;
        let context = backend.context(&uri).await;
        let roots = backend.events.ask(|state| state.roots.clone()).await;
        let found = context.with_file(move |view: &FileView| {
            let (cursor, levels) =
                (position.map(|position| view.converter.offset(position)), &view.analysis.levels);
            let level = match level {
                Some(index) if index >= levels.len() && !levels.is_empty() && !takes_last => {
                    return Err("That level is no longer in the file.".to_owned());
                }
                Some(index) => levels.get(index).or(levels.last()),
                None => view.analysis.level_at(cursor.unwrap_or(0)),
            };
            let level = level.ok_or_else(|| board::why_none(view.analysis))?;
            Ok(work(RequestedLevel { view, level, cursor, roots: &roots }, asked))
        });
        match found.await?.flatten() {
            Ok(answer) => answer.map(Ok),
            Err(reason) => Ok(Err(reason)),
        }
    }

    async fn answer(self, backend: &Backend, work: fn(RequestedLevel, T) -> Result<Value>) -> Result<Value> {
        self.find(backend, false, work).await?.map_err(Error::invalid_params)
    }
}

#[derive(Deserialize)]
pub struct BoardParams {
    #[serde(flatten)]
    look: Look,
    focus: Option<Pair>,
}

pub async fn board(backend: &Backend, params: LevelParams<BoardParams>) -> Result<Value> {
    // A set may have lost levels since the index was learnt.
    let drawn = params.find(
        backend,
        true,
        |RequestedLevel { view, level, cursor, .. }, BoardParams { look, focus }| {
            let attention = (cursor, focus.map(board::cell));
            let mut board =
                json!(board::board(view.analysis, level, view.searched, attention, look, |span| view
                    .converter
                    .range(span)));
            board["version"] = json!(view.version);
            Ok(board)
        },
    );
    Ok(drawn.await?.unwrap_or_else(|reason| json!({ "reason": reason })))
}

#[derive(Deserialize)]
pub struct OffersParams {
    cell: Option<Pair>,
}

pub async fn offers(backend: &Backend, params: LevelParams<OffersParams>) -> Result<Value> {
    params
        .answer(backend, |found, OffersParams { cell }| {
            Ok(json!(board::offers(found.level, cell.map(board::cell))))
        })
        .await
}

#[derive(Deserialize)]
pub struct SelectParams {
    selection: Selection,
}

pub async fn select(backend: &Backend, params: LevelParams<SelectParams>) -> Result<Value> {
    let things = |RequestedLevel { level, .. }: RequestedLevel, SelectParams { selection }| {
        let objects = selection.objects(&level.book).map_err(Error::invalid_params)?;
        Ok(objects.into_iter().map(|object| json!(Thing::of(&level.book.board, object))).collect())
    };
    params.answer(backend, things).await
}

#[derive(Deserialize)]
pub struct EditParams {
    /// The version of the text that the edits are for. None for a file that is not open.
    version: Option<i32>,
    gesture: Gesture,
}

pub async fn edit(backend: &Backend, params: LevelParams<EditParams>) -> Result<Value> {
    let edits = |RequestedLevel { view, level, roots, .. }: RequestedLevel,
                 EditParams { version, gesture }| {
        if version != view.version {
            return Err(Error::new(ErrorCode::ContentModified));
        }
        let path = &view.settings.path;
        let root = roots
            .iter()
            .find(|root| path.starts_with(root))
            .map(PathBuf::as_path)
            .or(path.parent())
            .unwrap_or(path);
        let edited = board::edit(view.analysis, view.settings, level, &gesture, root)
            .map_err(Error::invalid_params)?;
        let config = edited.config.map(|(path, edits)| {
            config_edits(view, &path, edits)
                .ok_or_else(|| Error::invalid_params("Mend babalint.toml first: this changes it too."))
        });
        Ok(json!({
            "edits": view.converter.edits(edited.edits),
            "config": config.transpose()?,
            "selection": edited.selection,
            "note": edited.note,
        }))
    };
    params.answer(backend, edits).await
}

fn config_edits(view: &FileView, path: &Path, edits: Vec<Edit>) -> Option<Value> {
    let (uri, edits) = match &view.settings.config.file {
        Some(file) => view.settings_edits(file, edits).map(|FileEdits { uri, edits, .. }| (uri, edits))?,
        None => (convert::uri(path)?, Converter::new("", view.session).edits(edits)),
    };
    Some(json!({ "uri": uri, "edits": edits }))
}

#[derive(Deserialize)]
pub struct PlayParams {
    #[serde(flatten)]
    look: Look,
    moves: String,
}

pub async fn play(backend: &Backend, params: LevelParams<PlayParams>) -> Result<Value> {
    let frame = |found: RequestedLevel, PlayParams { look, moves }| {
        Ok(json!(board::frame(found.level, &moves, look).map_err(Error::invalid_params)?))
    };
    params.answer(backend, frame).await
}

/// Whether a plug-in should attach to a file, which need not be open or exist.
pub async fn reads(
    backend: &Backend,
    TextDocumentIdentifier { uri }: TextDocumentIdentifier,
) -> Result<bool> {
    let (pool, resolver) = backend.events.ask(|state| (state.pool.clone(), state.resolver())).await;
    let Some(path) = convert::path(&uri) else { return Ok(false) };
    pool.run(Lane::Request, move || snapshot::is_read_as_text(&resolver.settings(path))).await
}
