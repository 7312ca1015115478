//! The `babalint/…` requests, which serve the plug-ins. A new one is a function and a line in `register`.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::LspServiceBuilder;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{Position, TextEdit, Url};

use super::server::Server;
use super::view::View;
use crate::engine::Cell;
use crate::ide::{board, completion};
use crate::render::Theme;

pub fn register(service: LspServiceBuilder<Server>) -> LspServiceBuilder<Server> {
    service
        .custom_method("babalint/board", board)
        .custom_method("babalint/offers", offers)
        .custom_method("babalint/edit", edit)
}

#[derive(Deserialize)]
struct BoardParams {
    uri: Url,
    position: Option<Position>,
    /// With a theme the picture is SVG, and without one it is text.
    theme: Option<Theme>,
}

async fn board(server: &Server, params: BoardParams) -> Result<Option<Value>> {
    let draw = move |View { analysis, converter, version, .. }: &View| {
        let cursor = params.position.map(|position| converter.offset(position));
        let mut board = json!(board::board(analysis, cursor, params.theme, |span| converter.range(span))?);
        board["version"] = json!(version);
        Some(board)
    };
    server.with_level(&params.uri, draw).await
}

#[derive(Deserialize)]
struct OffersParams {
    uri: Url,
    x: i64,
    y: i64,
}

async fn offers(
    server: &Server,
    OffersParams { uri, x, y }: OffersParams,
) -> Result<Option<Vec<completion::Offer>>> {
    server
        .with_level(&uri, move |view| {
            Some(completion::offers(view.analysis.levels.first()?, Some(Cell::new(x, y))))
        })
        .await
}

#[derive(Deserialize)]
struct EditParams {
    uri: Url,
    /// The version that the board was drawn from.
    version: i32,
    gesture: board::Gesture,
}

async fn edit(server: &Server, EditParams { uri, version, gesture }: EditParams) -> Result<Vec<TextEdit>> {
    let edits = server.with_level(&uri, move |view| {
        (view.version == Some(version))
            .then(|| board::edit(view.analysis, gesture).map(|edits| view.converter.edits(edits)))
    });
    edits.await?.ok_or(Error::new(ErrorCode::ContentModified))?.map_err(Error::invalid_params)
}
