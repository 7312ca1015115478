//! The commands of `workspace/executeCommand`.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, MessageType, Url};

use super::context::{Backend, RequestContext};
use super::outbox::Outbox;
use super::pool::Lane;
use super::{convert, review, session, snapshot, solve};
use crate::analysis::{Analysis, Depth};
use crate::project::paths;

const NO_BOARD: &str =
    "the board needs the plug-in for VS Code or Neovim. In a terminal, run 'babalint show FILE'.";

pub async fn execute(backend: &Backend, params: ExecuteCommandParams) -> Result<Option<Value>> {
    let first = params.arguments.first().map(|argument| argument.get("uri").unwrap_or(argument));
    let uri = || parse::<Url>(first).ok_or(Error::invalid_params("the command takes a document's URI"));
    let level = parse(params.arguments.get(1)).unwrap_or(0);
    let token = params.work_done_progress_params.work_done_token.clone();
    match params.command.as_str() {
        session::RULES => return rules(backend, uri()?).await.map(Some),
        session::OPEN_BOARD => uri().map(|_| backend.outbox.show(MessageType::INFO, NO_BOARD))?,
        session::SAVE => ask_to_save(&backend.outbox, &uri()?),
        session::SOLVE => return solve::run(backend, uri()?, level, token).await,
        session::REVIEW => review::run(backend, uri()?, level, token).await?,
        session::CLOSE_REVIEW => review::close(backend, uri()?, level).await?,
        session::STOP_SEARCH => backend.events.ask(|state| state.searches.long = None).await,
        session::APPLY => {
            let edit = params.arguments.get(1).filter(|edit| edit.is_object()).cloned();
            let edit = edit.ok_or(Error::invalid_params("the command takes an edit"))?;
            let is_elsewhere = parse(params.arguments.get(2)).unwrap_or(false);
            let (outbox, uri) = (backend.outbox.clone(), uri()?);
            tokio::spawn(async move {
                if outbox.apply_edit(edit).await && is_elsewhere {
                    ask_to_save(&outbox, &uri);
                }
            });
        }
        _ => return Err(Error::invalid_params("there is no such command")),
    }
    Ok(None)
}

fn parse<T: DeserializeOwned>(argument: Option<&Value>) -> Option<T> {
    T::deserialize(argument?).ok()
}

fn ask_to_save(outbox: &Outbox, uri: &Url) {
    let path = convert::path(uri).unwrap_or_default();
    let name = paths::shown(path.file_name().unwrap_or_default().as_ref());
    let advice = format!("{name} was changed in the editor. Save it, or 'babalint check' will not see that.");
    outbox.show(MessageType::WARNING, &advice);
}

/// The rules of the open buffer, or else of the file on disk.
async fn rules(backend: &Backend, uri: Url) -> Result<Value> {
    let (context, roots) =
        backend.events.ask(|state| (RequestContext::new(state, uri), state.roots.clone())).await;
    let path = context.key.path().cloned();
    let inside =
        path.as_ref().map(|path| roots.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path));
    let shown = inside.map_or_else(|| context.uri.as_str().into(), PathBuf::from);
    let entries = move |analysis: &Analysis| {
        json!(analysis.levels.iter().map(|level| level.rules_entry(&shown)).collect::<Vec<_>>())
    };
    if context.open.is_some() {
        return Ok(context.with_file(move |view| entries(view.analysis)).await?.unwrap_or(json!([])));
    }
    let path = path.ok_or(Error::invalid_params("that document is not open"))?;
    let RequestContext { pool, resolver, .. } = context;
    let read = move || snapshot::read(&resolver.settings(path), Depth::Rules).map(|read| entries(&read));
    pool.run(Lane::Request, read).await?.map_err(Error::invalid_params)
}
