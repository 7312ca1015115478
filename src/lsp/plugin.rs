//! The `babalint/…` requests, which serve the plug-ins. `ide::board` answers those of the board.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{TextDocumentIdentifier, Url};

use super::context::{Backend, RequestContext};
use super::convert;
use super::pool::Lane;
use super::searches::StateCounter;
use super::snapshot;
use super::view::FileView;
use crate::ide::board::{self, AdviceRequest, ConfigEdit, Request, Scope};
use crate::project::{paths, renaming};

/// Any of `board::METHODS`.
pub async fn board(backend: Backend, method: &str, params: Value) -> Result<Value> {
    let TextDocumentIdentifier { uri } = Deserialize::deserialize(&params).map_err(invalid)?;
    let (place, request) = Request::parse(method, params).map_err(invalid)?;
    let is_drawing = matches!(request, Request::Board { .. });
    let context = backend.context(&uri).await;
    let roots = backend.events.ask(|state| state.roots.clone()).await;
    let answer = context.with_file(move |view| match request {
        Request::Edit { version, .. } if version != view.version => {
            Err(Error::new(ErrorCode::ContentModified))
        }
        _ => Ok(with_scope(view, &roots, |scope| request.answer(place, scope))),
    });
    match answer.await?.unwrap_or_else(|reason| Ok(Err(reason)))? {
        Err(reason) if is_drawing => {
            Ok(json!({ "reason": reason, "starter": starter(&backend, &uri).await? }))
        }
        answer => answer.map_err(Error::invalid_params),
    }
}

/// Any of `board::ADVICE_METHODS`. Cancelling the request stops its search.
pub async fn advice(backend: Backend, method: &str, params: Value) -> Result<Value> {
    let TextDocumentIdentifier { uri } = Deserialize::deserialize(&params).map_err(invalid)?;
    let (place, request) = AdviceRequest::parse(method, params).map_err(invalid)?;
    let mut context = backend.quick_context(&uri).await;
    context.lane = Lane::Advice;
    let answer = context.with_file(move |view| {
        request.answer(place.level(view.analysis, &view.converter.ranges)?, &StateCounter::new(1))
    });
    answer.await?.flatten().map_err(Error::invalid_params)
}

fn invalid(error: serde_json::Error) -> Error {
    Error::invalid_params(error.to_string())
}

fn with_scope<T>(view: &FileView, roots: &[PathBuf], work: impl FnOnce(&Scope) -> T) -> T {
    let FileView { analysis, settings, searched, version, .. } = *view;
    let root = roots.iter().map(PathBuf::as_path).find(|root| settings.path.starts_with(root));
    let root = root.or(settings.path.parent()).unwrap_or(&settings.path);
    let config_uri = &|path: &Path| match &settings.config.file {
        Some(file) => Some(view.settings_edits(file, Vec::new())?.uri.into()),
        None => convert::uri(path).map(String::from),
    };
    work(&Scope { analysis, settings, searched, ranges: &view.converter.ranges, version, root, config_uri })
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
        let text = board::starter(&file)?;
        let is_among_levels = file.config.file.is_some()
            || paths::is_in_levels_folder(&file.path)
            || paths::has_extension(&file.path, "baba");
        Some(json!({ "text": text, "isAmongLevels": is_among_levels }))
    };
    pool.run(Lane::Request, starter).await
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
                let uri = convert::uri(&file.path)?.into();
                json!({ "config": ConfigEdit::new(uri, file.text.content(), edits, session.unit) })
            }
            Err(note) => json!({ "note": note }),
        })
    };
    Ok(pool.run(Lane::Request, follow).await?.unwrap_or(json!({})))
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
