//! The `babalint/…` requests, which serve the plug-ins. A new one is a function and a `custom_method` line in `mod.rs`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{Position, TextDocumentIdentifier, Url};

use super::context::{Backend, RequestContext};
use super::convert::{self, Converter};
use super::pool::Lane;
use super::session::Session;
use super::snapshot;
use super::view::FileView;
use crate::analysis::CompiledLevel;
use crate::format::{Notes, starter_in};
use crate::ide::board::{self, DrawOptions, Gesture, Occupant, Pair, ReplayView, Selection};
use crate::ide::patch::Patch;
use crate::project::{paths, renaming};
use crate::text::{self, Edit};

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
    look: DrawOptions,
    focus: Option<Pair>,
}

pub async fn board(backend: &Backend, params: LevelParams<BoardParams>) -> Result<Value> {
    let uri = params.uri.clone();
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
    match drawn.await? {
        Ok(board) => Ok(board),
        Err(reason) => Ok(json!({ "reason": reason, "starter": starter(backend, &uri).await? })),
    }
}

/// For an open file that is empty: a small level in its format, and whether the file lies where levels do.
async fn starter(backend: &Backend, uri: &Url) -> Result<Option<Value>> {
    let RequestContext { pool, resolver, open, key, .. } = backend.context(uri).await;
    let starter = move || {
        if !open?.0.text.content.trim().is_empty() {
            return None;
        }
        let file = Some(resolver.settings(key.path().cloned().unwrap_or_default())).filter(|file| {
            !file.is_word_list() && !file.is_excluded() && !file.path.ends_with(paths::CONFIG_NAME)
        })?;
        let settings = file.resolve();
        let text =
            settings.format.new_file(&starter_in(&settings.vocabulary.lexicon(&Notes::default()))).ok()?;
        let is_among_levels = file.config.file.is_some()
            || paths::is_in_levels_folder(&file.path)
            || paths::has_extension(&file.path, "baba");
        Some(json!({ "text": text, "isAmongLevels": is_among_levels }))
    };
    pool.run(Lane::Request, starter).await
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
        Ok(objects.into_iter().map(|object| json!(Occupant::of(&level.book.board, object))).collect())
    };
    params.answer(backend, things).await
}

/// The tiles that the selected words may get to.
pub async fn reach(backend: &Backend, params: LevelParams<SelectParams>) -> Result<Value> {
    let tiles = |RequestedLevel { level, .. }: RequestedLevel, SelectParams { selection }| {
        let objects = selection.objects(&level.book).map_err(Error::invalid_params)?;
        Ok(json!(board::reachable_tiles(level, &objects)))
    };
    params.answer(backend, tiles).await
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

/// None while the settings lag behind a config that is being edited and is broken.
fn config_edits(view: &FileView, path: &Path, edits: Vec<Edit>) -> Option<Value> {
    let (uri, text) = match &view.settings.config.file {
        Some(file) => (view.settings_edits(file, Vec::new())?.uri, file.text.content()),
        None => (convert::uri(path)?, ""),
    };
    Some(config_edit(&uri, text, edits, view.session))
}

fn config_edit(uri: &Url, text: &str, edits: Vec<Edit>, session: &Session) -> Value {
    let patch = Patch::between(text, &text::apply(text, edits.clone()));
    json!({ "uri": uri, "edits": Converter::new(text, session).edits(edits), "patch": patch })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RenamedParams {
    old_uri: Url,
    new_uri: Url,
}

/// After a file or a folder is renamed: the edit that makes its entries in the config follow, or why there is none.
pub async fn renamed(backend: &Backend, params: RenamedParams) -> Result<Value> {
    let RequestContext { pool, resolver, session, .. } = backend.context(&params.new_uri).await;
    let follow = move || {
        let (old, new) = (convert::path(&params.old_uri)?, convert::path(&params.new_uri)?);
        Some(match renaming::follow(&resolver, &old, &new).transpose()? {
            Ok((file, edits)) => {
                json!({ "config": config_edit(&convert::uri(&file.path)?, file.text.content(), edits, &session) })
            }
            Err(note) => json!({ "note": note }),
        })
    };
    Ok(pool.run(Lane::Request, follow).await?.unwrap_or(json!({})))
}

pub async fn levels(backend: &Backend, params: LevelParams<IgnoredAny>) -> Result<Value> {
    params.answer(backend, |found, _| Ok(json!(board::level_names(found.view.analysis)))).await
}

#[derive(Deserialize)]
pub struct PlayParams {
    #[serde(flatten)]
    look: DrawOptions,
    moves: String,
    replay: Option<ReplayView>,
}

pub async fn play(backend: &Backend, params: LevelParams<PlayParams>) -> Result<Value> {
    let frame = |found: RequestedLevel, PlayParams { look, moves, replay }| {
        let frame = board::frame(found.level, found.view.searched, &moves, replay, look);
        Ok(json!(frame.map_err(Error::invalid_params)?))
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
