//! Which handler takes which method. tower-lsp's router would compile the types of every method in
//! the protocol, served or not.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};

use super::server::Server;
use super::{commands, plugin};

pub async fn request(server: &Server, method: &str, params: Option<Value>) -> Result<Value> {
    match method {
        "initialize" => reply(server.initialize(parse(params)?)),
        "shutdown" => reply(server.shutdown().await),
        "textDocument/codeAction" => reply(server.code_action(parse(params)?).await),
        "textDocument/codeLens" => reply(server.code_lens(parse(params)?).await),
        "textDocument/completion" => reply(server.completion(parse(params)?).await),
        "textDocument/documentHighlight" => reply(server.document_highlight(parse(params)?).await),
        "textDocument/documentSymbol" => reply(server.document_symbol(parse(params)?).await),
        "textDocument/hover" => reply(server.hover(parse(params)?).await),
        "textDocument/inlayHint" => reply(server.inlay_hint(parse(params)?).await),
        "textDocument/prepareRename" => reply(server.prepare_rename(parse(params)?).await),
        "textDocument/references" => reply(server.references(parse(params)?).await),
        "textDocument/rename" => reply(server.rename(parse(params)?).await),
        "workspace/executeCommand" => reply(commands::execute(server, parse(params)?).await),
        "babalint/board" => plugin::board(server, parse(params)?).await,
        "babalint/edit" => plugin::edit(server, parse(params)?).await,
        "babalint/offers" => plugin::offers(server, parse(params)?).await,
        "babalint/play" => plugin::play(server, parse(params)?).await,
        "babalint/reads" => reply(server.reads(parse(params)?).await),
        "babalint/select" => plugin::select(server, parse(params)?).await,
        _ => Err(Error { data: Some(method.into()), ..Error::method_not_found() }),
    }
}

pub fn notification(server: &Server, method: &str, params: Option<Value>) -> Result<()> {
    match method {
        "initialized" => server.initialized(),
        "textDocument/didChange" => server.did_change(parse(params)?),
        "textDocument/didClose" => server.did_close(parse(params)?),
        "textDocument/didOpen" => server.did_open(parse(params)?),
        "textDocument/didSave" => server.did_save(parse(params)?),
        "window/workDoneProgress/cancel" => server.cancel_progress(parse(params)?),
        "workspace/didChangeWatchedFiles" => server.did_change_watched_files(parse(params)?),
        "workspace/didChangeWorkspaceFolders" => server.did_change_workspace_folders(parse(params)?),
        "$/setTrace" => server.set_trace(parse(params)?),
        _ => {}
    }
    Ok(())
}

pub fn parse<P: DeserializeOwned>(params: Option<Value>) -> Result<P> {
    let params = params.ok_or_else(|| Error::invalid_params("Missing params field"))?;
    serde_json::from_value(params).map_err(|error| Error::invalid_params(error.to_string()))
}

fn reply(result: Result<impl Serialize>) -> Result<Value> {
    serde_json::to_value(result?).map_err(|_| Error::internal_error())
}
